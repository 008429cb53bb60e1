// The list of skills, and how it is cut when the model has the skill tool.
import { msg } from '../../i18n';
import { isSent, vendorPart, type Part } from '../../model/assembly';
import { MappedText } from '../../model/mapped-text';
import type { Session } from '../../model/session';
import type { CatalogForm, CatalogLayout } from '../../model/source';
import { budgetOf, namesOnlyCause, shareOf } from '../kit/budgets';
import { wireTextOf } from '../kit/middle-cut';
import { configOf, isCurrent, SKILL_TOOL } from './config';
import { listOf } from './lists';
import { hasSkillTool } from './skills';

const BUDGET = 15_000;
const NAMES_BUDGET = 5000;
const REST = 'Additional skills available (invoke by name): ';

export const SKILL_LIST: CatalogForm = {
  kinds: ['skill'],
  clash: 'first-wins',
  hasBudget: true,
  layOut(session, entries) {
    const own = entries.map(({ part }) => part);
    const hasOwn = isCurrent(session) && configOf(session).isOn('chat.useAgentSkills');
    const builtIn = hasOwn ? [vendorPart('built-in skills')] : [];
    return hasSkillTool(session)
      ? withinBudget(session, own, builtIn)
      : { channel: listOf('skills', 'skills', [...own, ...builtIn]) };
  },
};

/** From the first entry that does not fit, skills are listed by name, as far as there is room for that. */
function withinBudget(
  session: Session,
  own: readonly Part[],
  builtIn: readonly Part[],
): CatalogLayout {
  const listed = own.filter(isSent);
  const shares = listed.map((part) => shareOf(part, wireTextOf(part).length + 1));
  const budget = budgetOf(
    'skills',
    {
      name: SKILL_TOOL,
      unit: 'characters',
      limit: BUDGET,
      setting: configOf(session).link(SKILL_TOOL),
    },
    shares,
  );
  let needed = 0;
  const rest = listed.filter((_, index) => (needed += shares[index]?.size ?? 0) > BUDGET);
  if (rest.length === 0)
    return { channel: listOf('skills', 'skills', [...own, ...builtIn]), budget };
  const reason = msg('The skill list needs {0} characters and its budget is {1}.', needed, BUDGET);
  let room = NAMES_BUDGET + ', '.length;
  const names = rest.map((part, index): Part => {
    const name = part.text.slice('<name>'.length, part.text.text.indexOf('</name>'));
    if ((room -= name.length + ', '.length) < 0) return { ...part, status: 'omitted', reason };
    return {
      ...part,
      status: 'truncated',
      reason,
      prefix: index === 0 ? REST : ', ',
      text: name,
      suffix: '',
      cut: { at: name.length, text: part.skill?.description ?? MappedText.EMPTY },
      skill: part.skill && { ...part.skill, description: undefined },
    };
  });
  const omitted = names.filter((part) => !isSent(part)).length;
  // The names share one line, which ends with those of VS Code's own skills, or with a count.
  const end = {
    ...vendorPart(omitted > 0 ? 'how many more' : 'built-in skills'),
    prefix: omitted > 0 ? '... and ' : ', ',
  };
  const cut = new Set(rest);
  const channel = listOf('skills', 'skills', own);
  const whole = channel.parts.filter((part) => !cut.has(part));
  const parts = [
    ...whole.map((part) => ({ ...part, suffix: `${part.suffix ?? ''}\n` })),
    ...names,
    end,
  ];
  const overflow = namesOnlyCause(rest, listed.length, reason);
  const effect = msg(
    'list {0} of {1} skills by name alone, and leave {2} out',
    rest.length - omitted,
    listed.length,
    omitted,
  );
  return {
    channel: { ...channel, parts, separator: '' },
    budget,
    overflow: overflow && omitted > 0 ? { ...overflow, effect } : overflow,
  };
}
