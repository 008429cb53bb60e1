import type { Cause } from '../../model/cause';
import { isSent, type Part } from '../../model/assembly';
import { scalarOf, stringOf, toPlain } from '../../syntax/data';
import { isSkillFileName } from '../../syntax/skill';
import type { Files } from '../../files/files';
import * as paths from '../../files/paths';
import type { SourceFile } from '../../files/source-file';
import { excerpt, t } from '../../i18n';
import type { Session } from '../../model/harness';
import type { CatalogSpec, SkillFinder, SkillRoot } from '../../model/source';
import { isPresent, walk } from '../../files/search';
import { allowanceOf } from './budget';
import { printed } from './frontmatter';
import { layOut, nameOnly } from './listing';
import type { Fate } from './loader';
import { homeOf, projectRoots } from './places';
import { BARE_MODES, Settings } from './settings';
import { entryOf, nameOf, ownFate } from './skill';

const DESCRIPTION_LIMIT = 1536;
const NO_FOLDER = /^synced$|[<>]|^\s|\s$/i;
const NOT_IN_PROJECT = /^(?:claude-api$|workflow-authoring$|anthropic-skills:)/i;

interface Placement {
  readonly isCommand: boolean;
  readonly isProject: boolean;
}

const SKILLS: SkillFinder = {
  find: (files, root) =>
    files
      .list(root)
      .map(({ name }) => paths.child(paths.child(root, name), 'SKILL.md'))
      .filter((path) => files.isFolder(paths.dirname(path)) && isPresent(files, path)),
  nameOf: (file, root) => (ownFate(file, false) ? undefined : nameOf(file.path, root)),
};

const COMMANDS: SkillFinder = {
  find: findCommands,
  nameOf: (file, root) => (ownFate(file, true) ? undefined : nameOf(file.path, root)),
};

/** A SKILL.md among the commands stands for its folder, and hides the files beside it. */
function findCommands(files: Files, root: string): string[] {
  const all = walk(files, root, { takes: (name) => name.endsWith('.md') });
  const skillFolders = new Set(all.filter(isSkillFileName).map(paths.dirname));
  return all.filter((path) => isSkillFileName(path) || !skillFolders.has(paths.dirname(path)));
}

export function catalogOf(session: Session): CatalogSpec {
  const settings = new Settings(session);
  const rootsOf = (name: string, finder: SkillFinder): SkillRoot[] =>
    [paths.join(homeOf(session), name), ...projectRoots(session, name)].map((path) => ({
      path,
      finder,
      isReadOnly: finder === COMMANDS,
    }));
  const roots = [...rootsOf('skills', SKILLS), ...rootsOf('commands', COMMANDS)];
  const limit = Number(
    scalarOf(settings.get('skillListingMaxDescChars')?.node) ?? DESCRIPTION_LIMIT,
  );
  const allowance = allowanceOf(session, settings);
  const off = settings.switchedOn(...BARE_MODES) ?? toolDenial(settings);
  const entry = (file: SourceFile, root: SkillRoot): Part => {
    const name = nameOf(file.path, root.path);
    const isCommand = root.finder === COMMANDS;
    const isProject = roots.includes(root) && paths.dirname(root.path) !== homeOf(session);
    const part = entryOf(file, { name, limit, isCommand });
    if (off) return { ...part, ...off, status: 'disabled', causes: [] };
    return overridden({ ...part, ...badName(file, part, { isCommand, isProject }) }, settings);
  };
  return {
    roots,
    clash: 'first-wins',
    hasBudget: true,
    settings: JSON.stringify([
      limit,
      allowance.limit,
      off?.reason,
      settings.all('skillOverrides').map(({ node }) => toPlain(node)),
    ]),
    entry,
    layOut: (entries) =>
      layOut(entries, { session, settings, roots, limit, allowance, isOff: !!off }),
  };
}

function toolDenial(settings: Settings): Omit<Fate, 'status'> | undefined {
  const rule = settings.items('permissions', 'deny').find(({ node }) => stringOf(node) === 'Skill');
  return rule && { reason: t('`permissions.deny` removes the Skill tool.'), decidedBy: rule.link };
}

/** A skill is dropped for a few names, whether its folder or its `name` has them. */
function badName(file: SourceFile, { name, source }: Part, root: Placement): Fate | undefined {
  const isBadFolder = !root.isCommand && NO_FOLDER.test(name);
  const names = root.isCommand ? [name] : [name, printed(file, 'name')];
  const reserved = root.isProject ? names.find((each) => NOT_IN_PROJECT.test(each)) : undefined;
  if (!isBadFolder && reserved === undefined) return undefined;
  const cause: Cause = {
    code: 'field',
    at: source ?? file.firstLine(),
    severity: 'error',
    effect: t('skip this skill'),
    reason: t('It cannot be called `{0}` here.', excerpt(reserved ?? name)),
    advice: t('Rename it.'),
  };
  return { status: 'dropped', causes: [cause] };
}

function overridden(part: Part, settings: Settings): Part {
  const setting = settings.get('skillOverrides', part.name);
  const value = stringOf(setting?.node) ?? 'on';
  if (value === 'on' || !isSent(part)) return part;
  const why = {
    reason: t('`skillOverrides` sets it to `{0}`.', value),
    decidedBy: setting?.link,
    causes: [],
  };
  return value === 'name-only'
    ? { ...nameOnly(part), ...why }
    : { ...part, ...why, status: 'disabled' };
}
