import { listOf, t } from '../i18n';
import { groupBy } from '../lists';
import { KINDS, type Kind } from './kinds';

/** How Preamble knows what a release does: from its real requests, its source, or its docs. */
export type Evidence = 'recorded' | 'source' | 'docs';

export interface Release {
  readonly version: string;
  /** A kind of file that the harness reads and that has no entry here is not modelled. */
  readonly evidence: Readonly<Partial<Record<Kind, Evidence>>>;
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

/** What the model of a release rests on, in words. Kinds are named only where they differ. */
export function provenanceOf(title: string, { version, evidence }: Release): string {
  const groups = groupBy(Object.entries(evidence) as [Kind, Evidence][], ([, how]) => how);
  const claims = groups.flatMap((same) =>
    same.slice(0, 1).map(([, how]) => {
      const kinds = listOf(same.map(([kind]) => KINDS[kind].plural().toLowerCase()));
      return groups.length > 1 ? t('{0} {1}', kinds, inWords(how)) : inWords(how);
    }),
  );
  return t('{0} {1}: {2}', title, version, claims.join(t('; ')));
}
