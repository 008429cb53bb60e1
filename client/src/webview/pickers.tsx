import type { JSX } from 'preact';
import type { Picker } from '../../../server/src/protocol';
import { post } from './host';

export function Pickers({ pickers }: { pickers: readonly Picker[] }): JSX.Element {
  return (
    <div class="pickers">
      {pickers.map((picker) => (
        <Select key={picker.id} picker={picker} />
      ))}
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
