import type { JSX, TargetedFocusEvent } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { ExactText, Parts, variablesOf } from './channels';
import { IconButton, NoticeLine, Switch } from './controls';
import { ExportForm } from './export-form';
import { Find } from './find';
import { Details, Headline } from './headline';
import { t } from './i18n';
import { Inputs } from './inputs';
import { WithLoggedTexts } from './proof/logged-text';
import { SetUp } from './set-up';
import { focusText } from './spots';
import { subjectOf, type TabProps } from './state';
import { ToSource } from './to-source';
import { Toolbar } from './toolbar';

export function PromptTab(props: TabProps): JSX.Element {
  const { shown, state, dispatch } = props;
  const { header, setup } = shown;
  const [isFinding, setFinding] = useState(false);
  const field = useRef<HTMLInputElement>(null);
  const find = (): void => {
    setFinding(true);
    field.current?.select();
  };
  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const { ctrlKey, metaKey, shiftKey, altKey, key } = event;
      if (!(ctrlKey || metaKey) || shiftKey || altKey || key !== 'f') return;
      event.preventDefault();
      event.stopPropagation();
      find();
    };
    document.addEventListener('keydown', onKey);
    return () => document.removeEventListener('keydown', onKey);
  }, []);
  const showExport = (isOpen: boolean): void => dispatch({ type: 'exportForm', isOpen });
  const closing = (close: (isOpen: boolean) => void) => (): void => {
    close(false);
    document.getElementById('tab-parts')?.focus();
  };
  // Tab comes in at the open file's text, as it does at a list's selected row.
  const enter = ({ currentTarget, relatedTarget }: TargetedFocusEvent<HTMLElement>): void => {
    const isFromOutside = !currentTarget.contains(relatedTarget as Node | null);
    if (isFromOutside && currentTarget.matches(':focus-visible')) focusText(header.own);
  };

  return (
    <>
      <div class="top">
        <Headline {...props} />
        {isFinding && (
          <Find
            shown={shown}
            isExact={!!state.isExact}
            field={field}
            dispatch={dispatch}
            onClose={closing(setFinding)}
          />
        )}
        {state.isExporting && <ExportForm shown={shown} onClose={closing(showExport)} />}
      </div>
      <Details key={`details ${subjectOf(shown)}`} {...props} />
      <SetUp {...props}>
        <Toolbar class="tools" label={t('Prompt')}>
          <Switch
            label={t('Exact text')}
            isOn={!!state.isExact}
            onToggle={(isOn) => dispatch({ type: 'exact', isOn })}
          />
          <button class="link" onClick={() => showExport(!state.isExporting)}>
            {t('Export…')}
          </button>
          <IconButton icon="search" label={t('Find')} onClick={find} />
        </Toolbar>
      </SetUp>
      <div class="prompt" role="group" aria-label={header.label} tabIndex={0} onFocus={enter}>
        <div class="notices">
          {header.notices.map((notice) => (
            <NoticeLine {...notice} />
          ))}
        </div>
        <ToSource>
          <WithLoggedTexts key={setup.harness} shown={shown}>
            {state.isExact ? <ExactText {...props} /> : <Parts {...props} />}
          </WithLoggedTexts>
        </ToSource>
      </div>
      <Inputs key={subjectOf(shown)} {...variablesOf(shown)} />
    </>
  );
}
