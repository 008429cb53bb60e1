// Which release of a harness a project is judged by.
import { sentences, t } from '../../i18n';
import type { Assembler } from '../../model/harness';
import { compareVersions, isFrom, oldestFirst, type Release, type Sign } from '../../model/release';

/** The nearest one at or below the version, or else the oldest. */
export function releaseAt({ title, releases }: Assembler, version: string): Release {
  const all = oldestFirst(releases);
  const below = all.findLast((each) => compareVersions(each.version, version) <= 0);
  const release = below ?? all[0] ?? releases[0];
  if (compareVersions(release.version, version) === 0) return release;
  const note = below
    ? t(
        '{0} {1} is judged as {2}, the nearest modelled release below it.',
        title,
        version,
        release.version,
      )
    : t('{0} {1} is judged as {2}, the oldest modelled release.', title, version, release.version);
  return { ...release, note };
}

/**
 * The newest that fits all signs. What is new proves an upgrade, so where signs conflict it wins,
 * and what is old is stale. What is only old proves nothing.
 */
export function releaseBy(assembler: Assembler, signs: readonly Sign[]): Release {
  const all = oldestFirst(assembler.releases);
  const ranges = signs.map(({ what, version, from, before }) => {
    const own = version && releaseAt(assembler, version).version;
    const next = own ? all.find((each) => compareVersions(each.version, own) > 0) : undefined;
    return { what, from: own ?? from, before: next?.version ?? before };
  });
  const [floor] = ranges
    .flatMap(({ what, from }) => (from ? { what, from } : []))
    .sort((a, b) => compareVersions(b.from, a.from));
  if (!floor) return assembler.releases[0];
  const [ceiling] = ranges
    .flatMap(({ what, before }) =>
      before && compareVersions(before, floor.from) > 0 ? { what, before } : [],
    )
    .sort((a, b) => compareVersions(a.before, b.before));
  const release = all.findLast((each) => !ceiling || !isFrom(each, ceiling.before));
  if (!release || release === assembler.releases[0]) return assembler.releases[0];
  const note = sentences(
    t('{0} {1} is assumed, because of {2}.', assembler.title, release.version, floor.what),
    ceiling && ceiling.what !== floor.what && t('No later one fits {0}.', ceiling.what),
    t('Set `releases` in preamble.yaml if you run another.'),
  );
  return { ...release, note };
}
