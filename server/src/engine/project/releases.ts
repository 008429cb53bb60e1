// Which release of a harness a project is judged by.
import { sentences, t } from '../../i18n';
import type { Assembler } from '../../model/harness';
import {
  compareVersions,
  isFrom,
  isVerified,
  oldestFirst,
  type Release,
  type Sign,
} from '../../model/release';

/** The one that stands for the version, else the nearest at or below it, else the oldest. */
export function releaseAt({ title, releases }: Assembler, version: string): Release {
  const all = oldestFirst(releases);
  const below = all.findLast(({ version: own, above }) =>
    above ? compareVersions(above, version) < 0 : compareVersions(own, version) <= 0,
  );
  const release = below ?? all[0] ?? releases[0];
  if (compareVersions(release.version, version) === 0) return release;
  const facts = [title, version, release.version];
  let note = t('{0} {1} is judged as {2}, the oldest modelled release.', ...facts);
  if (below?.above)
    note = t('{0} {1} is judged as {2}, like every version above {3}.', ...facts, below.above);
  else if (below)
    note = t('{0} {1} is judged as {2}, the nearest modelled release below it.', ...facts);
  return { ...release, note };
}

/**
 * The usual release, unless a sign rules it out. What is new proves an upgrade, so where signs
 * conflict it wins, and what is old is stale. With only old signs, it is the newest that they fit.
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
  const [ceiling] = ranges
    .flatMap(({ what, before }) =>
      before && (!floor || compareVersions(before, floor.from) > 0) ? { what, before } : [],
    )
    .sort((a, b) => compareVersions(a.before, b.before));
  const fitting = all.filter(
    (each) => (!floor || isFrom(each, floor.from)) && !(ceiling && isFrom(each, ceiling.before)),
  );
  const [usual] = assembler.releases;
  const release = (floor && fitting.findLast((each) => isVerified(each))) ?? fitting.at(-1);
  const sign = floor ?? ceiling;
  if (!release || !sign || fitting.includes(usual)) return usual;
  const note = sentences(
    t('{0} {1} is assumed, because of {2}.', assembler.title, release.version, sign.what),
    ceiling && ceiling.what !== sign.what && t('No later one fits {0}.', ceiling.what),
    t('Set `releases` in preamble.yaml if you run another.'),
  );
  return { ...release, note };
}
