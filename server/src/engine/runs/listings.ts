// Which catalogs speak for a listed file. In a monorepo each package has a catalog of its own, and
// all of them list the root's skills alike, except where a package has one of the same name.

import { query } from '../../files/query';
import { addTo, distinctBy, groupBy, indexBy, type Group } from '../../lists';
import { sizeOfShares } from '../../model/assembly';
import type { CatalogCut } from '../../model/lookups';
import type { Loss } from '../../model/run';
import type { Source } from '../../model/source';
import { Project } from '../project/project';
import { signatureOf } from './catalog';
import { allCatalogRunsOf, judges, type CatalogRun } from './runs';

/** One source, with every catalog that has it. */
export interface Listing {
  readonly source: Source;
  readonly paths: readonly string[];
  readonly runs: Group<CatalogRun>;
}

export const listingsOf = query((project: Project): readonly Listing[] => {
  const all = allCatalogRunsOf(project).flatMap((run) =>
    run.catalog.present.map((source) => ({ run, source })),
  );
  return groupBy(all, ({ run: { harness, folder, catalog }, source }) =>
    [harness.id, folder, source.kind, catalog.sources[0]?.settings, signatureOf(source)].join('\n'),
  ).map(([{ run, source }, ...others]) => ({
    source,
    paths: run.catalog.pathsIn(source),
    runs: [run, ...others.map((other) => other.run)],
  }));
});

function nameIn(
  { source, runs: [{ catalog, harness }] }: Listing,
  path: string,
): string | undefined {
  const name = catalog.nameOf({ source, path });
  return name === undefined ? undefined : `${harness.id}\n${name}`;
}

function indexOf(project: Project, keyOf: typeof nameIn): Map<string | undefined, Listing[]> {
  const index = new Map<string, Listing[]>();
  for (const listing of listingsOf(project)) {
    for (const path of listing.paths) {
      const key = keyOf(listing, path);
      if (key !== undefined) addTo(index, key, listing);
    }
  }
  return index;
}

const byIdentity = query((project: Project) =>
  indexOf(project, (_, path) => project.files.identity(path)),
);
const byName = query((project: Project) => indexOf(project, nameIn));

/** The first catalog that lists the file from each source, and the first in which it meets each namesake. */
export function runsListing(project: Project, path: string): CatalogRun[] {
  const runs = (byIdentity(project).get(project.files.identity(path)) ?? []).flatMap((listing) => {
    if (listing.runs.length === 1) return listing.runs;
    const meetings = (byName(project).get(nameIn(listing, path)) ?? [])
      .filter((other) => other !== listing)
      .flatMap((other) => other.runs.find((run) => listing.runs.includes(run)) ?? []);
    return [listing.runs[0], ...meetings];
  });
  return [...new Set(runs)].filter((run) => judges(run, path));
}

interface Overflows {
  /** By the identity of the first file that loses. */
  readonly byFile: ReadonlyMap<string, readonly Loss[]>;
  /** By the identity of each file whose description is cut short. */
  readonly cuts: ReadonlyMap<string, readonly CatalogCut[]>;
  /** Those that add to a catalog which overflows already. Laying each out would be quadratic. */
  readonly extending: readonly CatalogRun[];
}

export const overflowsOf = query((project: Project): Overflows => {
  const overflowing: (CatalogRun & Loss)[] = [];
  const extending: CatalogRun[] = [];
  const cuts = new Map<string, CatalogCut[]>();
  const runs = allCatalogRunsOf(project)
    .filter(({ catalog }) => catalog.form.hasBudget)
    .flatMap((run) => run.catalog.byAudience.map((catalog) => ({ ...run, catalog })));
  const keyOf = ({ harness, folder, catalog }: CatalogRun): string =>
    [harness.id, folder, catalog.form.kinds, catalog.signature].join('\n');
  for (const run of distinctBy(runs, keyOf)) {
    if (overflowing.some(({ catalog }) => run.catalog.extends(catalog))) {
      extending.push(run);
      continue;
    }
    const { overflow, budget, channel } = run.catalog.layOut();
    for (const { skill, cut } of overflow ? channel.parts : []) {
      const at = skill?.description?.length ? cut?.text.locate() : undefined;
      if (at && judges(run, at.path)) addTo(cuts, project.files.identity(at.path), { ...run, at });
    }
    if (!overflow || !judges(run, overflow.at.path)) continue;
    const size = budget && sizeOfShares(budget.shares) - budget.limit;
    overflowing.push({ ...run, cause: { ...overflow, size } });
  }
  const byFile = indexBy(overflowing, ({ cause }) => project.files.identity(cause.at.path));
  return { byFile, cuts, extending };
});
