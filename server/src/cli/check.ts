import {
  filesUnder,
  otherToolOf,
  projectOf,
  recordOf,
  skillLeadingTo,
  unmodelledKindIn,
  type Project,
  type Workspace,
} from '../engine';
import { everyFinding } from '../features/check/findings';
import { refusedSetUpsOf } from '../features/check/set-up';
import { sharedFindingsOf } from '../features/check/sharing';
import { uncheckedInWords, uncheckedOf } from '../features/check/unchecked';
import { findingsSince } from '../features/diff/since';
import { Files } from '../files/files';
import { nodeDisk } from '../host/node-disk';
import { msg, t } from '../i18n';
import { distinctBy } from '../lists';
import { SEVERITIES, type Severity } from '../model/cause';
import type { Finding, Unchecked } from '../model/finding';
import { withoutAccepted, writeBaseline } from './accepting';
import { refuse } from './command';
import { ruleNamed } from './explain';
import { fixAll } from './fix';
import { FORMATS, type FormatName } from './formats';
import { absolute, fromHere, isUnder, targetsOf } from './places';
import { isFixable, summaryOf, type Results, type Summary } from './results';
import { EXIT, print, UsageError, warn } from './terminal';
import { watch } from './watch';
import {
  openWorkspace,
  requireSoundConfig,
  rootsFor,
  tellReleases,
  type HarnessFlags,
} from './workspace';

export interface CheckFlags extends HarnessFlags {
  readonly format?: FormatName;
  readonly json?: boolean;
  readonly fix?: boolean;
  readonly watch?: boolean;
  readonly home: boolean;
  readonly maxWarnings?: number;
  readonly rule?: readonly string[];
  /** The least that is shown. */
  readonly severity?: Severity;
  readonly baseline?: string;
  readonly writeBaseline?: string;
  readonly since?: string;
}

const CONFLICTS = [
  ['watch', '--watch', 'fix', '--fix'],
  ['watch', '--watch', 'writeBaseline', '--write-baseline'],
  ['since', '--since', 'watch', '--watch'],
  ['since', '--since', 'writeBaseline', '--write-baseline'],
] as const;

export async function check(typed: readonly string[], flags: CheckFlags): Promise<number> {
  for (const [key, flag, otherKey, other] of CONFLICTS) {
    if (flags[key] !== undefined && flags[otherKey] !== undefined)
      refuse(t("error: option '{0}' cannot be used with option '{1}'", flag, other));
  }
  const files = new Files(nodeDisk);
  const targets = targetsOf(files, typed);
  const roots = rootsFor(files, targets);
  const workspace = openWorkspace(flags, roots, files);
  const rules = rulesOf(flags);
  if (flags.watch) {
    // A wrong config is a finding like any other here: the next save may correct it.
    watch(workspace.settings, (live) => {
      const watched = openWorkspace(flags, roots, live);
      const present = (): string[] => targets.filter((target) => live.exists(target));
      return () => {
        const checked = filesToCheck(watched, present(), flags);
        return [...formatted(resultsOf(watched, targets, checked, flags), flags)].join('');
      };
    });
    return EXIT.fine;
  }
  for (const project of projectsOf(workspace, targets)) {
    requireSoundSetUp(project);
    tellReleases(project);
  }
  if (!flags.fix) return report(workspace, targets, flags);
  await fixAll(() => {
    const fresh = openWorkspace(flags, roots);
    const checked = new Map(
      [...filesUnder(fresh, targets, flags)].filter(([path]) => isUnder(targets, path)),
    );
    const findings = sinceIfAsked(flags, projectsOf(fresh, targets), checked).filter(
      (finding) => isOfRules(finding, rules) && isShown(finding, flags),
    );
    return { checked, findings };
  });
  return report(openWorkspace(flags, roots), targets, flags);
}

/** A harness that cannot start as it was asked to would make every file look fine. */
function requireSoundSetUp(project: Project): void {
  requireSoundConfig(project);
  const [refused] = refusedSetUpsOf(project);
  if (refused) throw new UsageError(String(refused.reason));
}

function projectsOf(workspace: Workspace, targets: readonly string[]): Project[] {
  const projects = targets.map((target) => projectOf(workspace, target));
  return distinctBy(projects, ({ key }) => key);
}

function rulesOf({ rule }: CheckFlags): string[] | undefined {
  return rule?.map((id) => ruleNamed(id).id);
}

function isOfRules({ rule }: Finding, rules: readonly string[] | undefined): boolean {
  return rules?.includes(rule) ?? true;
}

function isShown({ severity }: Finding, { severity: least = 'info' }: CheckFlags): boolean {
  return SEVERITIES.indexOf(severity) <= SEVERITIES.indexOf(least);
}

function isShared({ json, format, writeBaseline }: CheckFlags): boolean {
  return writeBaseline !== undefined || (!json && (format === 'sarif' || format === 'github'));
}

function sinceIfAsked(
  { since }: CheckFlags,
  owners: readonly Project[],
  checked: ReadonlyMap<string, Project>,
): readonly Finding[] {
  return since === undefined
    ? everyFinding(checked)
    : findingsSince(since, owners, checked, everyFinding);
}

