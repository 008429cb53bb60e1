// Findings that a team has accepted. One is known by its file, its rule and the text that it marks.
import type { Project } from '../../engine/project';
import * as paths from '../../files/paths';
import { perFile } from '../../files/source-file';
import { excerpt } from '../../i18n';
import { groupBy } from '../../lists';
import type { Finding } from '../../model/finding';
import { RULES } from '../../rules';
import { itemsOf, scalarOf, stringOf, valueAt } from '../../syntax/data';
import { parseJson } from '../../syntax/json';
import { findingsOf, type Tier } from './findings';

const VERSION = 1;

export interface Accepted {
  /** From the project's root. */
  readonly path: string;
  readonly rule: string;
  readonly text: string;
  readonly count: number;
}

/** By `keyOf`. */
export type Baseline = ReadonlyMap<string, Accepted>;

function keyOf({ path, rule, text }: Omit<Accepted, 'count'>): string {
  return `${path}\n${rule}\n${text}`;
}

function entryOf(project: Project, { at, rule }: Finding): Accepted {
  // What is about a whole file stands on its first line, whatever that is.
  const isPlaced = at.start > 0 && !RULES.find(({ id }) => id === rule)?.marksNoText;
  const marked = isPlaced ? project.files.tryRead(at.path)?.text.slice(at.start, at.end) : '';
  return {
    path: project.display(at.path),
    rule,
    text: excerpt((marked ?? '').replace(/\s+/g, ' ').trim()),
    count: 1,
  };
}

/** Nothing if the file is no baseline. */
export const readBaseline = perFile(({ text }): Baseline | undefined => {
  const { root, faults } = parseJson(text);
  if (faults.length > 0 || scalarOf(valueAt(root, 'version')) !== VERSION) return undefined;
  const entries = itemsOf(valueAt(root, 'findings')).map((node): Accepted => {
    const [path = '', rule = '', marked = ''] = ['path', 'rule', 'text'].map((key) =>
      stringOf(valueAt(node, key)),
    );
    return { path, rule, text: marked, count: Number(scalarOf(valueAt(node, 'count')) ?? 1) };
  });
  return new Map(entries.map((entry) => [keyOf(entry), entry]));
});

export function baselineText(project: Project, findings: readonly Finding[]): string {
  const entries = groupBy(
    findings.map((finding) => entryOf(project, finding)),
    keyOf,
  )
    .map((same) => ({ ...same[0], count: same.length }))
    .sort((a, b) => paths.compareCodeUnits(keyOf(a), keyOf(b)));
  return `${JSON.stringify({ version: VERSION, findings: entries }, undefined, 2)}\n`;
}

/** The findings that are new, and what the baseline accepts beyond them. */
export function against(
  project: Project,
  baseline: Baseline,
  findings: readonly Finding[],
): { fresh: Finding[]; unused(): Accepted[] } {
  const used = new Map<string, number>();
  const fresh = findings.filter((finding) => {
    const key = keyOf(entryOf(project, finding));
    used.set(key, (used.get(key) ?? 0) + 1);
    return (used.get(key) ?? 0) > (baseline.get(key)?.count ?? 0);
  });
  const unused = (): Accepted[] =>
    [...baseline]
      .map(([key, entry]) => ({ ...entry, count: entry.count - (used.get(key) ?? 0) }))
      .filter(({ count }) => count > 0);
  return { fresh, unused };
}

export function baselinePathOf({ root, config }: Project): string | undefined {
  return config.baseline && paths.resolve(root, config.baseline);
}

/** `findingsOf`, without those that the config's baseline accepts. */
export function newFindingsOf(project: Project, path: string, tier?: Tier): readonly Finding[] {
  const place = baselinePathOf(project);
  if (!place) return findingsOf(project, path, tier);
  return project.files.memo(newFindingsOf, `${project.key}\n${tier}\n${path}`, () => {
    const file = project.files.tryRead(place);
    return against(
      project,
      (file && readBaseline(file)) ?? new Map(),
      findingsOf(project, path, tier),
    ).fresh;
  });
}
