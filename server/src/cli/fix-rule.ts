// `fix RULE`: the fixes of one rule, safe or not, as a patch for a person to review.
import { filesUnder, type Project } from '../engine';
import { findingsOf } from '../features/check/findings';
import { candidatesOf, overlap } from '../features/check/fixes';
import { Files, sameJson } from '../files/files';
import * as paths from '../files/paths';
import { nodeDisk } from '../host/node-disk';
import { listOf, t } from '../i18n';
import type { Fix, TextEdit } from '../model/cause';
import type { Finding } from '../model/finding';
import { ruleNamed } from './explain';
import { fixedText, refusalFor, writeFixed, type Changes } from './fixed-file';
import { printPatch, textPatch } from './patch';
import { fromHere, isUnder, placeOf, targetsOf } from './places';
import { EXIT, warn } from './terminal';
import { openWorkspace, requireSoundConfig, rootsFor, type HarnessFlags } from './workspace';

/** By real path, since neither `patch` nor git follows a link. */
type Plan = Map<string, Changes>;

export async function fixRule(
  id: string,
  typed: readonly string[],
  flags: HarnessFlags & { write?: boolean },
): Promise<number> {
  const rule = ruleNamed(id).id;
  const files = new Files(nodeDisk);
  const targets = targetsOf(files, typed);
  const checked = filesUnder(openWorkspace(flags, rootsFor(files, targets), files), targets, {
    home: false,
  });
  for (const project of new Set(checked.values())) requireSoundConfig(project);

  const plan: Plan = new Map();
  const refused = new Set<string>();
  const refuse = (path: string, reason: string): void => {
    if (!refused.has(path)) warn(t('{0} was not fixed. {1}', fromHere(path), reason));
    refused.add(path);
  };
  for (const [path, project] of checked) {
    for (const finding of findingsOf(project, path).filter((each) => each.rule === rule)) {
      const leave = (reason: string): void => warn(`${placeOf(files, finding.at)}: ${reason}`);
      const candidates = candidatesOf(finding);
      const [fix] = candidates;
      if (!fix || candidates.length > 1) {
        const titles = listOf(candidates.map(({ title }) => `“${title}”`));
        leave(
          fix
            ? t('Not changed, since only you can choose between {0}.', titles)
            : t('Not changed, since it has no fix that a patch can hold.'),
        );
        continue;
      }
      const refusals = pathsOf(finding, fix).flatMap((each) => {
        const reason = outOfReach(project, targets, each) ?? refusalFor(project, each);
        return reason ? { each, reason } : [];
      });
      for (const { each, reason } of refusals) refuse(each, reason);
      if (refusals.length === 0 && !add(files, plan, finding, fix))
        leave(t('Not changed, since another fix changes this text. Run this again afterwards.'));
    }
  }

  const base = folderOver([...plan.keys()]);
  let done = 0;
  for (const [path, changes] of plan) {
    const file = files.tryRead(path);
    const name = paths.relativePosix(base, path);
    printPatch(textPatch(name, file?.bytes().toString(), fixedText(file, changes)));
    const refusal = flags.write ? await writeFixed(path, file, changes) : undefined;
    if (refusal) refuse(path, refusal);
    else done++;
  }
  if (base !== process.cwd()) warn(t('The paths in the patch start at {0}.', base));
  const count = t('{0} files', done);
  warn(
    flags.write
      ? t('Changed {0}.', count)
      : done > 0
        ? t('This would change {0}. Add --write to apply it.', count)
        : t('Nothing was changed.'),
  );
  return flags.write && refused.size > 0 ? EXIT.faults : EXIT.fine;
}

function pathsOf({ at }: Finding, { edits, removeBom }: Fix): string[] {
  return [...new Set([...edits.map(({ path }) => path), ...(removeBom ? [at.path] : [])])];
}

/** A fix may change another file of the project, but one in a home only if that was asked for. */
function outOfReach(project: Project, targets: string[], path: string): string | undefined {
  if (project.owns(path) || isUnder(targets, path)) return undefined;
  return t('It is outside the project. To fix it, give its path too.');
}

/** All of the fix, or none if it overlaps an earlier one. Two findings may share an edit. */
function add(files: Files, plan: Plan, finding: Finding, fix: Fix): boolean {
  const planned = (path: string): readonly TextEdit[] => plan.get(path)?.edits ?? [];
  const edits = fix.edits
    .map(({ path, start, end, text }) => ({ path: files.realPath(path), start, end, text }))
    .filter(
      (edit) =>
        !planned(edit.path).some((each) => each.start === edit.start && sameJson(each, edit)),
    );
  if (edits.some((edit) => overlap([edit], planned(edit.path)))) return false;
  for (const path of new Set(pathsOf(finding, fix).map((each) => files.realPath(each)))) {
    const removeBom = !!fix.removeBom && path === files.realPath(finding.at.path);
    plan.set(path, {
      edits: [...planned(path), ...edits.filter((edit) => edit.path === path)],
      removeBom: removeBom || !!plan.get(path)?.removeBom,
    });
  }
  return true;
}

/** The working folder, unless a file lies outside it: no path in a patch may hold `..`. */
function folderOver(changed: readonly string[]): string {
  const holdsAll = (folder: string): boolean =>
    changed.every((path) => paths.isWithin(folder, path));
  return paths.ancestors(process.cwd()).find(holdsAll) ?? process.cwd();
}
