import {
  baseAssemblyOf,
  catalogRunsOf,
  danglingLinksOf,
  Project,
  recordOf,
  runsListing,
} from '../../engine';
import { partsOf } from '../../model/assembly';
import type { Fate } from '../../model/run';

/** A skill's rivals for its name, and the files with a fault in an assembly that this one is in. */
export function neighboursOf(project: Project, path: string): string[] {
  const { fates, readers } = recordOf(project, path);
  const assemblies = new Set([
    ...fates.flatMap(({ assembly }: Fate) => assembly ?? []),
    ...readers.map(({ harness, session }) => baseAssemblyOf(harness, session)),
  ]);
  const found = new Set(rivalsOf(project, path));
  // A link that leads nowhere cannot be opened, so it is shown along with any agent file.
  for (const run of fates.length > 0 ? catalogRunsOf(project) : []) {
    for (const link of danglingLinksOf(project.files, run)) found.add(link);
  }
  // A wrong config changes the findings of every file.
  for (const { at } of project.config.causes) found.add(at.path);
  for (const assembly of assemblies) {
    for (const { at } of assembly.causes ?? []) found.add(at.path);
    for (const { source, status, causes = [] } of partsOf(assembly)) {
      if (source && status === 'overridden') found.add(source.path);
      for (const { at } of causes) found.add(at.path);
    }
  }
  const identity = project.files.identity(path);
  return [...found].filter((other) => project.files.identity(other) !== identity);
}

export function rivalsOf(project: Project, path: string): string[] {
  const rivals = runsListing(project, path).flatMap(({ catalog }) => catalog.namesakesOf(path));
  return [...new Set(rivals)];
}
