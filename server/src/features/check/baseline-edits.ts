// Edits that make a baseline accept findings.
import { CONFIG_NAME, filesUnder, isExternal, type Project } from '../../engine';
import * as paths from '../../files/paths';
import { Message, msg } from '../../i18n';
import { sum } from '../../lists';
import type { TextEdit } from '../../model/cause';
import type { Finding } from '../../model/finding';
import { editableConfig, withKey } from '../../rules/shared/config-edits';
import { addingToList } from '../shared/json-list';
import {
  baselinesOf,
  entryOf,
  pathOfEntry,
  unusableBaseline,
  type BaselinePlace,
} from './baseline';
import { baselineText, inOrder, readBaseline, type Accepted, type Baseline } from './baseline-file';
import { sharedFindingsOf } from './sharing';

const DEFAULT_NAME = 'preamble-baseline.json';

export interface Acceptance {
  /** The baseline's file. */
  readonly path: string;
  readonly edits: readonly TextEdit[];
  /** How many findings it accepts after the edits. */
  readonly total: number;
  /** Findings that it does not hold, since they depend on the user's home. */
  readonly leftOut?: number;
}

/** The baseline that is to be edited, and the edit that names it in the config if none does yet. */
interface Target extends BaselinePlace {
  readonly present?: Baseline;
  readonly naming: readonly TextEdit[];
}

/** Rewrites the entries of these rules under these targets, and keeps the rest but for those of a home. */
export function rewrittenEntries(
  owner: Project,
  before: Baseline | undefined,
  { targets, rules }: { targets: readonly string[]; rules?: readonly string[] },
  findings: readonly Finding[],
): Accepted[] {
  const isUnder = (path: string): boolean => targets.some((each) => paths.isWithin(each, path));
  const isWhole = isUnder(owner.root);
  const isRewritten = (entry: Accepted): boolean =>
    (rules?.includes(entry.rule) ?? true) && (isWhole || isUnder(pathOfEntry(owner, entry)));
  return [
    ...(before?.entries ?? []).filter(
      (entry) => !isRewritten(entry) && !entry.path.startsWith('~/'),
    ),
    ...findings.map((finding) => entryOf(owner, finding)).filter(isRewritten),
  ];
}

/** What `check --no-home --write-baseline` makes of a folder. */
export function acceptingAll(project: Project, folder: string): Acceptance | Message {
  const target = targetOf(project);
  if (target instanceof Message) return target;
  const { path, owner, present } = target;
  const { findings, leftOut } = shareable(filesUnder(project.workspace, [folder], { home: false }));
  const entries = rewrittenEntries(owner, present, { targets: [folder] }, findings);
  if (!present && entries.length === 0)
    return leftOut > 0 ? ofTheHome(leftOut) : msg('There is no finding to accept.');
  return { path, edits: wholeEdits(target, entries), total: totalOf(entries), leftOut };
}

export function acceptingOne(
  project: Project,
  { rule, at }: Pick<Finding, 'rule' | 'at'>,
): Acceptance | Message {
  const target = targetOf(project);
  if (target instanceof Message) return target;
  const { path, owner, present, naming } = target;
  const finding = shareable(new Map([[at.path, project]])).findings.find(
    (each) => each.rule === rule && each.at.start === at.start,
  );
  if (!finding) return ofTheHome(1);
  const entry = entryOf(owner, finding);
  const edits = present ? [...naming, insertion(present, entry)] : wholeEdits(target, [entry]);
  return { path, edits, total: totalOf(present?.entries ?? []) + 1 };
}

/** Others read a baseline, so it holds nothing of the home, and no text of an external file. */
function shareable(checked: ReadonlyMap<string, Project>): ReturnType<typeof sharedFindingsOf> {
  const { findings, leftOut } = sharedFindingsOf(checked);
  const marked = findings.map((finding) => {
    const project = checked.get(finding.at.path);
    return { ...finding, isExternal: !project || isExternal(project, finding.at.path) };
  });
  return { findings: marked, leftOut };
}

export function ofTheHome(count: number): Message {
  return msg(
    '{0} findings are due to your home folder. A baseline is shared, and holds none of those.',
    count,
  );
}

/** The innermost baseline that a config names, or else where a new one would go. */
export function baselineFor(project: Project): BaselinePlace & { isNamed: boolean } {
  const [named] = baselinesOf(project);
  const usual = { path: paths.child(project.root, DEFAULT_NAME), owner: project };
  return { ...(named ?? usual), isNamed: !!named };
}

function targetOf(project: Project): Target | Message {
  const { files, root, config } = project;
  const { path, owner, isNamed } = baselineFor(project);
  const configFile = editableConfig(files, paths.child(root, CONFIG_NAME));
  if (config.causes.length > 0) return msg('Correct the config and run this again.');
  if (!isNamed && !configFile)
    return msg('Name a file under `baseline` in {0}, and run this again.', CONFIG_NAME);
  const naming =
    isNamed || !configFile ? [] : [withKey(configFile.file, `baseline: ${DEFAULT_NAME}`)];
  // A config can name any file, and a link can lead anywhere.
  const outside = [path, ...naming.map((edit) => edit.path)].find(
    (each) => !paths.isWithin(files.identity(owner.root), files.identity(each)),
  );
  if (outside)
    return msg('{0} lies outside the project, so it is not written.', owner.display(outside));
  const file = files.read(path);
  if (file.fault ? file.fault === 'missing' : !file.text.trim()) return { path, owner, naming };
  const present = readBaseline(files, path);
  return present instanceof Message
    ? unusableBaseline(owner.display(path), present)
    : { path, owner, naming, present };
}

function wholeEdits({ path, owner, naming }: Target, entries: readonly Accepted[]): TextEdit[] {
  const file = owner.files.tryRead(path);
  const text = baselineText(entries).replaceAll('\n', file?.eol ?? '\n');
  return [{ path, start: 0, end: file?.text.length ?? 0, text }, ...naming];
}

/** Where a rewrite would put the entry. */
function insertion({ file, entries, nodes, list }: Baseline, entry: Accepted): TextEdit {
  const next = entries.find((each) => inOrder(entry, each) < 0);
  return addingToList(file, list, [entry], next && nodes.get(next));
}

export function totalOf(entries: readonly Accepted[]): number {
  return sum(entries.map(({ count }) => count));
}
