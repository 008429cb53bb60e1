import coerce from 'semver/functions/coerce';
import compare from 'semver/functions/compare';
import { cached } from '../cached';
import { listOf, t } from '../i18n';
import { groupBy } from '../lists';
import { KINDS, type Kind } from './kinds';

/** How Preamble knows what a release does: from its real requests, its source, or its docs. */
export type Evidence = 'recorded' | 'source' | 'docs';

export interface Release {
  readonly version: string;
  /** For source that is tied to no version: it stands for every version above this one. */
  readonly above?: string;
  /** A kind of file that the harness reads and that has no entry here is not modelled. */
  readonly evidence: Readonly<Partial<Record<Kind, Evidence>>>;
  /** For the one that a session gets: why, unless it is the usual one or the very one asked for. */
  readonly note?: string;
}

/** Something in the files or the home that only some releases have. */
export interface Sign {
  /** Completes "because of …". */
  readonly what: string;
  /** The first version that has it. */
  readonly from?: string;
  /** The first that no longer has it. */
  readonly before?: string;
  /** Instead of both: the version itself. */
  readonly version?: string;
}

export function isVersion(text: string): boolean {
  return /^v?\d[\w.+-]{0,63}$/i.test(text) && coerce(text) !== null;
}

export function compareVersions(a: string, b: string): number {
  const [left, right] = [a, b].map((each) => coerce(each, { includePrerelease: true }));
  return compare(left ?? '0.0.0', right ?? '0.0.0');
}

/** Every assembly asks the same few questions of its release. */
const answersOf = cached<Release, Record<string, boolean>>(() => ({}));

export function isFrom(release: Release, version: string): boolean {
  return (answersOf(release)[version] ??= compareVersions(release.version, version) >= 0);
}

export function oldestFirst(releases: readonly Release[]): Release[] {
  return releases.toSorted((a, b) => compareVersions(a.version, b.version));
}

/** Whether it was compared with the real program: for one kind of file, or else for any. */
export function isVerified({ evidence }: Release, kind?: Kind): boolean {
  const own = kind && evidence[kind];
  return own ? own === 'recorded' : Object.values(evidence).includes('recorded');
}

function inWords(evidence: Evidence): string {
  const words: Record<Evidence, string> = {
    recorded: t('checked against its real requests'),
    source: t('read from source, not verified'),
    docs: t('read in its docs, not verified'),
  };
  return words[evidence];
}

/** What an answer rests on, where that is less than the real program. */
export function caveatOf(release: Release, kind?: Kind): string | undefined {
  const evidence = (kind && release.evidence[kind]) ?? Object.values(release.evidence)[0];
  return evidence && !isVerified(release, kind) ? inWords(evidence) : undefined;
}

export function provenanceOf(title: string, release: Release): string {
  return t('{0} {1}: {2}', title, release.version, evidenceOf(release));
}

/** What the model of a release rests on, in words. Kinds are named only where they differ. */
export function evidenceOf({ evidence }: Release): string {
  const groups = groupBy(Object.entries(evidence) as [Kind, Evidence][], ([, how]) => how);
  const phrases = groups.map((same) => {
    const words = inWords(same[0][1]);
    const kinds = listOf(same.map(([kind]) => KINDS[kind].plural().toLowerCase()));
    return groups.length > 1 ? t('{0} {1}', kinds, words) : words;
  });
  return phrases.join(t('; '));
}
