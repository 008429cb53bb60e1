import type { Files } from '../../files/files';
import * as paths from '../../files/paths';
import { findRoot, isLinkLoop, isPresent } from '../../files/search';
import { groupBy } from '../../lists';
import type { Session } from '../../model/session';
import type { Finder } from '../../model/source';
import { frontmatterOf } from '../../syntax/frontmatter';
import { skillsInFolders } from '../kit/discovery';
import { compareNames } from '../kit/name-order';
import { activeRows, compositionOf } from './composition';
import type { Config } from './config';
import { agentsHomeOf, homeOf } from './home';
import { configOf } from './row';
import { listedName } from './skill';

export interface SkillRoot {
  readonly root: string;
  readonly scope: keyof typeof FINDERS;
  readonly rank: number;
}

/** A file beside the skills that, by its name, is more likely about them than one of them. */
const NOTE_NAME = /^(?:readme|index)\b|^(?![a-z0-9-]+\.md$)/;

const byName: Finder['listedName'] = (file) => listedName(file, false);

export const FINDERS = {
  plain: { find, listedName: byName },
  home: { find: (files, root) => find(files, root, '.system'), listedName: byName },
  bundled: { find, listedName: (file) => listedName(file, true) },
  /** A preset's own `skills/`, where no row names it. */
  unscanned: { find },
} satisfies Record<string, Finder>;

function find(files: Files, root: string, skipped?: string): string[] {
  const names = files.list(root).flatMap(({ name }) => (name === skipped ? [] : name));
  return names.sort(compareNames).flatMap((name) => {
    const entry = paths.child(root, name);
    if (files.isFolder(entry)) return skillsInFolders(files, root, [name]);
    if (isLinkLoop(files, entry)) return entry;
    if (!name.endsWith('.md') || !isPresent(files, entry)) return [];
    if (name === 'SKILL.md' || !NOTE_NAME.test(name)) return entry;
    const file = files.tryRead(entry);
    return file && frontmatterOf(file) ? entry : [];
  });
}

/** Best first: a preset's rows beat the profile's, and among those the lower rank wins. */
export function skillRootsOf(session: Session): SkillRoot[] {
  const composition = compositionOf(session);
  const rows = activeRows(composition, 'skill-filesystem');
  // With no row, these are the places where the user's skills are switched off.
  const layers =
    rows.length > 0 ? groupBy(rows, (row) => composition.presetRows.includes(row)) : [[undefined]];
  const roots = layers.flatMap((layer) =>
    layer.flatMap((row) => rootsOfRow(session, configOf(row))).sort((a, b) => a.rank - b.rank),
  );
  const folder = composition.preset?.folder;
  const own = folder && paths.child(folder, 'skills');
  const { files } = session;
  if (!own || roots.some(({ root }) => files.identity(root) === files.identity(own))) return roots;
  return [...roots, { root: own, scope: 'unscanned', rank: 0 }];
}

function rootsOfRow(session: Session, config: Config): SkillRoot[] {
  const { files, cwd, env } = session;
  const root = (rank: number, path: string, scope: SkillRoot['scope'] = 'plain'): SkillRoot => {
    return { root: paths.resolve(cwd, path), scope, rank };
  };
  const project = findRoot(files, cwd) ?? cwd;
  const agents = agentsHomeOf(session, config.string('agentsHome'));
  const defaults = [
    root(100, paths.join(project, '.dsh', 'skills')),
    root(200, paths.join(project, '.agents', 'skills')),
    root(400, paths.join(homeOf(session, config.string('dshHome')), 'skills'), 'home'),
    root(500, paths.join(agents, 'skills')),
  ];
  const hasDefaults = config.boolean('includeDefaultRoots') ?? true;
  const bundled =
    config.string('bundledSkillDir') ?? (hasDefaults ? env.DSH_BUNDLED_SKILL_DIR : undefined);
  return [
    ...(hasDefaults ? defaults : []),
    ...(config.strings('customSkillDirs') ?? []).map((path) => root(300, path)),
    ...(bundled === undefined ? [] : [root(600, bundled, 'bundled')]),
  ];
}
