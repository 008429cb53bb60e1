import type { JSX } from 'preact';
import type { Picker, PreviewHeader } from '../../../server/src/protocol';
import { post } from './host';
import { t } from './i18n';

export function Pickers({ pickers, asInstalled }: PreviewHeader): JSX.Element {
  return (
    <div class="pickers">
      {pickers.map((picker) => (
        <Select key={picker.id} picker={picker} />
      ))}
      {asInstalled !== undefined && (
        <label class="switch">
          <input
            type="checkbox"
            role="switch"
            checked={asInstalled}
            onInput={({ currentTarget }) =>
              post({ type: 'change', change: { asInstalled: currentTarget.checked } })
            }
          />
          {t('As installed')}
        </label>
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
