// Read from the source of QwenPaw and of AgentScope, which lists its skills. None of it was run.
import * as paths from '../../files/paths';
import type { SourceFile } from '../../files/source-file';
import { listOf, msg, t, type Message } from '../../i18n';
import { framingPart, isSent, vendorPart, type Part } from '../../model/assembly';
import type { Cause } from '../../model/cause';
import { MappedText } from '../../model/mapped-text';
import type { Session } from '../../model/session';
import type { CatalogLayout, Finder, Found, Source } from '../../model/source';
import { encodingCause, isNotText } from '../../model/unreadable';
import { itemsOf, scalarOf, stringOf, stringsOf, valueAt, type DataNode } from '../../syntax/data';
import { skillDocument, type SkillDocument } from '../../syntax/skill';
import { compareCodePoints } from '../kit/code-points';
import { blockCauses, unreadCauses, yamlCauses } from '../kit/diagnosis';
import { skillsInFolders } from '../kit/discovery';
import { bodyFrom, claimsBy, skillEntry, skillsChannel, type SkillReading } from '../kit/entries';
import { pythonText } from '../kit/python';
import { noFrontmatter, skips } from '../kit/skill-causes';
import { fieldText } from '../kit/skill-text';
import { strip } from '../kit/white-space';
import { manifestOf } from './config';
import { isSecond } from './releases';

/** The chat channel that is assumed: QwenPaw's own web page. */
const CHANNEL = 'console';
const METADATA_NAMESPACES = ['openclaw', 'qwenpaw', 'clawdbot'];

const FINDER: Finder = {
  find(files, root) {
    const manifest = manifestOf(files, paths.dirname(root));
    // A skill that is switched off must not take a name from one that is on.
    const rank = (name: string): number => (whyOff(manifest.get(name)?.value) ? 1 : 0);
    const names = files.list(root).map(({ name }) => name);
    names.sort((a, b) => rank(a) - rank(b));
    return skillsInFolders(files, root, names);
  },
  claimOf: claimsBy(readSkill),
};

export function skillSource(session: Session, workspace: string): Source {
  const root = paths.child(workspace, 'skills');
  const read = (file: SourceFile, from: string): Part => {
    const part = entryOf(session, file);
    const entry = manifestOf(session.files, workspace).get(skillDocument(file).placeName);
    const preloaded =
      isPreloaded(session, entry?.value) &&
      msg('It is preloaded: the system prompt holds it whole.');
    // A skill from elsewhere is judged as if it were installed and switched on.
    const reason = from === root && isSent(part) && (whyOff(entry?.value) ?? preloaded);
    const decidedBy = entry && { at: entry.file.at(entry.key), label: 'skill.json' };
    return reason ? { ...part, status: 'disabled', reason, decidedBy } : part;
  };
  return { kind: 'skill', root, finder: FINDER, read };
}

function entryOf(session: Session, file: SourceFile, tail: (MappedText | string)[] = []): Part {
  const folder = paths.dirname(file.path);
  return skillEntry(file, readSkill(file), {
    line: (name, about) =>
      isSecond(session)
        ? [
            '<skill>\n<name>',
            name,
            '</name>\n<description>',
            about,
            `</description>\n<dir>${folder}</dir>\n`,
            ...tail,
            '</skill>',
          ]
        : ['## ', name, '\n', about, `\nCheck "${folder}/SKILL.md" for how to use this skill`],
  });
}

function isPreloaded(session: Session, entry: DataNode | undefined): boolean {
  return isSecond(session) && scalarOf(valueAt(entry, 'preload')) === true;
}

