import { partsOf } from '../../model/assembly';
import type { Fate } from '../../model/run';
import { isSkillFileName } from '../../syntax/skill';
import { brokenLinksOf } from '../place/roots';
import type { Project } from '../project/project';
import { baseAssemblyOf } from '../runs/assemble';
import { runsListing } from '../runs/listings';
import { catalogRunsOf } from '../runs/runs';
import { bundleOf } from './bundled';
import { recordOf } from './record';

/** A skill's namesakes and the texts that it leads to, and the files with a fault in an assembly that this one is in. */
export function neighboursOf(project: Project, path: string): string[] {
  const { allFates: fates, readers } = recordOf(project, path);
  const assemblies = new Set([
    ...fates.flatMap(({ assembly }: Fate) => assembly ?? []),
    ...readers.map(({ harness, session }) => baseAssemblyOf(harness, session)),
  ]);
  const bundled = isSkillFileName(path) && fates.length > 0 ? bundleOf(project, path).texts : [];
  const found = new Set([...namesakesOf(project, path), ...bundled]);
  // A link that leads nowhere cannot be opened, so it is shown along with any agent file.
  for (const link of brokenLinksOf(project.files, fates.length > 0 ? catalogRunsOf(project) : []))
    found.add(link);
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

export function namesakesOf(project: Project, path: string): string[] {
  const all = runsListing(project, path).flatMap(({ catalog }) => catalog.namesakesOf(path));
  return [...new Set(all)];
}
