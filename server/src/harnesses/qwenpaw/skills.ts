// Which skills count, and their list. That of the first release is read from source, and was not run.
import * as paths from '../../files/paths';
import type { SourceFile } from '../../files/source-file';
import { listOf, msg, t, type Message } from '../../i18n';
import { indexBy } from '../../lists';
import { framingPart, isSent, vendorPart, type Part } from '../../model/assembly';
import type { Cause } from '../../model/cause';
import { bodyPart, type Callee } from '../../model/conversation';
import type { MappedText } from '../../model/mapped-text';
import type { PartStatus } from '../../model/parts';
import { perSession, type Session } from '../../model/session';
import type { CatalogLayout, Finder, Found, Source } from '../../model/source';
import { scalarOf, stringOf, stringsOf, valueAt, type DataNode } from '../../syntax/data';
import { skillDocument } from '../../syntax/skill';
import { withBodyCauses } from '../kit/bodies';
import { compareCodePoints } from '../kit/code-points';
import { skillsInFolders } from '../kit/discovery';
import { skillEntry, skillsChannel, type SkillReading } from '../kit/entries';
import { pythonText } from '../kit/python';
import { manifestOf } from './config';
import { isSecond } from './releases';
import { knowsMachine, requirementsOf, unmetIn } from './requirements';
import { bodyOf, readSkill, readStrictly } from './skill-file';
import { cutCausesOf, resultOf } from './skill-tool';
import { workspaceOf } from './workspace';

/** The chat channel that is assumed: QwenPaw's own web page. */
const CHANNEL = 'console';
const IGNORED_FOLDER = /^[.~]|^(?:__pycache__|__MACOSX)$/;
const SHIPPED_SKILL = 'browser';

function readingOf(session: Session, file: SourceFile): SkillReading {
  const { fault } = requirementsOf(file);
  const reading = isSecond(session) ? readStrictly(file) : readSkill(file);
  if (!fault || reading.rejections?.length) return reading;
  return isSecond(session)
    ? { ...reading, rejections: [fault] }
    : { ...reading, causes: failing(file, fault) };
}

/** The first release minds only an item that is not a string. */
function failing(file: SourceFile, { at }: Cause): Cause[] {
  if (!requirementsOf(file).isItem) return [];
  const reason = msg(
    'Each item of `requires` must be a string. One that is not has been reported to make every message fail.',
  );
  return [{ code: 'field', at, severity: 'error', reason }];
}

/** Why a sound skill does not count. One from elsewhere is judged as if installed and switched on. */
function lossOf(session: Session, file: SourceFile, root: string): PartStatus | undefined {
  const workspace = workspaceOf(session) ?? session.cwd;
  const isOwn = root === paths.child(workspace, 'skills');
  const folder = skillDocument(file).placeName;
  const entry = isOwn ? manifestOf(session.files, workspace).get(folder) : undefined;
  const reason = isOwn && whyOff(entry?.value);
  if (reason)
    return { status: 'disabled', reason, decidedBy: linkToEntry(session, workspace, folder) };
  const unmet =
    isSecond(session) && unmetIn(session, workspace, file, valueAt(entry?.value, 'config'));
  return unmet ? { status: 'dropped', ...unmet } : undefined;
}

function linkToEntry({ files }: Session, workspace: string, folder: string): Part['decidedBy'] {
  const entry = manifestOf(files, workspace).get(folder);
  return entry && { at: entry.file.at(entry.key), label: 'skill.json' };
}

function whyOff(entry: DataNode | undefined): Message | undefined {
  if (!pythonText(valueAt(entry, 'enabled'))) return msg('`skill.json` does not enable it.');
  const given = valueAt(entry, 'channels');
  const channels = [...stringsOf(given), stringOf(given) || []].flat();
  if (channels.length === 0 || channels.some((name) => ['all', CHANNEL].includes(name)))
    return undefined;
  return msg('`skill.json` enables it only for these channels: {0}.', listOf(channels));
}

function preloaded(): Message {
  return msg('It is preloaded: the system prompt holds it whole.');
}

function isPreloaded(session: Session, root: string, folder: string): boolean {
  const entry = manifestOf(session.files, paths.dirname(root)).get(folder)?.value;
  return isSecond(session) && scalarOf(valueAt(entry, 'preload')) === true;
}

/** Of two skills with one name, the second release takes a preloaded one, else the later folder. */
const finderOf = perSession((session): Finder => ({
  find(files, root) {
    const names = files
      .list(root)
      .map(({ name }) => name)
      .sort(compareCodePoints);
    if (!isSecond(session)) return skillsInFolders(files, root, names);
    const rank = (name: string): number => (isPreloaded(session, root, name) ? 0 : 1);
    const seen = names.filter((name) => !IGNORED_FOLDER.test(name));
    return skillsInFolders(
      files,
      root,
      seen.reverse().sort((a, b) => rank(a) - rank(b)),
    );
  },
  listedName(file, root) {
    const { name, rejections = [] } = readingOf(session, file);
    return rejections.length > 0 || lossOf(session, file, root) ? undefined : name?.text;
  },
}));

