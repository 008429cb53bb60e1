// Hermes' injection scan, for which one invisible character or one phrase costs the whole file.
import { cached } from '../../cached';
import { excerpt, msg, t, type Message } from '../../i18n';
import { framingPart, type Part } from '../../model/assembly';
import type { Cause } from '../../model/cause';
import type { MappedText } from '../../model/mapped-text';
import { unitsOf } from '../kit/code-points';
import { PHRASES } from './phrases';

const SCANNED_CHARACTERS = 65_536;
const INVISIBLE = /[\u200b-\u200d\u202a-\u202e\u2060\u2062-\u2064\u2066-\u2069\ufeff]/g;

interface Match {
  /** What the notice calls it. */
  readonly names: readonly string[];
  readonly cause: Cause;
}

/** The part alone, or else the part as dropped and then the notice that is sent in its place. */
export function scanned(part: Part, label: string): { lost: Part[]; sent: Part } {
  const matches = matchesIn(part.text);
  if (matches.length === 0) return { lost: [], sent: part };
  const found = matches.flatMap(({ names }) => names).join(', ');
  const notice = `[BLOCKED: ${label} contained potential prompt injection (${found}). Content not loaded.]`;
  const causes = matches.map(({ cause }) => cause);
  return {
    lost: [{ ...part, status: 'dropped', reason: undefined, causes }],
    sent: framingPart('blocked notice', notice),
  };
}

const matchesIn = cached((whole: MappedText): Match[] => {
  const content = whole.slice(0, unitsOf(whole.text, SCANNED_CHARACTERS));
  return [...invisibleIn(content), ...phrasesIn(content)];
});

function blocks(reason: Message): Pick<Cause, 'severity' | 'effect' | 'reason'> {
  return { severity: 'error', effect: msg('send none of this file'), reason };
}

function invisibleIn(content: MappedText): Match[] {
  const all = [...content.text.matchAll(INVISIBLE)];
  const places = all.flatMap(({ index }) => content.locate(index, index + 1) ?? []);
  const codes = [...new Set(all.map(([character]) => codeOf(character)))];
  const [at, code] = [places[0], codes[0]];
  if (!at || !code) return [];
  const reason =
    all.length === 1
      ? msg('Its injection scan takes the invisible character {0} for an attack.', code)
      : msg(
          'Its injection scan takes the invisible character {0}, and {1} more, for an attack.',
          code,
          all.length - 1,
        );
  const edits = places.map((place) => ({ ...place, text: '' }));
  const cause: Cause = {
    code: 'blocked',
    at,
    ...blocks(reason),
    advice: msg('Remove every such character, also from emoji that are joined by one.'),
    fixes: [{ title: t('Remove the hidden characters'), safe: false, edits }],
  };
  return [{ names: codes.map((each) => `invisible_unicode_${each}`), cause }];
}

function codeOf(character: string): string {
  return `U+${character.charCodeAt(0).toString(16).toUpperCase()}`;
}

/** It keeps every offset. Python takes both Turkish forms of the letter i for that letter. */
function lowerCase(text: string): string {
  return text.replace(/[İı]/g, 'i').toLowerCase();
}

/** The first match of each pattern. */
function phrasesIn(content: MappedText): Match[] {
  const plain = lowerCase(content.text.normalize('NFKC'));
  const found = PHRASES.filter(([, pattern]) => pattern.test(plain));
  if (found.length === 0) return [];
  // Mapping is slow, and few files get this far.
  const mapped = content.replace(/\P{M}\p{M}+|\P{ASCII}/gu, ([each]) => each.normalize('NFKC'));
  return found.flatMap(([name, pattern]): Match[] => {
    const { 0: text = '', index = 0 } = pattern.exec(lowerCase(mapped.text)) ?? {};
    const phrase = mapped.slice(index, index + text.length).trim();
    const at = phrase.locate() ?? content.locate();
    const shown = excerpt(phrase.collapseWhitespace().text.replaceAll('`', ''));
    const reason = msg('Its injection scan takes `{0}` for an attack.', shown);
    const advice = msg('Say it in other words.');
    return at ? [{ names: [name], cause: { code: 'phrase', at, ...blocks(reason), advice } }] : [];
  });
}
