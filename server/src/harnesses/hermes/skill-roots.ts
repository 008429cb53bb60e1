import type { Files } from '../../files/files';
import * as paths from '../../files/paths';
import type { Session } from '../../model/harness';
import type { SkillFinder, SkillRoot } from '../../model/source';
import { findRoot, walk } from '../../files/search';
import { homeOf, type Config } from './config';
import { suitsPlatform } from './skill-conditions';
import { fieldsIn } from './skill-fields';
import { readSkill } from './skill-file';

const NEVER_SEARCHED = new Set(
  '.git .github .hub .archive .venv venv node_modules site-packages __pycache__ .tox .nox .pytest_cache .mypy_cache .ruff_cache'.split(
    ' ',
  ),
);
const SKILL_MATERIAL = new Set(['references', 'templates', 'assets', 'scripts']);

export interface Root extends SkillRoot {
  readonly rank?: 'project' | 'untrusted' | 'home' | 'external';
}

function find(files: Files, root: string): string[] {
  return walk(files, root, {
    skipsFolder: (name, parent) =>
      NEVER_SEARCHED.has(name) ||
      (SKILL_MATERIAL.has(name) && files.isFile(paths.child(parent, 'SKILL.md'))),
    takes: (name) => name === 'SKILL.md',
  }).sort(paths.compareCodeUnits);
}

/** Its skills are shown as switched off, and take no name from another. */
const UNTRUSTED: SkillFinder = { find, nameOf: () => undefined };
const finders = new Map<string, SkillFinder>();

/** A skill for another platform leaves its name free. */
function finderFor(platform: string): SkillFinder {
  const finder = finders.get(platform) ?? {
    find,
    nameOf: (file) =>
      suitsPlatform(fieldsIn(file).root, platform) ? readSkill(file).name.text : undefined,
  };
  finders.set(platform, finder);
  return finder;
}

/** Best first. */
export function rootsOf(session: Session, config: Config): Root[] {
  const { files, cwd, home, platform } = session;
  const finder = finderFor(platform);
  const external = ['create_dir', 'external_dirs'].flatMap((key) => config.folders('skills', key));
  const own: Root[] = [
    { path: paths.child(homeOf(session), 'skills'), finder, rank: 'home' },
    ...external.map((path): Root => ({ path, finder, rank: 'external' })),
  ];
  const project = findRoot(files, cwd);
  if (project === undefined || project === home) return own;
  const folders = ['.hermes', '.agents'].map((name) => paths.join(project, name, 'skills'));
  const isTrusted = config
    .folders('skills', 'trusted_project_dirs')
    .some((folder) => files.identity(folder) === files.identity(project));
  return isTrusted
    ? [...folders.map((path): Root => ({ path, finder, rank: 'project' })), ...own]
    : [...own, ...folders.map((path): Root => ({ path, finder: UNTRUSTED, rank: 'untrusted' }))];
}