/** The end of the system prompt. It reads no skill but these. */
export function preloadedParts(session: Session, workspace: string): Part[] {
  const parts = [...manifestOf(session.files, workspace)]
    .filter(([, { value }]) => isPreloaded(session, value) && !whyOff(value))
    .sort(([a], [b]) => compareCodePoints(a, b))
    .flatMap(
      ([name]) => session.files.tryRead(paths.join(workspace, 'skills', name, 'SKILL.md')) ?? [],
    )
    .map((file) => {
      const body = strip(bodyFrom(file).replace(/\r\n?/g, '\n'));
      return { ...entryOf(session, file, ['\n', body, '\n']), prefix: '\n\n', skill: undefined };
    })
    .filter(isSent);
  if (parts.length === 0) return [];
  return [
    { ...framingPart('opening tag', '<preloaded-skills>'), prefix: '\n\n', suffix: '\n' },
    vendorPart('how to use a skill'),
    ...parts,
    { ...framingPart('closing tag', '</preloaded-skills>'), prefix: '\n' },
  ];
}

function whyOff(entry: DataNode | undefined): Message | undefined {
  if (!scalarOf(valueAt(entry, 'enabled'))) return msg('`skill.json` does not enable it.');
  const channels = stringsOf(valueAt(entry, 'channels'));
  if (channels.length === 0 || channels.some((name) => ['all', CHANNEL].includes(name)))
    return undefined;
  return msg('`skill.json` enables it only for these channels: {0}.', listOf(channels));
}

function readSkill(file: SourceFile): SkillReading {
  const skill = skillDocument(file);
  return {
    name: fieldText(skill, 'name', valueOf(skill, 'name') ?? skill.placeName),
    description: fieldText(skill, 'description', valueOf(skill, 'description') ?? ''),
    rejections: isNotText(file) ? [encodingCause(file, 'drops')] : rejectionsOf(skill),
    causes: badRequirements(skill),
    // The model reads the file itself.
    body: () => MappedText.of(file),
  };
}

function valueOf(skill: SkillDocument, name: string): string | undefined {
  return pythonText(skill.field(name)?.value) || undefined;
}

function rejectionsOf(skill: SkillDocument): Cause[] {
  const effect = msg('show this skill in its list but never use it');
  if (!skill.frontmatter) return [noFrontmatter(skill, { ...skips(), effect })];
  const stages = [
    blockCauses(skill, { passes: ['blank-before', 'delimiter-space'], mindsBom: true }),
    yamlCauses(skill, ['duplicate-key']),
    unreadCauses(skill, {
      name: valueOf(skill, 'name'),
      description: valueOf(skill, 'description'),
    }),
  ];
  return stages.find((causes) => causes.length > 0) ?? [];
}

/** The programs and variables that a skill needs must be named by strings. */
function badRequirements(skill: SkillDocument): Cause[] {
  const metadata = skill.field('metadata')?.value;
  const requires = [
    ...METADATA_NAMESPACES.map((namespace) => valueAt(metadata, namespace, 'requires')),
    valueAt(metadata, 'requires'),
    skill.field('requires')?.value,
  ].find((node) => node && scalarOf(node) !== null);
  const item = [requires, valueAt(requires, 'bins'), valueAt(requires, 'env')]
    .flatMap(itemsOf)
    .find((each) => stringOf(each) === undefined);
  if (!item) return [];
  const reason = msg(
    'Each item of `requires` must be a string. One that is not has been reported to make every message fail.',
  );
  return [{ code: 'field', at: skill.file.at(item), severity: 'error', reason }];
}

export function layOut(session: Session, found: readonly Found[]): CatalogLayout {
  const entries = found.map(({ part }) => part);
  const listed = [vendorPart('how to use a skill'), ...entries];
  const framed = isSecond(session)
    ? [
        framingPart('opening tag', '<agent-skills>'),
        ...listed,
        framingPart('closing tag', '</agent-skills>'),
      ]
    : [framingPart('heading', '# Agent Skills'), ...listed];
  const parts = entries.some(isSent) ? framed : entries;
  const assumption = t(
    'The skill list, which ends the system prompt, is read from source and not verified. The `{0}` channel is assumed.',
    CHANNEL,
  );
  return { channel: skillsChannel(parts), assumptions: entries.length > 0 ? [assumption] : [] };
}
