import { MARKER_ATTRIBUTES, type BlockKind } from '../../syntax/prompt';
import { t } from '../../i18n';
import {
  promptVariablesOf,
  suggestDeclared,
  suggestValues,
  suggestVariable,
} from './complete-names';
import { attributeMeanings } from './fields';
import type { Cursor } from './subject';
import type { Suggestion, Suggestions } from './suggestion';

export function completeMarker(cursor: Cursor): Suggestions | undefined {
  const { offset, before, after } = cursor;
  if (!/^\s*<!--/.test(before) || before.includes('-->')) return undefined;
  const tail = /^(?:(?!-->)[^\s=:|"])*/.exec(after)?.[0] ?? '';
  const replacing = (typed: string, items: Suggestion[]): Suggestions => ({
    range: { start: offset - typed.length, end: offset + tail.length },
    items,
  });
  const keyword = /^\s*<!--\s*([a-z]*)$/.exec(before)?.[1];
  if (keyword !== undefined) {
    return after[tail.length] === ':' ? undefined : replacing(keyword, keywords());
  }
  const [, kind, rest] = /^\s*<!--\s*(section|context)\s*:\s*(.*)$/.exec(before) ?? [];
  if (rest === undefined) return undefined;
  const words = rest.split(/(?<=^(?:[^"]*"[^"]*")*[^"]*)\s+/);
  const word = words.at(-1) ?? '';
  if (words.length === 1) {
    const gap = before.endsWith(':') ? ' ' : '';
    const names = suggestDeclared(cursor, kind as BlockKind, offset);
    const items = names.map((item) => ({ ...item, text: gap + item.label }));
    return replacing(word, items);
  }
  const [, key, value] = /^(\w+)=(.*)$/.exec(word) ?? [];
  if (value === undefined) {
    const others = [...words.slice(1, -1), ...after.slice(tail.length).split(/\s+/)];
    const taken = [...others.map((each) => each.split('=')[0]), kind === 'context' && 'complete'];
    const items = attributes(after[tail.length] === '=').filter(
      ({ label }) => !taken.includes(label),
    );
    return replacing(word, items);
  }
  if (key === 'scope') return replacing(value, suggestDeclared(cursor, 'scope', offset));
  if (key !== 'when' && key !== 'unless') return undefined;
  const [name = '', texts] = value.split(/:(.*)/);
  const variables = promptVariablesOf(cursor);
  if (texts === undefined) return replacing(name, variables.map(suggestVariable));
  const earlier = texts.split('|').map((text) => text.replace(/^"|"$/g, ''));
  const typed = earlier.pop() ?? '';
  const items =
    name === 'scope'
      ? suggestDeclared(cursor, 'scope', offset)
      : suggestValues(variables.find((each) => each.name === name)?.values);
  const isInQuotes = before.endsWith(`"${typed}`);
  return replacing(
    typed,
    items
      .filter(({ label }) => !earlier.includes(label))
      .map((item) =>
        isInQuotes || !/[\s|]/.test(item.label) ? item : { ...item, text: `"${item.label}"` },
      ),
  );
}

function keywords(): Suggestion[] {
  const meanings: Record<BlockKind, string> = {
    section: t('Starts a section of the system prompt.'),
    context: t('Starts runtime context, which is sent apart from the system prompt.'),
  };
  return Object.entries(meanings).map(([label, meaning]) => ({
    label,
    kind: 'keyword',
    text: `${label}: `,
    meaning,
    continues: true,
  }));
}

function attributes(hasEquals: boolean): Suggestion[] {
  const meanings = attributeMeanings();
  return MARKER_ATTRIBUTES.map((label) => {
    const isBare = hasEquals || label === 'complete';
    const text = isBare ? label : `${label}=`;
    const continues = !isBare && label !== 'order';
    return { label, kind: 'field', text, meaning: meanings[label], continues };
  });
}
