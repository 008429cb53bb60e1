// Skills: which are listed, and how the list is cut when the model has the skill tool.
import type { SourceFile } from '../../files/source-file';
import { excerpt, msg } from '../../i18n';
import { isSent, vendorPart, type Part } from '../../model/assembly';
import { warning, type Cause, type Outcome } from '../../model/cause';
import { MappedText } from '../../model/mapped-text';
import { switchedOff } from '../../model/parts';
import type { Session } from '../../model/session';
import type { CatalogForm, CatalogLayout, Finder, Source } from '../../model/source';
import { encodingCause, garbling, isNotText } from '../../model/unreadable';
import { skillDocument } from '../../syntax/skill';
import { withBodyCauses } from '../kit/bodies';
import { budgetOf, shareOf } from '../kit/budgets';
import { blockCauses } from '../kit/diagnosis';
import { skillsInFolders } from '../kit/discovery';
import { skillEntry } from '../kit/entries';
import { rawText } from '../kit/raw-fields';
import { wireTextOf } from '../kit/middle-cut';
import { badYaml, listsBare, skips, unreadField, warns } from '../kit/skill-causes';
import { configOf, isCurrent, SKILL_TOOL } from './config';
import { MODEL_OFF, readingOf, swallowing, switchedBy } from './entries';
import { fieldIn, headerOf, textIn } from './header';
import { inList, inListingOrder, listOf } from './lists';
import { asRead } from './loading';

const BUDGET = 15_000;
const NAMES_BUDGET = 5000;
const REST = 'Additional skills available (invoke by name): ';

const SKILLS: Finder = {
  find: (files, root) => inListingOrder(files, root, skillsInFolders(files, root)),
  // One that is left out takes its name all the same.
  listedName: (file) => skillDocument(file).placeName,
};

export function hasSkillTool(session: Session): boolean {
  return isCurrent(session) && configOf(session).isOn(SKILL_TOOL);
}

export function skillSources(session: Session): Source[] {
  const config = configOf(session);
  return config.roots('chat.agentSkillsLocations').map(({ root, off }) => ({
    kind: 'skill',
    root,
    finder: SKILLS,
    read: (file) => skillOf(session, file),
    settings: String(hasSkillTool(session)),
    off: config.off('chat.useAgentSkills') ?? off,
  }));
}

function skillOf(session: Session, file: SourceFile): Part {
  const written = textIn(file, 'description');
  // Past the last `>`, each `<` would start a search to the end.
  const tagged = written.slice(0, written.text.lastIndexOf('>') + 1);
  const description = MappedText.join([
    tagged.replace(/<[^>]+>/g, ''),
    written.slice(tagged.length),
  ]);
  const isBare = description.length === 0;
  const outcome = isCurrent(session) ? skips() : listsBare();
  const causes = isBare
    ? whyBare(file, tagged, outcome)
    : [...garbling(file), ...swallowing(file), ...brokenOff(file, written), ...tagCauses(tagged)];
  const reading = { ...readingOf(file, skillDocument(file).placeName), description };
  const part = skillEntry(
    file,
    isBare && isCurrent(session) ? { ...reading, rejections: causes } : { ...reading, causes },
    {
      prefix: '<skill>\n',
      line: (name, text) => [
        ...['<name>', inList(session, name), '</name>'],
        ...(isBare ? [] : ['\n<description>', inList(session, text)]),
      ],
      suffix: `${isBare ? '' : '</description>'}\n<file>${file.path}</file>\n</skill>`,
      limit: { size: 1024, ellipsis: '' },
    },
  );
  const isRead = isCurrent(session) && !hasSkillTool(session);
  const checked = isRead ? withBodyCauses(part, () => asRead({ entry: part, file }).causes) : part;
  return switchedOff(checked, switchedBy(file, MODEL_OFF));
}

function whyBare(file: SourceFile, tagged: MappedText, outcome: Outcome): Cause[] {
  const skill = skillDocument(file);
  const header = headerOf(file);
  if (!header && isNotText(file)) return [encodingCause(file, 'drops')];
  const [fault] = header?.isBrokenOff && skill.field('description') ? skill.yamlFaults : [];
  const known = [
    ...(header ? [] : blockCauses(skill, { mindsBom: true }, outcome)),
    ...tagCauses(tagged).map((cause) => ({ ...cause, ...outcome })),
    ...(fault ? [badYaml(skill, fault, outcome)] : []),
  ];
  return known.length > 0 ? known : [unreadField(skill, 'description', outcome)];
}

/** A fault in the YAML of a description may end it early. */
function brokenOff(file: SourceFile, written: MappedText): Cause[] {
  const skill = skillDocument(file);
  const fault = skill.yamlFaults.find(({ field }) => field?.name === 'description');
  const end = fieldIn(file, 'description')?.value.end ?? 0;
  const isShort =
    !!fault?.field &&
    end < fault.field.value.end &&
    written.length < rawText(file, 'description').length;
  return isShort ? [badYaml(skill, fault, warns(msg('cut this description')))] : [];
}

function tagCauses(description: MappedText): Cause[] {
  const match = /<[^>]+>/.exec(description.text);
  const at = match && description.locate(match.index, match.index + match[0].length);
  if (!at) return [];
  const effect = msg('leave `{0}` out of this description', excerpt(match[0], 40));
  const reason = msg('All that stands between `<` and `>` is removed.');
  return [
    warning('field', at, effect, reason, { advice: msg('Write it without angle brackets.') }),
  ];
}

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
  const [first] = rest;
  if (!first?.source) return { channel: listOf('skills', 'skills', [...own, ...builtIn]), budget };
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
  const effect =
    omitted > 0
      ? msg(
          'list {0} of {1} skills by name alone, and leave {2} out',
          rest.length - omitted,
          listed.length,
          omitted,
        )
      : msg(
          'list {0} of {1} skills by name alone, without a description',
          rest.length,
          listed.length,
        );
  const advice = msg('Shorten descriptions, or switch off skills that you do not need.');
  return {
    channel: { ...channel, parts, separator: '' },
    budget,
    overflow: warning('catalog-budget', first.source, effect, reason, { advice }),
  };
}