export function skillSource(session: Session, workspace: string): Source {
  const root = paths.child(workspace, 'skills');
  const read = (file: SourceFile, from: string): Part => {
    const part = entryOf(session, file);
    if (!isSent(part)) return part;
    const loss = lossOf(session, file, from);
    if (loss) return { ...part, ...loss };
    const folder = skillDocument(file).placeName;
    if (from !== root || !isPreloaded(session, root, folder))
      return withBodyCauses(part, () => cutCausesOf(session, { entry: part, file }));
    const decidedBy = linkToEntry(session, workspace, folder);
    return { ...part, status: 'disabled', reason: preloaded(), decidedBy };
  };
  return { kind: 'skill', root, finder: finderOf(session), read };
}

function entryOf(session: Session, file: SourceFile, tail: (MappedText | string)[] = []): Part {
  const folder = paths.dirname(file.path);
  return skillEntry(file, readingOf(session, file), {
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

/** They follow the environment. It reads no skill but these. */
export function preloadedParts(session: Session, workspace: string): Part[] {
  const root = paths.child(workspace, 'skills');
  const all = [...manifestOf(session.files, workspace).keys()]
    .filter(
      (name) =>
        isPreloaded(session, root, name) && !IGNORED_FOLDER.test(name) && !/[\\/]/.test(name),
    )
    .sort(compareCodePoints)
    .flatMap((name) => session.files.tryRead(paths.join(root, name, 'SKILL.md')) ?? [])
    .filter((file) => !lossOf(session, file, root))
    .map((file) => entryOf(session, file, ['\n', bodyOf(file), '\n']))
    .filter(isSent);
  // A later one of the same name takes the place of the first.
  const parts = [...new Map(all.map((part) => [part.name, part])).values()];
  if (parts.length === 0) return [];
  return [
    { ...framingPart('opening tag', '<preloaded-skills>'), prefix: '\n\n', suffix: '\n' },
    vendorPart('how to use a skill'),
    ...parts.map((part): Part => ({
      ...part,
      kind: 'body',
      prefix: '\n\n',
      reason: preloaded(),
      skill: undefined,
    })),
    { ...framingPart('closing tag', '</preloaded-skills>'), prefix: '\n' },
  ];
}

/** By folder, but the winner of a name stands where the first of that name would. */
function inOrder(found: readonly Found[]): Part[] {
  const folderOf = ({ path }: Found): string => paths.basename(paths.dirname(path));
  const sorted = found.toSorted((a, b) => compareCodePoints(folderOf(a), folderOf(b)));
  const groups = indexBy(sorted, ({ path, part }) =>
    ['loaded', 'overridden', 'duplicate'].includes(part.status) ? `name ${part.name}` : path,
  );
  return [...groups.values()].flat().map(({ part }) => part);
}

export function layOut(session: Session, found: readonly Found[]): CatalogLayout {
  const entries = inOrder(found);
  const listed = [vendorPart('how to use a skill'), ...entries];
  if (isSecond(session)) {
    const isReplaced = entries.some((part) => isSent(part) && part.name === SHIPPED_SKILL);
    const parts = [...listed, ...(isReplaced ? [] : [vendorPart('built-in skill')])];
    const assumption = knowsMachine(session)
      ? t(
          'The `{0}` channel is assumed, and QwenPaw to run with the programs and variables that Preamble sees.',
          CHANNEL,
        )
      : t(
          'The `{0}` channel is assumed. The programs and variables that skills require are not checked.',
          CHANNEL,
        );
    return {
      channel: skillsChannel(parts, '<agent-skills>\n', '\n</agent-skills>'),
      assumptions: entries.length > 0 ? [assumption] : [],
    };
  }
  const parts = entries.some(isSent)
    ? [framingPart('heading', '# Agent Skills'), ...listed]
    : entries;
  const assumption = t(
    'The skill list, which ends the system prompt, is read from source and not verified. The `{0}` channel is assumed.',
    CHANNEL,
  );
  return { channel: skillsChannel(parts), assumptions: entries.length > 0 ? [assumption] : [] };
}

/** A skill that is switched off is found neither by the model's tool nor by `/name`. */
export function onInvoke(session: Session, callee: Callee): Part[] {
  const loss = lossOf(session, callee.file, paths.dirname(paths.dirname(callee.file.path)));
  return [loss ? { ...bodyPart(callee), ...loss } : resultOf(session, callee)];
}