function findingsIn(
  owners: readonly Project[],
  checked: ReadonlyMap<string, Project>,
  flags: CheckFlags,
): readonly Finding[] {
  if (!isShared(flags)) return sinceIfAsked(flags, owners, checked);
  const { findings, leftOut } = sharedFindingsOf(checked);
  if (leftOut > 0)
    warn(
      t(
        '{0} findings were left out of what is shared, because of your home. Plain `preamble check` leaves nothing out.',
        leftOut,
      ),
    );
  if (flags.since === undefined) return findings;
  return findingsSince(flags.since, owners, checked, (each) => sharedFindingsOf(each).findings);
}

/** What is shared names no file of a home. Those are named on stderr. */
function uncheckedIn(
  checked: ReadonlyMap<string, Project>,
  targets: ReadonlyMap<string, Project>,
  flags: CheckFlags,
): Unchecked[] {
  const all = uncheckedOf(checked, targets);
  if (!isShared(flags)) return all;
  const roots = [...targets.values()].flatMap(({ root, files }) => [root, files.identity(root)]);
  const isOwn = ({ path }: Unchecked): boolean => path === undefined || isUnder(roots, path);
  const others = all.filter((each) => !isOwn(each));
  if (others.length > 0) warn(uncheckedInWords(others, fromHere));
  return all.filter(isOwn);
}

function resultsOf(
  workspace: Workspace,
  targets: readonly string[],
  checked: ReadonlyMap<string, Project>,
  flags: CheckFlags,
): Results & { readonly counted: Summary } {
  const projects = projectsOf(workspace, targets);
  const [first = projectOf(workspace, absolute('.'))] = projects;
  const all = findingsIn(projects, checked, flags);
  const unaccepted = withoutAccepted(first, flags.baseline, targets, checked, all);
  const rules = rulesOf(flags);
  const asked = unaccepted.findings.filter((finding) => isOfRules(finding, rules));
  const findings = asked.filter((finding) => isShown(finding, flags));
  const notModelled = projects
    .flatMap(({ inventory }) => inventory.others)
    .filter((path) => isUnder(targets, path))
    .map((path) => ({ path, tool: otherToolOf(path)?.title ?? '' }));
  const judges = new Map(targets.map((target) => [target, projectOf(workspace, target)]));
  return {
    files: workspace.files,
    findings,
    summary: summaryOf(checked.size, findings),
    // `--severity` hides findings, and must not let a run pass.
    counted: summaryOf(checked.size, asked),
    notModelled,
    // An entry that accepts an earlier finding is still needed.
    baseline:
      unaccepted.baseline && flags.since !== undefined
        ? { ...unaccepted.baseline, removable: [] }
        : unaccepted.baseline,
    since: flags.since,
    unchecked: [
      ...unread(workspace, targets),
      ...uncheckedIn(checked, judges, flags),
      ...unaccepted.unchecked,
    ],
    isFiltered: !!rules || flags.severity === 'info',
  };
}

function formatted(results: Results, { json, format = 'pretty' }: CheckFlags): Iterable<string> {
  const output = FORMATS[json ? 'json' : format](results);
  return typeof output === 'string' ? [output] : output;
}

function report(workspace: Workspace, targets: readonly string[], flags: CheckFlags): number {
  const checked = filesToCheck(workspace, targets, flags);
  if (flags.writeBaseline !== undefined) {
    writeBaseline(
      projectOf(workspace, targets[0] ?? absolute('.')),
      flags.writeBaseline,
      { targets, rules: rulesOf(flags) },
      findingsIn(projectsOf(workspace, targets), checked, flags),
    );
    return EXIT.fine;
  }
  const results = resultsOf(workspace, targets, checked, flags);
  for (const piece of formatted(results, flags)) print(piece);

  if (
    flags.fix &&
    results.findings.some((each) => isFixable(each) && !isUnder(targets, each.at.path))
  ) {
    warn(t("--fix changes files in a harness's home only when their path is given."));
  }
  const { errors, warnings } = results.counted;
  const { maxWarnings = Infinity } = flags;
  if (warnings > maxWarnings)
    warn(t('Too many warnings: {0}, with {1} allowed.', warnings, maxWarnings));
  // A project inside the one that was asked for may have a wrong config of its own.
  if ([...new Set(checked.values())].some(({ config }) => config.causes.length > 0))
    return EXIT.usage;
  return errors > 0 || warnings > maxWarnings ? EXIT.faults : EXIT.fine;
}

function filesToCheck(
  workspace: Workspace,
  targets: readonly string[],
  { home }: CheckFlags,
): Map<string, Project> {
  const checked = filesUnder(workspace, targets, { home });
  for (const { path, reason } of unread(workspace, targets)) {
    checked.delete(path);
    warn(t('{0} was not checked. {1}', fromHere(path), reason));
  }
  return checked;
}

/** The files that were named, and that nothing reads. */
function unread(workspace: Workspace, targets: readonly string[]): Required<Unchecked>[] {
  return targets.flatMap((path) => {
    const project = projectOf(workspace, path);
    if (workspace.files.isFolder(path) || recordOf(project, path).form) return [];
    if (skillLeadingTo(project, path)) return [];
    const reason = unmodelledKindIn(project, path)
      ? msg('Files of its kind are not modelled.')
      : msg('No harness that applies reads it.');
    return { path, reason };
  });
}
