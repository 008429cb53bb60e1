import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { IconButton } from './controls';
import { ExportForm } from './export-form';
import { Find } from './find';
import { post } from './host';
import { t } from './i18n';
import { partsOf, type TabProps } from './state';
import { tabs, type Tab } from './tabs';

export function Toolbar({ tab, shown, state, dispatch }: TabProps & { tab: Tab }): JSX.Element {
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

  const channelIds = shown.header.channels.map(({ id }) => id);
  const foldable = tab.reads === 'parts' ? partsOf(shown).map(({ key }) => key) : channelIds;
  const isFolded = foldable.length > 0 && foldable.every((key) => state.folds[key]);
  const foldAll = (): void => {
    const folds = [
      ...channelIds.map((id) => [id, false] as const),
      ...foldable.map((key) => [key, !isFolded] as const),
    ];
    dispatch({ type: 'fold', folds: Object.fromEntries(folds) });
  };

  return (
    <header class="toolbar" ref={publishHeight}>
      <div class="toolbar-row">
        <TabList selected={tab.id} onSelect={(id) => dispatch({ type: 'tab', id })} />
        <div class="actions">
          {tab.reads && (
            <>
              <IconButton icon="find" label={t('Find')} onClick={find} />
              <IconButton
                icon={isFolded ? 'unfold' : 'fold'}
                label={isFolded ? t('Expand all') : t('Collapse all')}
                onClick={foldAll}
              />
              <IconButton
                icon="compare"
                label={t('Compare with…')}
                onClick={() => post({ type: 'compare' })}
              />
              <IconButton
                icon="export"
                label={t('Export…')}
                isPressed={!!state.isExporting}
                onClick={() => dispatch({ type: 'exportForm', isOpen: !state.isExporting })}
              />
            </>
          )}
          <IconButton
            icon="pin"
            label={t('Pin, so that the preview does not follow the active file')}
            isPressed={!!state.isPinned}
            onClick={() => post({ type: 'pin' })}
          />
        </div>
      </div>
      {isFinding && tab.reads && (
        <Find
          shown={shown}
          isExact={tab.reads === 'exact'}
          field={field}
          dispatch={dispatch}
          onClose={() => {
            setFinding(false);
            focusTab(tab.id);
          }}
        />
      )}
      {state.isExporting && (
        <ExportForm
          shown={shown}
          onClose={() => {
            dispatch({ type: 'exportForm', isOpen: false });
            focusTab(tab.id);
          }}
        />
      )}
    </header>
  );
}

/** Headings stick just below the toolbar, whose rows wrap in a narrow panel. */
function publishHeight(toolbar: HTMLElement | null): (() => void) | undefined {
  if (!toolbar) return undefined;
  const observer = new ResizeObserver(() =>
    document.body.style.setProperty('--toolbar', `${toolbar.offsetHeight}px`),
  );
  observer.observe(toolbar);
  return () => observer.disconnect();
}

function focusTab(id: string): void {
  document.getElementById(`tab-${id}`)?.focus();
}

function TabList(props: { selected: string; onSelect: (id: string) => void }): JSX.Element {
  const { selected, onSelect } = props;
  const all = tabs();
  const move = ({ key }: KeyboardEvent): void => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    const next = step && all.at((all.findIndex(({ id }) => id === selected) + step) % all.length);
    if (!next) return;
    onSelect(next.id);
    focusTab(next.id);
  };
  return (
    <div role="tablist" onKeyDown={move}>
      {all.map(({ id, title }) => (
        <button
          key={id}
          id={`tab-${id}`}
          role="tab"
          aria-selected={id === selected}
          aria-controls="content"
          tabIndex={id === selected ? 0 : -1}
          onClick={() => onSelect(id)}
        >
          {title}
        </button>
      ))}
    </div>
  );
}
