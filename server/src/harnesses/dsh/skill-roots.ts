import { frontmatterOf } from '../../syntax/frontmatter';
import { skillDocument } from '../../syntax/skill';
import type { Files } from '../../files/files';
import * as paths from '../../files/paths';
import type { Session } from '../../model/harness';
import type { SkillFinder } from '../../model/source';
import { compareNames } from '../kit/name-order';
import { findRoot, isPresent } from '../../files/search';
import { isLinkLoop } from '../../model/unreadable';
import { activeRows, type Composition } from './composition';
import { Config } from './config';
import { homeOf } from './home';
import { configOf } from './rows';
import { nameOf, rejectionsOf } from './skill';

export interface RankedRoot {
  readonly path: string;
  readonly kind: keyof typeof FINDERS;
  readonly rank: number;
}

/** A file beside the skills that, by its name, is more likely about them than one of them. */
const NOTE_NAME = /^(?:readme|index)\b|^(?![a-z0-9-]+\.md$)/;

export const FINDERS = {
  plain: finder({}),
  home: finder({ skips: '.system' }),
  bundled: finder({ isBundled: true }),
};

function finder({
  skips,
  isBundled = false,
}: {
  skips?: string;
  isBundled?: boolean;
}): SkillFinder {
  return {
    find: (files, root) =>
      files
        .list(root)
        .map(({ name }) => name)
        .filter((name) => name !== skips)
        .sort(compareNames)
        .flatMap((name) => skillFileAt(files, paths.child(root, name)) ?? []),
    nameOf: (file) =>
      rejectionsOf(file, isBundled).length > 0 ? undefined : nameOf(skillDocument(file)),
  };
}

function skillFileAt(files: Files, entry: string): string | undefined {
  if (files.isFolder(entry)) {
    const path = paths.child(entry, 'SKILL.md');
    return isPresent(files, path) ? path : undefined;
  }
  const name = paths.basename(entry);
  if (isLinkLoop(files, entry)) return entry;
  if (!name.endsWith('.md') || !isPresent(files, entry)) return undefined;
  if (name === 'SKILL.md' || !NOTE_NAME.test(name)) return entry;
  const file = files.tryRead(entry);
  return file && frontmatterOf(file) ? entry : undefined;
}

/** Best first: a preset's rows beat the profile's, and among those the lower rank wins. */
export function skillRootsOf(session: Session, composition: Composition): RankedRoot[] {
  const rows = activeRows(composition, 'skill-filesystem');
  // With no row, these are the places where the user's skills are switched off.
  if (rows.length === 0) return rootsOfRow(session, new Config());
  return [composition.presetRows, composition.hostRows].flatMap((layer) =>
    rows
      .filter((row) => layer.includes(row))
      .flatMap((row) => rootsOfRow(session, configOf(row)))
      .sort((a, b) => a.rank - b.rank),
  );
}

function rootsOfRow(session: Session, config: Config): RankedRoot[] {
  const { files, cwd, env, home } = session;
  const root = (rank: number, path: string, kind: RankedRoot['kind'] = 'plain'): RankedRoot => ({
    path: paths.resolve(cwd, path),
    kind,
    rank,
  });
  const project = findRoot(files, cwd) ?? cwd;
  const agents = config.string('agentsHome') ?? env.DSH_AGENTS_HOME ?? paths.join(home, '.agents');
  const defaults = [
    root(100, paths.join(project, '.dsh', 'skills')),
    root(200, paths.join(project, '.agents', 'skills')),
    root(400, paths.join(homeOf(session, config.string('dshHome')), 'skills'), 'home'),
    root(500, paths.join(paths.resolve(cwd, agents), 'skills')),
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
