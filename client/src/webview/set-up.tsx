import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Picker } from '../../../server/src/protocol';
import { FoldButton, Sentence, Switch } from './controls';
import { post } from './host';
import { t } from './i18n';
import type { TabProps } from './state';

/** One line that unfolds to the pickers, and to what the preview rests on. `children` end the line. */
export function SetUp(props: TabProps & { children: ComponentChildren }): JSX.Element {
  const { summary, pickers, asInstalled, basis } = props.shown.header;
  const [isOpen, setOpen] = useState(false);
  const counting = t(
    'Tokens are an estimate, counted with {0}. Vendor text is reckoned from its size.',
    props.state.tokens?.encoding ?? '…',
  );
  return (
    <div class="set-up">
      <div class="set-up-line">
        <FoldButton isOpen={isOpen} onClick={() => setOpen(!isOpen)}>
          <span title={summary}>{t('Set-up: {0}', summary)}</span>
        </FoldButton>
        {props.children}
      </div>
      {isOpen && (
        <div class="set-up-form">
          <div class="pickers">
            {pickers.map((picker) => (
              <Select key={picker.id} picker={picker} />
            ))}
            {asInstalled !== undefined && (
              <Switch
                label={t('As installed')}
                isOn={asInstalled}
                onToggle={(isOn) => post({ type: 'change', change: { asInstalled: isOn } })}
              />
            )}
          </div>
          <ul class="basis">
            {[...basis, counting].map((text) => (
              <li key={text}>
                <Sentence text={text} />
              </li>
            ))}
          </ul>
        </div>
      )}
    </div>
  );
}

function Select({ picker: { id, label, selected, choices } }: { picker: Picker }): JSX.Element {
  const optionsIn = (group?: string): JSX.Element[] =>
    choices.flatMap((choice, index) =>
      choice.group === group ? [<option value={index}>{choice.label}</option>] : [],
    );
  return (
    <div class="picker">
      <label for={`picker-${id}`}>{label}</label>
      <select
        id={`picker-${id}`}
        value={selected}
        title={choices[selected]?.label}
        onInput={({ currentTarget }) => {
          const change = choices[Number(currentTarget.value)]?.change;
          if (change) post({ type: 'change', change });
        }}
      >
        {[...new Set(choices.map(({ group }) => group))].map((group) =>
          group ? <optgroup label={group}>{optionsIn(group)}</optgroup> : optionsIn(group),
        )}
      </select>
    </div>
  );
}
