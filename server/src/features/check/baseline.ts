// Findings that a team has accepted. One is known by its file, its rule and the text that it marks.
import { isExternal, Project, readConfig } from '../../engine';
import * as paths from '../../files/paths';
import { query } from '../../files/query';
import { expandPath } from '../../files/search';
import { excerpt, Message, msg } from '../../i18n';
import { groupBy, sum } from '../../lists';
import { SEVERITIES } from '../../model/cause';
import type { Finding, Unchecked } from '../../model/finding';
import { RULES } from '../../rules';
import { configInvalid } from '../../rules/config/invalid';
import { keyOf, readBaseline, type Accepted, type Baseline } from './baseline-file';
import { findingsOf, ownError, type RuleScope } from './findings';

export type { Accepted };

/** A baseline's file, and the project from whose root it gives its paths. */
export interface BaselinePlace {
  readonly path: string;
  readonly owner: Project;
}

export function entryOf(
  project: Project,
  { at, rule, severity, size, isExternal }: Finding,
): Accepted {
  // What is about a whole file stands on its first line, whatever that is.
  const isPlaced = at.start > 0 && !isExternal && !RULES.find(({ id }) => id === rule)?.marksNoText;
  const marked = isPlaced ? project.files.tryRead(at.path)?.text.slice(at.start, at.end) : '';
  return {
    path: project.display(at.path),
    rule,
    text: excerpt((marked ?? '').replace(/\s+/g, ' ').trim()),
    count: 1,
    severity,
    size,
  };
}

export function pathOfEntry({ root, machine }: Project, entry: Accepted): string {
  return expandPath(entry.path, root, machine.home);
}

/** Until the severity rises, or the loss grows by more than a tenth. */
function covers(accepted: Accepted, now: Accepted): boolean {
  return rankOf(accepted) <= rankOf(now) && (now.size ?? 0) * 10 <= sizeOf(accepted) * 11;
}

/** Lower is worse. An entry without a severity covers any. */
function rankOf({ severity }: Accepted): number {
  return severity ? SEVERITIES.indexOf(severity) : -1;
}

function sizeOf({ size = Number.MAX_SAFE_INTEGER }: Accepted): number {
  return size;
}

function worstFirst(a: Accepted, b: Accepted): number {
  return rankOf(a) - rankOf(b) || sizeOf(b) - sizeOf(a);
}

/** The findings that the baseline accepts, and for how many more each of its entries has room. */
export function against(
  owner: Project,
  { byKey }: Baseline,
  findings: readonly Finding[],
): { accepted: Finding[]; spare(entry: Accepted): number } {
  const accepted: Finding[] = [];
  const left = new Map<Accepted, number>();
  const spare = (entry: Accepted): number => left.get(entry) ?? entry.count;
  const all = findings.map((finding) => {
    // A new entry holds no text of an external file, and one of version 1 does.
    const quoted = entryOf(owner, { ...finding, isExternal: false });
    const isBare = !byKey.has(keyOf(quoted)) && isExternal(owner, finding.at.path);
    return { finding, now: isBare ? { ...quoted, text: '' } : quoted };
  });
  for (const same of groupBy(all, ({ now }) => keyOf(now))) {
    const entries = (byKey.get(keyOf(same[0].now)) ?? []).toSorted(worstFirst);
    let worse = 0;
    // Each takes the least entry that covers it, so that the larger ones stay for those that need them.
    for (const { finding, now } of same.sort((a, b) => worstFirst(a.now, b.now))) {
      const entry = entries.findLast((each) => spare(each) > 0 && covers(each, now));
      if (entry) {
        left.set(entry, spare(entry) - 1);
        accepted.push(finding);
      } else worse++;
    }
    // A loss that has outgrown its entry is not gone.
    for (const entry of entries) {
      const outgrown = Math.min(worse, spare(entry));
      left.set(entry, spare(entry) - outgrown);
      worse -= outgrown;
    }
  }
  return { accepted, spare };
}

/** Those that its config names, and the configs of the projects around it. Innermost first. */
export function baselinesOf(project: Project): BaselinePlace[] {
  return paths.ancestors(project.root).flatMap((root) => {
    const { baseline } = readConfig(project.files, root);
    if (!baseline) return [];
    return { path: paths.resolve(root, baseline), owner: new Project(project.workspace, root) };
  });
}

export function unusableBaseline(shown: string, cause: Message): Message {
  return msg('The baseline {0} cannot be used. {1}', shown, cause);
}

export function uncheckedIn(path: string, { entries }: Baseline): Unchecked[] {
  const old = sum(entries.map(({ severity, count }) => (severity ? 0 : count)));
  const reason = msg(
    'The baseline holds no severity or size for {0} findings, so those were not compared. Write it again with --write-baseline.',
    old,
  );
  return old > 0 ? [{ path, reason }] : [];
}

/** `findingsOf`, without those that a baseline accepts. A config is told if its own is unusable. */
export const newFindingsOf = query(
  (project: Project, path: string, scope?: RuleScope): readonly Finding[] => {
    const { files, config } = project;
    const findings = findingsOf(project, path, scope);
    const accepted = new Set(
      baselinesOf(project).flatMap(({ path: file, owner }) => {
        const baseline = readBaseline(files, file);
        return baseline instanceof Message ? [] : against(owner, baseline, findings).accepted;
      }),
    );
    const faults = path === config.path && scope !== 'project' ? baselineFaultOf(project) : [];
    return [...faults, ...findings.filter((finding) => !accepted.has(finding))];
  },
);

function baselineFaultOf({ files, root, config }: Project): Finding[] {
  const at = config.valuesAt.baseline;
  if (!config.baseline || !at) return [];
  const cause = readBaseline(files, paths.resolve(root, config.baseline));
  if (!(cause instanceof Message)) return [];
  const message = String(unusableBaseline(excerpt(config.baseline), cause));
  return [ownError(configInvalid.id, at, message)];
}
