import type { ComponentChild, JSX } from 'preact';
import { memo } from 'preact/compat';
import type { Mark, Passage } from '../../../server/src/protocol';
import { plainText, t } from './i18n';
import { linesOf, type Line } from './lines';

interface PassageProps {
  partKey: string;
  index: number;
  passage: Passage;
}

/** The element holds the passage's text and nothing else, so a place in one is a place in the other. */
export const PassageText = memo(({ partKey, index, passage }: PassageProps): JSX.Element => (
  <span
    class={`passage ${passage.role}`}
    data-part={partKey}
    data-passage={index}
    tabIndex={passage.role === 'framing' || passage.role === 'wrapper' ? undefined : 0}
  >
    {linesOf(passage).map(({ key, text, marks }) => (
      <LineText key={key} text={text} marks={marks} />
    ))}
  </span>
));

const LineText = memo(({ text, marks }: Omit<Line, 'key'>): JSX.Element => {
  const pieces: ComponentChild[] = [];
  let shown = 0;
  for (const mark of marks) {
    pieces.push(text.slice(shown, mark.start), marked(text.slice(mark.start, mark.end), mark));
    shown = mark.end;
  }
  return (
    <span class="line">
      {pieces}
      {text.slice(shown)}
    </span>
  );
});

function marked(text: string, { variable }: Mark): JSX.Element {
  if (!variable) return <span class="added">{text}</span>;
  return (
    <span
      class="variable"
      title={t('Variable {0}: {1}', variable.name, plainText(variable.origin))}
    >
      {text}
    </span>
  );
}
