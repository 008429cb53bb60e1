import {
  CONFIG_NAME,
  isIgnoredByConfig,
  isRendering,
  lookupsOf,
  recordOf,
  settingsFor,
  skillLeadingTo,
  type Project,
} from '../../engine';
import { Files } from '../../files/files';
import { LIMITS } from '../../files/limits';
import * as paths from '../../files/paths';
import { query } from '../../files/query';
import type { Location } from '../../files/source-file';
import { textLinkTarget } from '../../files/text-link';
import { msg, type Message } from '../../i18n';
import type { Fix, Severity } from '../../model/cause';
import type { Finding, Report, Unchecked } from '../../model/finding';
import { RULES } from '../../rules';
import { fileLinkAsText } from '../../rules/file/link-as-text';
import type { Rule, RuleContext } from '../../rules/rule';
import { movesOfLargest } from '../extract';
import { disabledBy } from './disable-comments';
import { withNotes, type Draft } from './notes';
import { withheld } from './privacy';
import { configCausesOf } from './set-up';
import { triedFixes } from './tried-fixes';

/** `file` costs the same however many skills there are; `project` is the rest. */
export type RuleScope = 'file' | 'project';

export interface FileResult {
  /** In source order. */
  readonly findings: readonly Finding[];
  readonly unchecked: readonly Unchecked[];
}

/** The same array comes back until something that it depends on changes. */
export function findingsOf(project: Project, path: string, scope?: RuleScope): readonly Finding[] {
  return checkFile(project, path, scope).findings;
}

export function everyFinding(checked: ReadonlyMap<string, Project>): Finding[] {
  return [...checked].flatMap(([path, project]) => findingsOf(project, path));
}

export const checkFile = query((project: Project, path: string, scope?: RuleScope): FileResult => {
  if (isIgnoredByConfig(project.files, project.root, path)) return { findings: [], unchecked: [] };
  const rules = scope
    ? RULES.filter((rule) => (scope === 'project') === (rule.readsProject ?? false))
    : RULES;
  try {
    return check(project, path, rules);
  } catch (error) {
    // What every rule rests on has failed, which one of the scopes is enough to say.
    const message = msg('Preamble failed to check this file: {0}', String(error));
    const finding = ownError('file/limit', { path, start: 0, end: 0 }, String(message));
    return { findings: scope === 'project' ? [] : [finding], unchecked: [] };
  }
});

function check(project: Project, path: string, rules: readonly Rule[]): FileResult {
  const { rules: levels, limits } = settingsFor(
    project.config,
    paths.relativePosix(project.root, path),
  );
  const unchecked = new Map<string, Unchecked>();
  const skip = (reason: Message): unknown => unchecked.set(reason.key, { path, reason });
  const bundledIn = rules.some(({ checksBundled }) => checksBundled)
    ? skillLeadingTo(project, path)
    : undefined;
  const context = contextOf(project, path, { limits, skip, bundledIn });
  const isUnread = !context.form && !project.inventory.unwalked.includes(path);
  const findings: Draft[] = [];
  const isLink = !!context.form && !!textLinkTarget(project.files, path);
  for (const rule of isLink ? rules.filter((each) => each === fileLinkAsText) : rules) {
    const level = levels[rule.id] ?? (rule.isOffByDefault ? 'off' : undefined);
    const applies = isUnread === (rule.isOffer ?? false) || (!!bundledIn && rule.checksBundled);
    if (level === 'off' || !applies) continue;
    try {
      const reports = rule.check(context).slice(0, LIMITS.findingsPerRule);
      if (reports.length === LIMITS.findingsPerRule) {
        skip(msg('`{0}` stops after {1} findings in one file.', rule.id, LIMITS.findingsPerRule));
      }
      findings.push(...reports.map((report) => toFinding(context, rule, report, level)));
    } catch (error) {
      // One rule that trips Preamble up must not hide the others' findings.
      const message = msg(
        'The rule `{0}` failed on this file, which may hide a finding: {1}',
        rule.id,
        String(error),
      );
      findings.push(ownError('file/limit', { path, start: 0, end: 0 }, message));
    }
  }
  const shown = findings
    .filter(({ rule, at }) => !context.file || !disabledBy(context.file)(rule, at.start))
    .sort((a, b) => a.at.start - b.at.start);
  return {
    findings: withNotes(context, shown).map((each) => withheld(project, each)),
    unchecked: [...unchecked.values()],
  };
}

/** A harness may have come to the file through a link. The finding is for the path that was asked. */
function toFinding(context: RuleContext, rule: Rule, full: Report, level?: Severity): Draft {
  const { files, path, losses } = context;
  const { at, severity, related = [], fixes = [], suggest = () => [], ...report } = full;
  const own = losses.every(({ cause }) => cause.at.path === path)
    ? fixes
    : fixes.map((fix) => asAsked(files, path, fix));
  return {
    ...report,
    rule: rule.id,
    isOffer: rule.isOffer,
    severity: level ?? severity,
    related,
    at: { ...at, path },
    ...triedFixes(context, { fixes: own, suggest }),
  };
}

function asAsked(files: Files, path: string, { edits, ...fix }: Fix): Fix {
  const isIt = (other: string): boolean => files.identity(other) === files.identity(path);
  return { ...fix, edits: edits.map((edit) => (isIt(edit.path) ? { ...edit, path } : edit)) };
}

function contextOf(
  project: Project,
  path: string,
  own: Pick<RuleContext, 'limits' | 'skip' | 'bundledIn'>,
): RuleContext {
  const { files, root, config } = project;
  const { form, code, fates, losses, misplacements, readers } = recordOf(project, path);
  return {
    path,
    file: files.tryRead(path),
    form,
    isPublished: code === 'published',
    files,
    root,
    home: project.machine.home,
    ...own,
    harnesses: project.harnesses,
    inUse: project.harnessesInUse,
    areNamed: project.uses.some(({ evidence }) => evidence === 'named'),
    fates: own.bundledIn ? recordOf(project, own.bundledIn).fates : fates,
    losses: [...losses, ...misplacements],
    readers,
    renderers: readers.filter(isRendering),
    earlierText: project.workspace.settings.earlierText?.(path),
    sectionMoves: () => movesOfLargest(project, path),
    configPath: paths.child(root, CONFIG_NAME),
    configCauses: path === config.path ? configCausesOf(project) : [],
    ...lookupsOf(project, path),
  };
}

/** An error that no rule's check gives. */
export function ownError<M>(
  rule: string,
  at: Location,
  message: M,
): Omit<Finding, 'message'> & { message: M } {
  const nothing = { harnesses: [], related: [], fixes: [], suggest: () => [] };
  return { rule, severity: 'error', message, at, ...nothing };
}
