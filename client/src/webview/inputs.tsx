import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { InputView, Value } from '../../../server/src/protocol';
import { IconButton, Link, Sentence } from './controls';
import { post } from './host';
import { t } from './i18n';

interface InputsProps {
  inputs: readonly InputView[];
  /** The values that the user is trying. */
  given: Readonly<Record<string, Value>>;
}

export function Inputs({ inputs, given }: InputsProps): JSX.Element | null {
  // It unfolds once there is something to fill in, and only the user folds it again.
  const isWanted = useRef(false);
  isWanted.current ||= inputs.some(({ declaration, value }) => declaration || !value);
  if (inputs.length === 0) return null;
  const tried = new Map(Object.entries(given));
  return (
    <details class="inputs" open={isWanted.current}>
      <summary>
        {t('Variables')}{' '}
        <span class="muted">
          {tried.size > 0 ? t('{0}, {1} set here', inputs.length, tried.size) : inputs.length}
        </span>
      </summary>
      <div class="fields">
        {inputs.map((input) => (
          <Row key={input.name} input={input} tried={tried.get(input.name)} />
        ))}
      </div>
      {tried.size > 0 && (
        <p class="muted">
          {t('Your values are kept for this workspace, and are never written to a file.')}{' '}
          <button class="link" onClick={() => post({ type: 'resetVariables' })}>
            {t('Reset')}
          </button>
        </p>
      )}
    </details>
  );
}

interface RowProps {
  input: InputView;
  tried?: Value;
}

function Row({ input, tried }: RowProps): JSX.Element {
  const { name, description, origin, declaration, value, values, items, isSwitch } = input;
  const note = value === undefined && !isSwitch ? t('no value yet') : origin;
  return (
    <>
      <label for={`variable-${name}`} title={description}>
        {name}
      </label>
      <Field input={input} tried={tried} />
      <span class="origin">
        <span>
          {note &&
            (declaration ? <Link label={note} place={declaration} /> : <Sentence text={note} />)}
        </span>
        {declaration && !isSwitch && !values && (
          <button
            class="link"
            aria-label={items ? t('Try {0} as text', name) : t('Try {0} as a list', name)}
            onClick={() =>
              post({
                type: 'variable',
                name,
                value: items ? items.join(', ') : linesOf(value ?? ''),
              })
            }
          >
            {items ? t('Text') : t('List')}
          </button>
        )}
        {tried !== undefined && (
          <IconButton
            icon="close"
            label={t('Take back the value of {0}', name)}
            onClick={() => post({ type: 'variable', name })}
          />
        )}
      </span>
    </>
  );
}

function linesOf(text: string): string[] {
  return text.split('\n').filter((line) => line.trim());
}

export function Field({ input, tried }: RowProps): JSX.Element {
  const { name, value, values, items, description, isSwitch, isOn } = input;
  const id = `variable-${name}`;
  const field = useRef<HTMLInputElement & HTMLTextAreaElement>(null);
  const give = (next: Value): void => post({ type: 'variable', name, value: next });
  // The host's echo of a value comes late, and must not undo what was typed since.
  useLayoutEffect(() => {
    const isTyping = document.hasFocus() && field.current === document.activeElement;
    if (field.current && !isTyping)
      field.current.value = [tried ?? items ?? value ?? ''].flat().join('\n');
  });

  if (items) {
    return (
      <textarea
        id={id}
        ref={field}
        rows={3}
        placeholder={t('One item on each line')}
        onInput={(event) => give(linesOf(event.currentTarget.value))}
      />
    );
  }
  if (values?.length) {
    return (
      <select id={id} value={value ?? ''} onInput={(event) => give(event.currentTarget.value)}>
        {[...new Set([...values, value ?? ''])].map((each) => (
          <option value={each}>{each}</option>
        ))}
      </select>
    );
  }
  if (isSwitch) {
    return (
      <input
        id={id}
        type="checkbox"
        role="switch"
        checked={!!isOn}
        onInput={(event) => give(String(event.currentTarget.checked))}
      />
    );
  }
  return (
    <input
      id={id}
      ref={field}
      type="text"
      placeholder={value === '' ? t('(empty)') : description}
      onFocus={(event) => tried === undefined && event.currentTarget.select()}
      onInput={(event) => give(event.currentTarget.value)}
    />
  );
}
