import { namesakesOf, recordOf, type Project } from '../../engine';
import type { Location } from '../../files/source-file';
import { listOfSome, t } from '../../i18n';
import { distinctBy, groupBy } from '../../lists';
import { isWholeFile, type Part } from '../../model/assembly';
import type { Link } from '../../model/cause';
import type { Fate } from '../../model/run';

/** One end of an override, with the other ends as its targets. */
export interface Override {
  readonly at: Location;
  readonly direction: 'loses' | 'wins';
  readonly title: string;
  readonly targets: Link[];
}

/** The same in one run, with one target. */
interface End extends Pick<Override, 'at' | 'direction'> {
  readonly target: Link;
  readonly fate: Fate;
}

const MOST_NAMED = 3;

export function overridesOf(project: Project, path: string): Override[] {
  const { files } = project;
  const isHere = (at: Location): boolean => files.identity(at.path) === files.identity(path);
  const record = recordOf(project, path);
  const namesakes = namesakesOf(project, path).flatMap(
    (other) => recordOf(project, other).allFates,
  );
  const losing = record.allFates.flatMap((fate): End[] => {
    const { part, isInlined } = fate;
    if (isInlined || !isOverride(part)) return [];
    return [{ direction: 'loses', at: part.source, target: part.overriddenBy, fate }];
  });
  const winning = [...record.defeated, ...namesakes].flatMap((fate): End[] => {
    const { part } = fate;
    if (!isOverride(part) || !isHere(part.overriddenBy.at)) return [];
    const place = project.display(part.source.path);
    const isNamed = part.kind === 'section' || part.kind === 'tool';
    const named = isHere(part.source) ? part.name : t('{0} in {1}', part.name, place);
    const target = { at: part.source, label: isNamed ? named : place };
    return [{ direction: 'wins', at: part.overriddenBy.at, target, fate }];
  });
  return groupBy([...losing, ...winning], ({ direction, at }) => `${direction} ${at.start}`)
    .map((same) => {
      const [{ at, direction }] = same;
      const all = same.map(({ target }) => target);
      const targets = distinctBy(all, (target) => `${target.at.start} ${target.at.path}`);
      return { at: { ...at, path }, direction, targets, title: titleOf(direction, same) };
    })
    .sort((a, b) => a.at.start - b.at.start);
}

function isOverride(part: Part): part is Part & { source: Location; overriddenBy: Link } {
  return part.status === 'overridden' && !!part.source && !!part.overriddenBy;
}

function titleOf(direction: End['direction'], ends: readonly End[]): string {
  const labels = groupBy(ends, ({ target }) => target.label).map((same) => {
    const { label } = same[0].target;
    // Harnesses rank whole files in their own ways, but a section belongs to just one.
    const ofFiles = same.filter(({ fate }) => isWholeFile(fate.part));
    const harnesses = [...new Set(ofFiles.map(({ fate }) => fate.harness.title))];
    return harnesses.length > 0 ? t('{0} ({1})', label, harnesses.join(t(', '))) : label;
  });
  const names = listOfSome(labels.slice(0, MOST_NAMED), labels.length);
  return direction === 'loses' ? t('Overridden by {0}', names) : t('Overrides {0}', names);
}
