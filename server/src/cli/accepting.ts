// `check` with a baseline.
import { Project, ROOT_MARKERS } from '../engine';
import {
  against,
  baselinesOf,
  pathOfEntry,
  uncheckedIn,
  unusableBaseline,
  type BaselinePlace,
} from '../features/check/baseline';
import { rewrittenEntries, totalOf } from '../features/check/baseline-edits';
import { baselineText, readBaseline } from '../features/check/baseline-file';
import * as paths from '../files/paths';
import { findRoot } from '../files/search';
import { Message, sentences, t } from '../i18n';
import { distinctBy } from '../lists';
import type { Finding, Unchecked } from '../model/finding';
import { ownFileAt, writeOwnFile } from './own-file';
import { absolute, fromHere, isUnder } from './places';
import type { Results } from './results';
import { UsageError, warn } from './terminal';

export function writeBaseline(
  project: Project,
  typed: string,
  scope: { targets: readonly string[]; rules?: readonly string[] },
  findings: readonly Finding[],
): void {
  const { path, owner } = placeNamed(project, typed);
  const present = ownFileAt(owner.files, typed);
  const before = present?.text.trim() ? readBaseline(owner.files, path) : undefined;
  if (before instanceof Message) {
    throw new UsageError(
      sentences(t('{0} is not a baseline, and was left as it is.', typed), before),
    );
  }
  const entries = rewrittenEntries(owner, before, scope, findings);
  writeOwnFile(typed, present, baselineText(entries));
  warn(t('{0} now accepts {1}.', typed, t('{0} findings', totalOf(entries))));
}

/** By the baseline that is named, or else by the configs'. Only an entry under `targets` can be removable. */
export function withoutAccepted(
  first: Project,
  typed: string | undefined,
  targets: readonly string[],
  checked: ReadonlyMap<string, Project>,
  findings: readonly Finding[],
): Pick<Results, 'findings' | 'baseline'> & { unchecked: Unchecked[] } {
  const projects = distinctBy([first, ...checked.values()], ({ root }) => root);
  const places =
    typed === undefined
      ? distinctBy(projects.flatMap(baselinesOf), ({ owner }) => owner.root)
      : [placeNamed(first, typed)];
  if (places.length === 0) return { findings, unchecked: [] };
  const results = places.map(({ path, owner }) => {
    const baseline = readBaseline(first.files, path);
    if (baseline instanceof Message)
      throw new UsageError(String(unusableBaseline(fromHere(path), baseline)));
    // Version 1 gave the paths of a named file from the project of the first target.
    const base =
      typed !== undefined && baseline.version === 1 && owner.config.baseline === undefined
        ? first
        : owner;
    const { accepted, spare } = against(base, baseline, findings);
    const removable = baseline.entries
      .map((entry) => ({ ...entry, count: spare(entry) }))
      .filter((entry) => entry.count > 0 && isUnder(targets, pathOfEntry(base, entry)));
    return { accepted, removable, unchecked: uncheckedIn(path, baseline) };
  });
  const accepted = new Set(results.flatMap((each) => each.accepted));
  return {
    findings: findings.filter((finding) => !accepted.has(finding)),
    baseline: { accepted: accepted.size, removable: results.flatMap((each) => each.removable) },
    unchecked: results.flatMap((each) => each.unchecked),
  };
}

/** A file keeps its owner when only a project nested in that one is checked. */
function placeNamed(project: Project, typed: string): BaselinePlace {
  const { workspace, files } = project;
  const path = absolute(typed);
  const around = findRoot(files, paths.dirname(path), ROOT_MARKERS);
  const isAround = around !== undefined && paths.isWithin(around, project.root);
  return (
    baselinesOf(project).find((each) => files.identity(each.path) === files.identity(path)) ?? {
      path,
      owner: isAround ? new Project(workspace, around) : project,
    }
  );
}
