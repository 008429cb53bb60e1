// Which skills are listed, and the entry of each.
import type { SourceFile } from '../../files/source-file';
import { excerpt, msg } from '../../i18n';
import type { Part } from '../../model/assembly';
import { warning, type Cause, type Outcome } from '../../model/cause';
import { MappedText } from '../../model/mapped-text';
import { switchedOff } from '../../model/parts';
import type { Session } from '../../model/session';
import type { Finder, Source } from '../../model/source';
import { encodingCause, garbling, isNotText } from '../../model/unreadable';
import { skillDocument } from '../../syntax/skill';
import { withBodyCauses } from '../kit/bodies';
import { blockCauses } from '../kit/diagnosis';
import { skillsInFolders } from '../kit/discovery';
import { skillEntry } from '../kit/entries';
import { rawText } from '../kit/raw-fields';
import { badYaml, listsBare, skips, unreadField, warns } from '../kit/skill-causes';
import { configOf, isCurrent, SKILL_TOOL } from './config';
import { MODEL_OFF, readingOf, swallowing, switchedBy } from './entries';
import { fieldIn, headerOf, textIn } from './header';
import { inList, inListingOrder } from './lists';
import { asRead } from './loading';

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
