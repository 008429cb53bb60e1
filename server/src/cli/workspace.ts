import {
  isInstructionName,
  Project,
  PROJECT_FOLDERS,
  projectAt,
  withholdingIn,
  Workspace,
} from '../engine';
import { Files } from '../files/files';
import * as paths from '../files/paths';
import { harnessById, HARNESSES } from '../harnesses';
import { thisMachine } from '../host/machine';
import { nodeDisk } from '../host/node-disk';
import { sentences, t, useWithholding } from '../i18n';
import type { Harness } from '../model/harness';
import { isVersion } from '../model/release';
import { meantBy } from '../syntax/meant';
import { placeOf, workingFolder } from './places';
import { UsageError, warn } from './terminal';

/** The flags that pick harnesses and their set-up. */
export interface HarnessFlags {
  readonly harness?: readonly string[];
  readonly profile?: string;
  readonly preset?: string;
  /** The one harness that `render` asks, which need not apply to the project. */
  readonly rendered?: string;
  readonly release?: readonly string[];
  readonly install?: readonly string[];
  readonly home?: boolean;
}

/**
 * Where git gives no root, the working folder is one, unless it merely lies above what is asked
 * for: from `/`, checking one folder must not walk the disk.
 */
export function rootsFor(files: Files, targets: readonly string[]): string[] {
  const cwd = process.cwd();
  if (targets.includes(cwd) || !targets.some((target) => paths.isWithin(cwd, target))) return [cwd];
  const isProject = files
    .list(cwd)
    .some(({ name }) => name === '.git' || PROJECT_FOLDERS.has(name) || isInstructionName(name));
  return isProject && cwd !== thisMachine().home ? [cwd] : [];
}

export function harnessNamed(id: string): Harness {
  const harness = harnessById(id.toLowerCase());
  if (harness) return harness;
  const ids = HARNESSES.map((each) => each.id);
  const meant = meantBy(id, ids);
  const advice = meant ? t('Did you mean `{0}`?', meant) : t('Use one of: {0}.', ids.join(', '));
  throw new UsageError(sentences(t('Unknown harness `{0}`.', id), advice));
}

/** `folders` are roots wherever git gives none. From here on, no message quotes external text. */
export function openWorkspace(
  { harness, rendered, profile, preset, release = [], install = [], home }: HarnessFlags,
  folders: readonly string[],
  files = new Files(nodeDisk),
): Workspace {
  const options = { profile, preset };
  for (const [name, value] of Object.entries(options)) {
    const allowed = HARNESSES.flatMap((each) => each.options?.[name] ?? []);
    const takesAny = [...(harness ?? []), rendered ?? ''].some(
      (id) => harnessById(id)?.options?.[name]?.length === 0,
    );
    if (value === undefined || takesAny || allowed.length === 0 || allowed.includes(value))
      continue;
    const advice = t('Use one of: {0}.', allowed.join(', '));
    throw new UsageError(`--${name}: ${sentences(t('Unknown value `{0}`.', value), advice)}`);
  }
  const harnesses = harness?.length ? harness.map((id) => harnessNamed(id).id) : undefined;
  const releases = Object.fromEntries(release.map(releaseNamed));
  const installs = install.map((folder) => workingFolder(files, folder));
  const workspace = new Workspace(files, {
    machine: thisMachine(),
    folders,
    harnesses,
    options,
    releases,
    installs,
    leavesOutHome: home === false,
  });
  useWithholding(withholdingIn(workspace));
  return workspace;
}

function releaseNamed(typed: string): [id: string, version: string] {
  const [, id = '', version = ''] = /^([^@]+)@(.*)$/.exec(typed) ?? [];
  if (isVersion(version)) return [harnessNamed(id).id, version];
  throw new UsageError(t('--release takes ID@VERSION, such as `dsh@0.2.0`, not `{0}`.', typed));
}

/** Says which releases these harnesses are judged by, where that was not the user's own word. */
export function tellReleases(project: Project, harnesses = project.harnesses): void {
  for (const harness of harnesses) {
    const { note } = project.session(harness).release;
    if (note) warn(note);
  }
}

/** A wrong config would give wrong answers, so commands stop at it. */
export function requireSoundConfig({ config, files }: Project): void {
  if (config.causes.length === 0) return;
  for (const { at, reason, advice } of config.causes) {
    warn(`${placeOf(files, at)}: ${sentences(reason, advice)}`);
  }
  throw new UsageError(t('Correct the config and run this again.'));
}

/** The project of `--cwd`, with a sound config. */
export function projectHere(flags: HarnessFlags & { cwd?: string }): {
  project: Project;
  cwd: string;
} {
  const files = new Files(nodeDisk);
  const cwd = workingFolder(files, flags.cwd);
  const workspace = openWorkspace(flags, [cwd], files);
  const project = projectAt(workspace, cwd);
  requireSoundConfig(project);
  return { project, cwd };
}
