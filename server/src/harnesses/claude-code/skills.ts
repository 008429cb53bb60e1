// Where skills and commands are looked for, and what settings and places do to each.
import type { Files } from '../../files/files';
import * as paths from '../../files/paths';
import type { SourceFile } from '../../files/source-file';
import { excerpt, msg } from '../../i18n';
import { isSent, type Part } from '../../model/assembly';
import type { Cause } from '../../model/cause';
import { switchedOff, type PartStatus } from '../../model/parts';
import type { Session } from '../../model/session';
import type { Finder, Source } from '../../model/source';
import { toPlain } from '../../syntax/data';
import { markdownBelow, skillsInFolders } from '../kit/discovery';
import { skips } from '../kit/skill-causes';
import { skipsCommand } from '../kit/subagents';
import { withDeniedCommands } from './body';
import { allowanceOf, descriptionLimitOf } from './budget';
import { configOf, type Config } from './config';
import { printed } from './frontmatter';
import { listingOff, nameOnly } from './listing';
import { homeOf, projectRoots, standsForFolder } from './places';
import { entryOf, nameOf, ownStatus } from './skill';

const NO_FOLDER = /^synced$|[<>]|^\s|\s$/i;
const NOT_IN_PROJECT = /^(?:claude-api$|workflow-authoring$|anthropic-skills:)/i;

/** The files beside a SKILL.md are its own, but those beside a command called `skill` are lost. */
export function commandsIn(files: Files, root: string): string[] {
  const all = markdownBelow(files, root);
  const skillFolders = new Set(all.filter(standsForFolder).map(paths.dirname));
  skillFolders.delete(root);
  return all.filter((path) => standsForFolder(path) || !skillFolders.has(paths.dirname(path)));
}

const FINDERS: Record<'skill' | 'command', Finder> = {
  skill: {
    find: skillsInFolders,
    listedName: (file, root) => (ownStatus(file, root) ? undefined : nameOf(file.path, root)),
  },
  command: {
    find: commandsIn,
    listedName: (file, root) => (ownStatus(file, undefined) ? undefined : nameOf(file.path, root)),
  },
};

export function skillSources(session: Session): Source[] {
  const config = configOf(session);
  const limit = descriptionLimitOf(config);
  const overrides = config.all('skillOverrides').map(({ node }) => toPlain(node));
  const settings = JSON.stringify([limit, allowanceOf(session).limit, overrides]);
  return (['skill', 'command'] as const).flatMap((kind) => {
    const isCommand = kind === 'command';
    const own = projectRoots(session, `${kind}s`);
    const read = (file: SourceFile, root: string): Part => {
      const base = isCommand ? undefined : session.cwd;
      const part = entryOf(file, nameOf(file.path, root), isCommand, limit, base);
      const loss =
        badName(file, part, isCommand, own.includes(root)) ??
        (isCommand ? hidden(session, file, root) : undefined);
      return withDeniedCommands(session, file, overridden({ ...part, ...loss }, config));
    };
    const facts = { finder: FINDERS[kind], read, off: listingOff(config), settings };
    const roots = [paths.join(homeOf(session), `${kind}s`), ...own];
    return roots.map((root) => ({ kind, root, ...facts, isReadOnly: isCommand }));
  });
}

/** The skills of a folder that the agent comes to later. */
export function nestedSkillSource(session: Session, folder: string): Source {
  const config = configOf(session);
  const read = (file: SourceFile, root: string): Part => {
    const part = entryOf(file, nameOf(file.path, root), false, descriptionLimitOf(config));
    const entry = overridden({ ...part, ...badName(file, part, false, true) }, config);
    return withDeniedCommands(session, file, entry);
  };
  return {
    kind: 'skill',
    root: paths.join(folder, '.claude', 'skills'),
    finder: FINDERS.skill,
    read,
  };
}

function hidden({ files }: Session, file: SourceFile, root: string): PartStatus | undefined {
  const isBeside = paths.dirname(file.path) === root && !standsForFolder(file.path);
  const hider = isBeside && files.list(root).find(({ name }) => name.toLowerCase() === 'skill.md');
  if (!hider) return undefined;
  const at = { path: paths.child(root, hider.name), start: 0, end: 0 };
  const cause: Cause = {
    code: 'command',
    at: file.firstLine(),
    ...skipsCommand(),
    reason: msg('`{0}` stands for its whole folder, and hides the commands beside it.', hider.name),
    advice: msg('Rename that file.'),
    related: [{ at, label: hider.name }],
  };
  return { status: 'dropped', causes: [cause] };
}

/** A skill is dropped for a few names, whether its folder or its `name` has them. */
function badName(
  file: SourceFile,
  { name, source: at = file.firstLine() }: Part,
  isCommand: boolean,
  isProject: boolean,
): PartStatus | undefined {
  const names = isCommand ? [name] : [name, printed(file, 'name')];
  const reserved = isProject ? names.find((each) => NOT_IN_PROJECT.test(each)) : undefined;
  if (reserved === undefined && (isCommand || !NO_FOLDER.test(name))) return undefined;
  const reason = msg('It cannot be called `{0}` here.', excerpt(reserved ?? name));
  const cause: Cause = { code: 'field', at, ...skips(), reason, advice: msg('Rename it.') };
  return { status: 'dropped', causes: [cause] };
}

function overridden(part: Part, config: Config): Part {
  const value = config.string('skillOverrides', part.name) ?? 'on';
  if (value === 'on' || !isSent(part)) return part;
  const reason = msg('`skillOverrides` sets it to `{0}`.', value);
  const why = { reason, decidedBy: config.link('skillOverrides', part.name) };
  return value === 'name-only' ? { ...nameOnly(part), ...why, causes: [] } : switchedOff(part, why);
}
