import { namesakesOf, recordOf, type Project } from '../../engine';
import type { Location } from '../../files/source-file';
import { listOfSome, t } from '../../i18n';
import { groupBy } from '../../lists';
import { isEntry, type Part } from '../../model/assembly';
import type { Link } from '../../model/cause';
import type { Fate } from '../../model/run';

/** One end of an override, with the other ends as its targets. */
export interface Override {
  readonly at: Location;
  readonly direction: 'loses' | 'wins';
  readonly title: string;
  readonly targets: Link[];
}

interface End extends Omit<Override, 'title'> {
  /** Each target's label, once for each harness in which it holds. */
  readonly mentions: { label: string; harness?: string }[];
}

const MOST_NAMED = 3;

export function overridesOf(project: Project, path: string): Override[] {
  const { files } = project;
  const isHere = (at: Location): boolean => files.identity(at.path) === files.identity(path);
  const record = recordOf(project, path);
  const namesakes = namesakesOf(project, path).flatMap(
    (other) => recordOf(project, other).allFates,
  );
  const ends = new Map<string, End>();
  const add = (
    direction: Override['direction'],
    at: Location,
    target: Link,
    { part, harness }: Fate,
  ): void => {
    const key = `${direction} ${at.start}`;
    const end = ends.get(key) ?? { at: { ...at, path }, direction, targets: [], mentions: [] };
    // Harnesses rank whole files in their own ways, but a section belongs to just one.
    const isFile = part.kind === 'file' || isEntry(part);
    end.mentions.push({ label: target.label, harness: isFile ? harness.title : undefined });
    const isKnown = end.targets.some(
      (known) => known.at.path === target.at.path && known.at.start === target.at.start,
    );
    if (!isKnown) end.targets.push(target);
    ends.set(key, end);
  };
  for (const fate of record.allFates) {
    const { part, isInlined } = fate;
    if (!isInlined && isOverride(part)) add('loses', part.source, part.overriddenBy, fate);
  }
  for (const fate of [...record.defeated, ...namesakes]) {
    const { part } = fate;
    if (!isOverride(part) || !isHere(part.overriddenBy.at)) continue;
    const place = project.display(part.source.path);
    const isNamed = part.kind === 'section' || part.kind === 'tool';
    const label = !isNamed
      ? place
      : isHere(part.source)
        ? part.name
        : t('{0} in {1}', part.name, place);
    add('wins', part.overriddenBy.at, { at: part.source, label }, fate);
  }
  return [...ends.values()]
    .map(({ mentions, ...end }) => ({ ...end, title: titleOf(end.direction, mentions) }))
    .sort((a, b) => a.at.start - b.at.start);
}

function isOverride(part: Part): part is Part & { source: Location; overriddenBy: Link } {
  return part.status === 'overridden' && !!part.source && !!part.overriddenBy;
}

function titleOf(direction: End['direction'], mentions: End['mentions']): string {
  const labels = groupBy(mentions, ({ label }) => label).map((same) => {
    const [{ label }] = same;
    const harnesses = [...new Set(same.flatMap(({ harness }) => harness ?? []))];
    return harnesses.length > 0 ? t('{0} ({1})', label, harnesses.join(t(', '))) : label;
  });
  const names = listOfSome(labels.slice(0, MOST_NAMED), labels.length);
  return direction === 'loses' ? t('Overridden by {0}', names) : t('Overrides {0}', names);
}
