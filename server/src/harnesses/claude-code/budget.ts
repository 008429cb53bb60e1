// How much room the skill list gets, in terminal columns.
import { msg, type Message } from '../../i18n';
import type { Session } from '../../model/session';
import type { Allowance } from '../kit/budgets';
import { configOf, type Config } from './config';

const VARIABLE = 'SLASH_COMMAND_TOOL_CHAR_BUDGET';
const FRACTION = 'skillListingBudgetFraction';
/** Up to version 4.6, a model has a smaller window and more characters to a token. */
const OLDER_MODEL = /claude-(?:3|[a-z]+-4(?!-[7-9]\b))/;

/** With where the limit comes from, as a sentence. */
type Room = Allowance & { readonly basis: Message };

/** The most characters of one description. */
export function descriptionLimitOf(config: Config): number {
  return config.number('skillListingMaxDescChars') ?? 1536;
}

export function allowanceOf(session: Session): Room {
  const config = configOf(session);
  const fixed = Number(config.variable(VARIABLE));
  if (fixed > 0) {
    const basis = msg('`{0}` sets the budget of the skill list.', VARIABLE);
    const setting = config.link('env', VARIABLE);
    return { name: VARIABLE, unit: 'characters', limit: fixed, basis, setting };
  }
  const fraction = config.number(FRACTION) ?? 0.01;
  const { model } = config;
  const isOlder = OLDER_MODEL.test(model);
  const isSmall =
    config.switchedOn('CLAUDE_CODE_DISABLE_1M_CONTEXT') ?? (isOlder && !model.includes('[1m]'));
  const window = session.window ?? (isSmall ? 200_000 : 1_000_000);
  const limit = Math.max(1, Math.floor(window * (isOlder ? 4 : 3) * fraction));
  const basis = msg(
    'The skill list gets {0}% of the window, and `limits.window` is assumed to be {1} tokens.',
    Number((fraction * 100).toPrecision(6)),
    window,
  );
  return { name: FRACTION, unit: 'characters', limit, basis, setting: config.link(FRACTION) };
}
