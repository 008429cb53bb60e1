import type { Link } from '../assembly/cause';
import { partsOf, type Part } from '../assembly/model';
import type { Location } from '../files/source-file';
import { listOfSome, t } from '../i18n';
import type { Fate } from '../rules/rule';
import { baseAssemblyOf } from './assemble';
import { judges, recordOf } from './fates';
import type { Project } from './project';
import { catalogRunsOf } from './runs';

/** One end of an override, with the other ends as its targets. */
export interface Override {
  readonly at: Location;
  readonly direction: 'loses' | 'wins';
  readonly title: string;
  readonly targets: Link[];
}

const MOST_NAMED = 3;

export function overridesOf(project: Project, path: string): Override[] {
  const { files } = project;
  const isHere = (at: Location): boolean => files.identity(at.path) === files.identity(path);
  const record = recordOf(project, path);
  const rivals = rivalsOf(project, path).flatMap((rival) => recordOf(project, rival).fates);
  const ends = new Map<string, Omit<Override, 'title'>>();
  const add = (direction: Override['direction'], at: Location, target: Link): void => {
    const key = `${direction} ${at.start}`;
    const end = ends.get(key) ?? { at: { ...at, path }, direction, targets: [] };
    const isKnown = end.targets.some(
      (known) => known.at.path === target.at.path && known.at.start === target.at.start,
    );
    if (!isKnown) end.targets.push(target);
    ends.set(key, end);
  };
  for (const { part, isInlined } of record.fates) {
    if (!isInlined && isOverride(part)) add('loses', part.source, part.overriddenBy);
  }
  for (const { part } of [...record.defeated, ...rivals]) {
    if (!isOverride(part) || !isHere(part.overriddenBy.at)) continue;
    const place = project.display(part.source.path);
    const isNamed = part.kind === 'section' || part.kind === 'tool';
    const label = !isNamed
      ? place
      : isHere(part.source)
        ? part.name
        : t('{0} in {1}', part.name, place);
    add('wins', part.overriddenBy.at, { at: part.source, label });
  }
  return [...ends.values()]
    .map((end) => ({ ...end, title: titleOf(end) }))
    .sort((a, b) => a.at.start - b.at.start);
}

function isOverride(part: Part): part is Part & { source: Location; overriddenBy: Link } {
  return part.status === 'overridden' && !!part.source && !!part.overriddenBy;
}

function titleOf({ direction, targets }: Omit<Override, 'title'>): string {
  const labels = [...new Set(targets.map(({ label }) => label))];
  const names = listOfSome(labels.slice(0, MOST_NAMED), labels.length);
  return direction === 'loses' ? t('Overridden by {0}', names) : t('Overrides {0}', names);
}

function rivalsOf(project: Project, path: string): string[] {
  const rivals = catalogRunsOf(project)
    .filter((run) => judges(run, path))
    .flatMap(({ catalog }) => catalog.rivalsOf(path));
  return [...new Set(rivals)];
}

/** A skill's rivals for its name, and the files with a fault in an assembly that this one is in. */
export function neighboursOf(project: Project, path: string): string[] {
  const { fates, readers } = recordOf(project, path);
  const assemblies = new Set([
    ...fates.flatMap(({ assembly }: Fate) => assembly ?? []),
    ...readers.map(({ harness, session }) => baseAssemblyOf(harness, session)),
  ]);
  const found = new Set(rivalsOf(project, path));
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
