import type { Range, SourceFile } from '../../files/source-file';
import { excerpt, msg } from '../../i18n';
import { conditionOf, type Condition } from './conditions';
import {
  faultAt,
  isVariableName,
  splitAt,
  unknownWord,
  unquoted,
  wordAt,
  type Named,
  type PromptFault,
} from './syntax';

export type BlockKind = 'section' | 'context';

export const MARKER_ATTRIBUTES = ['order', 'scope', 'when', 'unless', 'complete'] as const;
export type MarkerAttribute = (typeof MARKER_ATTRIBUTES)[number];

/** Its range is the comment. */
export interface Marker extends Range {
  kind: BlockKind;
  name?: Named;
  order?: number;
  scope?: Named;
  conditions: Condition[];
  complete?: Range;
  /** The key of each attribute, as far as it is typed. */
  keys: Named[];
}

const OPENING = /(?<![^\r\n])([ \t]*)<!--[ \t]*(section|context)[ \t]*([:：])/gi;
const WORD = /(?:[^\s"]+|"[^"]*"?)+/g;

/** The markers from `from` on. One with a fault still counts, so the text keeps its sections. */
export function findMarkers(
  file: SourceFile,
  from: number,
  isInCode: (offset: number) => boolean,
  faults: PromptFault[],
): Marker[] {
  const { text } = file;
  const markers: Marker[] = [];
  for (const match of text.slice(from).matchAll(OPENING)) {
    const [opening, indent = '', kind = '', colon] = match;
    const start = from + match.index + indent.length;
    if (isInCode(start)) continue;
    const wordsStart = from + match.index + opening.length;
    const rest = text.slice(wordsStart, file.lineAt(start).end).trimEnd();
    const range = { start, end: wordsStart + rest.length };
    const closing = rest.indexOf('-->');
    if (closing >= 0 && closing < rest.length - 3) continue;
    if (kind !== kind.toLowerCase()) {
      const keyword = wordAt(kind, start - indent.length + opening.indexOf(kind));
      if (closing >= 0) faults.push(...wrongCase(keyword, rest.slice(0, closing)));
      continue;
    }
    if (closing < 0 && closesOnLaterLine(text, range.end)) {
      const message = msg('This comment is sent as text: a marker must be on one line.');
      faults.push(faultAt(range, message, 'warning'));
      continue;
    }
    if (closing < 0)
      faults.push(faultAt(range, msg('This marker is not closed. End it with `-->`.')));
    if (colon !== ':') {
      const message = msg('A marker takes `:`, not the full-width `：`.');
      faults.push({ ...faultAt({ start: wordsStart - 1, end: wordsStart }, message), meant: ':' });
    }
    const words = [...rest.slice(0, closing < 0 ? undefined : closing).matchAll(WORD)].map((word) =>
      wordAt(word[0], wordsStart + word.index),
    );
    markers.push(readMarker(kind as BlockKind, range, words, faults));
  }
  return markers;
}

/** `<!-- Context: why we do this -->` is a comment, but a name and attributes were meant as a marker. */
function wrongCase(keyword: Named, words: string): PromptFault[] {
  const [name, ...attributes] = words.match(WORD) ?? [];
  if (!name || !attributes.every((word) => /=|^complete$/i.test(word))) return [];
  const meant = keyword.name.toLowerCase();
  const message = msg('This comment is sent as text: a marker takes `{0}` in lower case.', meant);
  return [{ ...faultAt(keyword, message, 'warning'), meant }];
}

function closesOnLaterLine(text: string, from: number): boolean {
  const edge = /<!--|-->/g;
  edge.lastIndex = from;
  return edge.exec(text)?.[0] === '-->';
}

function readMarker(kind: BlockKind, range: Range, words: Named[], faults: PromptFault[]): Marker {
  const marker: Marker = { kind, ...range, conditions: [], keys: [] };
  const [first] = words;
  if (first && !first.name.includes('=')) marker.name = unquoted(first);
  else faults.push(faultAt(range, msg('This marker needs a name after `{0}:`.', kind)));
  const seen = new Set<string>();
  for (const word of words.slice(marker.name ? 1 : 0)) {
    const [key, value] = splitAt(word, '=');
    const fault = seen.has(key.name)
      ? faultAt(key, msg('`{0}` stands twice in this marker.', excerpt(key.name)))
      : applyAttribute(marker, word, key, value && unquoted(value));
    if (fault) faults.push(fault);
    seen.add(key.name);
    marker.keys.push(key);
  }
  return marker;
}

function applyAttribute(
  marker: Marker,
  word: Named,
  key: Named,
  value: Named | undefined,
): PromptFault | undefined {
  switch (key.name) {
    case 'order': {
      const order = value?.name.trim() ? Number(value.name) : NaN;
      if (!Number.isFinite(order)) {
        return faultAt(word, msg('`order` takes a finite number, as in `order=10`.'));
      }
      marker.order = order;
      return undefined;
    }
    case 'scope':
      if (!value?.name) return faultAt(word, msg('`scope` takes the name of a scope.'));
      marker.scope = value;
      return undefined;
    case 'when':
    case 'unless': {
      const condition = value && conditionOf(key.name, value, word);
      if (!condition || !isVariableName(condition.variable.name)) {
        return faultAt(word, msg('`{0}` takes the name of a variable.', key.name));
      }
      marker.conditions.push(condition);
      return undefined;
    }
    case 'complete':
      if (marker.kind === 'context') return faultAt(word, msg('Only a section can be `complete`.'));
      if (value) return { ...faultAt(word, msg('`complete` takes no value.')), meant: 'complete' };
      marker.complete = word;
      return undefined;
    default: {
      const message = msg('A marker has no attribute `{0}`.', excerpt(key.name));
      return unknownWord(key, MARKER_ATTRIBUTES, message);
    }
  }
}
