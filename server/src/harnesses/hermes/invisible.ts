// The half of Hermes' injection scan that looks for invisible characters.
import type { Cause } from '../../model/cause';
import type { MappedText } from '../../model/mapped-text';
import { msg, t } from '../../i18n';
import { unitsOf } from '../kit/code-points';

const SCANNED_CHARACTERS = 65_536;
const INVISIBLE = /[\u200b-\u200d\u202a-\u202e\u2060\u2062-\u2064\u2066-\u2069\ufeff]/g;

/** Why the text is blocked, and the notice that is sent in its place. */
export function blockOf(
  content: MappedText,
  label: string,
): { cause: Cause; notice: string } | undefined {
  const scanned = content.text.slice(0, unitsOf(content.text, SCANNED_CHARACTERS));
  const losses = [...scanned.matchAll(INVISIBLE)];
  const places = losses.flatMap(({ index }) => content.locate(index, index + 1) ?? []);
  const codes = [...new Set(losses.map(([character]) => codeOf(character)))];
  const [at, code] = [places[0], codes[0]];
  if (!at || !code) return undefined;
  const reason =
    losses.length === 1
      ? msg('Its injection scan takes the invisible character {0} for an attack.', code)
      : msg(
          'Its injection scan takes the invisible character {0}, and {1} more, for an attack.',
          code,
          losses.length - 1,
        );
  const edits = places.map((place) => ({ ...place, text: '' }));
  const found = codes.map((each) => `invisible_unicode_${each}`).join(', ');
  return {
    cause: {
      code: 'blocked',
      at,
      severity: 'error',
      effect: msg('send none of this file'),
      reason,
      advice: msg('Remove every such character, also from emoji that are joined by one.'),
      fixes: [{ title: t('Remove the hidden characters'), safe: false, edits }],
    },
    notice: `[BLOCKED: ${label} contained potential prompt injection (${found}). Content not loaded.]`,
  };
}

function codeOf(character: string): string {
  return `U+${character.charCodeAt(0).toString(16).toUpperCase()}`;
}
