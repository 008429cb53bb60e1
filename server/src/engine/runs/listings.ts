// Which catalogs speak for a listed file. In a monorepo each package has a catalog of its own, and all
// of them list the root's skills alike, but for those with a rival for a name.
import { addTo, indexBy } from '../../lists';
import { sizeOfShares } from '../../model/assembly';
import type { Hit } from '../../model/run';
import type { Source } from '../../model/source';
import { signatureOf } from './catalog';
import type { Project } from '../project/project';
import { allCatalogRunsOf, judges, type CatalogRun } from './runs';

/** One source, with every catalog that has it. */
export interface Shelf {
  readonly source: Source;
  readonly paths: readonly string[];
  readonly runs: [CatalogRun, ...CatalogRun[]];
}

export function shelvesOf(project: Project): readonly Shelf[] {
  return project.files.memo(shelvesOf, project.key, () => {
    const shelves = new Map<string, Shelf>();
    for (const run of allCatalogRunsOf(project)) {
      for (const source of run.catalog.present) {
        const key = [
          run.harness.id,
          run.folder,
          source.kind,
          run.catalog.sources[0]?.settings,
          signatureOf(source),
        ].join('\n');
        if (!shelves.get(key)?.runs.push(run))
          shelves.set(key, { source, paths: run.catalog.pathsIn(source), runs: [run] });
      }
    }
    return [...shelves.values()];
  });
}

function shelvesBy(
  project: Project,
  keyOf: (shelf: Shelf, path: string) => string | undefined,
): Map<string | undefined, Shelf[]> {
  const index = new Map<string | undefined, Shelf[]>();
  for (const shelf of shelvesOf(project)) {
    for (const path of shelf.paths) {
      const key = keyOf(shelf, path);
      if (key !== undefined) addTo(index, key, shelf);
    }
  }
  return index;
}

function shelvesHolding(project: Project, path: string): readonly Shelf[] {
  const { files, key } = project;
  const index = files.memo(shelvesHolding, key, () =>
    shelvesBy(project, (_, each) => files.identity(each)),
  );
  return index.get(files.identity(path)) ?? [];
}

/** An edit that leaves the name as it was goes no further. */
function claimOn(
  { files }: Project,
  { source, runs: [{ catalog, harness }] }: Shelf,
  path: string,
): string | undefined {
  const name = files.memo(
    source.finder,
    `claim\n${source.root}\n${path}`,
    () => catalog.claimOf({ source, path }),
    Object.is,
  );
  return name === undefined ? undefined : `${harness.id}\n${name}`;
}

/** The first catalog that lists the file from each source, and the first in which it meets each rival. */
export function runsListing(project: Project, path: string): CatalogRun[] {
  const runs = shelvesHolding(project, path).flatMap((shelf) => {
    if (shelf.runs.length === 1) return shelf.runs;
    const claims = project.files.memo(runsListing, project.key, () =>
      shelvesBy(project, (each, other) => claimOn(project, each, other)),
    );
    const rivals = (claims.get(claimOn(project, shelf, path)) ?? []).filter(
      (rival) => rival !== shelf,
    );
    return [
      shelf.runs[0],
      ...rivals.flatMap((rival) => rival.runs.find((run) => shelf.runs.includes(run)) ?? []),
    ];
  });
  return [...new Set(runs)].filter((run) => judges(run, path));
}

interface Overflows {
  /** By the identity of the first file that loses. */
  readonly byFile: ReadonlyMap<string, readonly Hit[]>;
  /** Those that add to a catalog which overflows already. Laying each out would be quadratic. */
  readonly extending: readonly CatalogRun[];
}

export function overflowsOf(project: Project): Overflows {
  return project.files.memo(overflowsOf, project.key, () => {
    const overflowing: (CatalogRun & Hit)[] = [];
    const extending: CatalogRun[] = [];
    for (const run of allCatalogRunsOf(project).filter(({ catalog }) => catalog.form.hasBudget)) {
      if (overflowing.some(({ catalog }) => run.catalog.extends(catalog))) {
        extending.push(run);
        continue;
      }
      const { overflow, budget } = run.catalog.layOut();
      if (!overflow || !judges(run, overflow.at.path)) continue;
      const size = budget && sizeOfShares(budget.shares) - budget.limit;
      overflowing.push({ ...run, cause: { ...overflow, size } });
    }
    const byFile = indexBy(overflowing, ({ cause }) => project.files.identity(cause.at.path));
    return { byFile, extending };
  });
}
