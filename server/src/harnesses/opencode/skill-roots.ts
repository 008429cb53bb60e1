import { itemsOf } from '../../syntax/data';
import * as paths from '../../files/paths';
import type { Session } from '../../model/harness';
import type { SkillFinder, SkillRoot } from '../../model/source';
import { expandPath, mayInclude, walk } from '../../files/search';
import { valueOf, type Config } from './config';
import { skillPathsOf } from './config-file';
import { foldersOf, homeOf, NO_CLAUDE, NO_PROJECT, switchOn, usualHomeOf } from './places';
import { readSkill } from './skill-file';

export interface Root extends SkillRoot {
  /** The variable that switches it off. */
  readonly variable?: string;
}

function finder({ takesHidden }: { takesHidden: boolean }): SkillFinder {
  return {
    find: (files, root) =>
      walk(files, root, {
        skipsFolder: (name) => !takesHidden && name.startsWith('.'),
        takes: (name) => name === 'SKILL.md',
      }),
    nameOf: (file) => readSkill(file).listed?.name.text,
  };
}

const OWN = finder({ takesHidden: false });
/** For `.agents` and `.claude`, the folders of other programs. */
const BORROWED = finder({ takesHidden: true });
/** Its skills are shown as switched off, and take no name from another. */
const SWITCHED_OFF: SkillFinder = { ...BORROWED, nameOf: () => undefined };

/** Nearest first, for want of a rule: which of two skills keeps a name is a race. */
export function rootsOf(session: Session, config: Config): Root[] {
  const root = (path: string, usual: SkillFinder, variable?: string): Root => {
    return { path, finder: variable ? SWITCHED_OFF : usual, variable, isReadOnly: !!variable };
  };
  const own = (folder: string, variable?: string): Root[] =>
    ['skills', 'skill'].map((name) => root(paths.child(folder, name), OWN, variable));
  const noBorrowed = switchOn(session, 'OPENCODE_DISABLE_EXTERNAL_SKILLS');
  const noClaude = noBorrowed ?? switchOn(session, NO_CLAUDE, `${NO_CLAUDE}_SKILLS`);
  const inFolder = (folder: string, noOwn?: string): Root[] => [
    ...own(paths.child(folder, '.opencode'), noOwn),
    root(paths.join(folder, '.agents', 'skills'), BORROWED, noBorrowed),
    root(paths.join(folder, '.claude', 'skills'), BORROWED, noClaude),
  ];
  const roots = [
    ...foldersOf(session).flatMap((folder) => inFolder(folder, switchOn(session, NO_PROJECT))),
    ...configuredPaths(session, config).map((path) => root(path, OWN)),
    ...own(homeOf(session)),
    ...own(usualHomeOf(session)),
    ...inFolder(session.home),
  ];
  return roots.sort((a, b) => Number(a.isReadOnly) - Number(b.isReadOnly));
}

function configuredPaths(session: Session, { layers }: Config): string[] {
  const layer = layers.findLast(({ root }) => skillPathsOf(root));
  return itemsOf(skillPathsOf(layer?.root))
    .flatMap((node) => valueOf(session, node) ?? [])
    .filter((entry) => !/^https?:\/\//i.test(entry))
    .map((entry) => expandPath(entry, session.cwd, session.home))
    .filter((path) => !layer?.file || mayInclude(session, layer.file.path, path));
}
