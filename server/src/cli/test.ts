import { filesUnder, Project, projectOf, Workspace } from '../engine';
import { atRevision } from '../features/diff/revision';
import { casesOf, planOf, planText, resultsOf, runTrials, trialsOf } from '../features/trigger';
import type { CatalogOptions, SkillCases, Trial } from '../features/trigger';
import { Files } from '../files/files';
import type { Location } from '../files/source-file';
import { nodeDisk } from '../host/node-disk';
import { sentences, t } from '../i18n';
import { groupBy } from '../lists';
import { isUnder, targetsOf } from './places';
import { EXIT, print, UsageError, warn } from './terminal';
import { TEST_FORMATS } from './test-formats';
import { respondentOf, type RunnerFlags } from './test-runner';
import {
  harnessNamed,
  openWorkspace,
  requireSoundConfig,
  rootsFor,
  type HarnessFlags,
} from './workspace';

export interface TestFlags extends RunnerFlags, Omit<HarnessFlags, 'harness'> {
  readonly harness?: string;
  readonly runs?: number;
  readonly concurrency?: number;
  readonly since?: string;
  readonly dryRun?: boolean;
  readonly format?: keyof typeof TEST_FORMATS;
  readonly json?: boolean;
}

/** As a shell reports a command that Ctrl-C ended. */
const INTERRUPTED = 130;

export async function test(typed: readonly string[], flags: TestFlags): Promise<number> {
  const { via, since, runs, concurrency, home } = flags;
  const id = via ?? flags.harness;
  if (flags.harness && harnessNamed(flags.harness).id !== harnessNamed(id ?? '').id) {
    throw new UsageError(t('--via and --harness name different harnesses.'));
  }
  const files = new Files(nodeDisk);
  const targets = targetsOf(files, typed);
  const workspace = openWorkspace(
    { ...flags, harness: id ? [id] : undefined },
    rootsFor(files, targets),
    files,
  );
  const skills = casesUnder(workspace, targets);
  const { runner, cache, notice, note, prepare } = respondentOf(workspace, flags);
  for (const project of new Set(skills.map((each) => each.project))) requireSoundConfig(project);
  const [harness] = skills[0]?.project.harnesses ?? [];
  if (!harness) {
    throw new UsageError(
      t("No skill here has cases. Put them in `evals/eval_queries.json` in the skill's folder."),
    );
  }

  const trials = prepare(trialsOf(skills, { harness, home }));
  const earlier = since === undefined ? [] : prepare(trialsAt(since, skills, { harness, home }));
  const all = [...trials, ...earlier];
  const options = { runner, cache, runs, concurrency };
  const plan = planOf(all, options);
  warn(plan.requests > 0 ? sentences(notice, planText(plan)) : t('No request is needed.'));
  if (flags.dryRun) return EXIT.fine;

  const stop = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => stop.abort());
  const verdicts = await runTrials(all, {
    ...options,
    signal: stop.signal,
    onProgress: showProgress,
  });
  const results = resultsOf(skills, trials, verdicts, verdicts.slice(trials.length));
  const format = TEST_FORMATS[flags.json ? 'json' : (flags.format ?? 'text')];
  print(format({ files, harness, model: flags.model, via, since, note, results }));
  if (stop.signal.aborted) return INTERRUPTED;
  return results.every(({ status }) => status === 'passed') ? EXIT.fine : EXIT.faults;
}

/** A path picks the skills under it with all their cases, or else the cases under it. */
function casesUnder(workspace: Workspace, targets: readonly string[]): SkillCases[] {
  const roots = targets.map((target) => projectOf(workspace, target).root);
  return [...filesUnder(workspace, [...targets, ...roots], { home: false })].flatMap(
    ([path, project]) => {
      const all = casesOf(project, path);
      const isPicked = ({ at }: { at?: Location }): boolean =>
        isUnder(targets, path) || (!!at && isUnder(targets, at.path));
      const [cases, faults] = [all.cases.filter(isPicked), all.faults.filter(isPicked)];
      return cases.length + faults.length > 0 ? { ...all, cases, faults } : [];
    },
  );
}

/** Today's cases, against the instructions and skills of the revision. */
function trialsAt(ref: string, skills: readonly SkillCases[], options: CatalogOptions): Trial[] {
  const byPath = groupBy(skills, ({ project }) => project.key).flatMap((group) => {
    const [{ project: now }] = group;
    return atRevision(now, ref, (disk) => {
      const workspace = new Workspace(new Files(disk), now.workspace.settings);
      const project = new Project(workspace, now.root, now.added);
      return trialsOf(
        group.map((each) => ({ ...each, project })),
        options,
      );
    });
  });
  return skills.flatMap(({ path }) => byPath.filter((trial) => trial.path === path));
}

/** A terminal gets one line that changes, and a log a line for each quarter. */
function showProgress(done: number, total: number): void {
  const line = t('{0} of {1} runs are done.', done, total);
  const quarterOf = (count: number): number => Math.floor((4 * count) / total);
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${done < total ? line : ''}`);
  else if (quarterOf(done) > quarterOf(done - 1)) warn(line);
}
