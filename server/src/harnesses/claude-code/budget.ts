// How much room the skill list gets, and how its lines are measured.
import { scalarOf, stringOf } from '../../syntax/data';
import type { Location } from '../../files/source-file';
import { t } from '../../i18n';
import type { Session } from '../../model/harness';
import type { Settings } from './settings';

const VARIABLE = 'SLASH_COMMAND_TOOL_CHAR_BUDGET';
const FRACTION = 'skillListingBudgetFraction';
/** Up to version 4.6, a model has a smaller window and more characters to a token. */
const OLDER_MODEL = /claude-(?:3|[a-z]+-4(?!-[7-9]\b))/;

const WIDE =
  /[\u1100-\u115f\u2e80-\u303e\u3041-\ua4cf\uac00-\ud7a3\uf900-\ufaff\ufe30-\ufe6f\uff01-\uff60\uffe0-\uffe6\u{20000}-\u{3fffd}\p{Emoji_Presentation}]/u;

export interface Allowance {
  readonly name: string;
  readonly limit: number;
  /** Where the limit comes from, as a sentence. */
  readonly basis: string;
  readonly setAt?: Location;
}

/** Empty for the default model. */
export function modelOf(settings: Settings): string {
  return settings.variable('ANTHROPIC_MODEL') || (stringOf(settings.get('model')?.node) ?? '');
}

export function allowanceOf(session: Session, settings: Settings): Allowance {
  const fixed = Number(settings.variable(VARIABLE));
  if (fixed > 0) {
    const basis = t('`{0}` sets the budget of the skill list.', VARIABLE);
    return { name: VARIABLE, limit: fixed, basis, setAt: settings.get('env', VARIABLE)?.link.at };
  }
  const setting = settings.get(FRACTION);
  const fraction = Number(scalarOf(setting?.node) ?? 0.01);
  const model = modelOf(settings);
  const isOlder = OLDER_MODEL.test(model);
  const isSmall =
    settings.switchedOn('CLAUDE_CODE_DISABLE_1M_CONTEXT') ?? (isOlder && !model.includes('[1m]'));
  const window = session.window ?? (isSmall ? 200_000 : 1_000_000);
  return {
    name: FRACTION,
    limit: Math.max(1, Math.floor(window * (isOlder ? 4 : 3) * fraction)),
    basis: t(
      'The skill list gets {0}% of the window, assumed to be {1} tokens (`limits.window`).',
      Number((fraction * 100).toPrecision(6)),
      window,
    ),
    setAt: setting?.link.at,
  };
}

/** The budget counts terminal columns: two for CJK and emoji, none for a combining mark. */
export function widthOf(text: string): number {
  let width = text.length;
  for (const [character] of text.matchAll(/[^\0-\u02ff]/gu)) {
    const columns = /\p{M}/u.test(character) ? 0 : WIDE.test(character) ? 2 : 1;
    width += columns - character.length;
  }
  return width;
}
