// The entries of a baseline that accept more than there is, and the edits that remove them.
import { projectOf, type Project } from '../../engine';
import { query } from '../../files/query';
import type { Location } from '../../files/source-file';
import { Message } from '../../i18n';
import { indexBy } from '../../lists';
import type { TextEdit } from '../../model/cause';
import { valueAt, type DataNode } from '../../syntax/data';
import { against, baselinesOf, pathOfEntry } from './baseline';
import { readBaseline, type Accepted, type Baseline } from './baseline-file';
import { checkFile } from './findings';
import { sharedFindingsOf } from './sharing';

export interface UnusedEntry {
  readonly baseline: Baseline;
  readonly entry: Accepted;
  readonly node: DataNode;
  readonly at: Location;
  /** How many of its findings are still there. */
  readonly needed: number;
}

/** None unless a config names the file as its baseline. */
export const unusedEntriesOf = query((project: Project, path: string): readonly UnusedEntry[] => {
  const { files, workspace } = project;
  const place = baselinesOf(project).find(
    (each) => files.identity(each.path) === files.identity(path),
  );
  const baseline = place && readBaseline(files, path);
  if (!baseline || baseline instanceof Message) return [];
  const { owner } = place;
  const named = indexBy(baseline.entries, (entry) => pathOfEntry(owner, entry));
  const checked = new Map(
    [...named.keys()]
      .filter((each) => files.exists(each) || files.isLink(each))
      .map((each) => [each, projectOf(workspace, each)]),
  );
  const results = [...checked].map(([each, judge]) => ({ each, ...checkFile(judge, each) }));
  // A finding that was not looked for, as in a shallow clone, is not gone.
  const unsure = new Set(
    results.flatMap(({ each, unchecked }) => (unchecked.length > 0 && named.get(each)) || []),
  );
  // CI has no home, and may need an entry that this machine does not.
  const spares = [
    results.flatMap(({ findings }) => findings),
    sharedFindingsOf(checked).findings,
  ].map((findings) => against(owner, baseline, findings).spare);
  return [...baseline.nodes].flatMap(([entry, node]) => {
    const spare = Math.min(...spares.map((spareOf) => spareOf(entry)));
    if (spare <= 0 || unsure.has(entry)) return [];
    return { baseline, entry, node, at: baseline.file.at(node), needed: entry.count - spare };
  });
});

/** Takes out these entries of one baseline, or lowers the count of one that is partly needed. */
export function removing(unused: readonly UnusedEntry[]): TextEdit[] {
  if (!unused[0]) return [];
  const { file, list } = unused[0].baseline;
  const cut = (start: number, end: number): TextEdit => ({ path: file.path, start, end, text: '' });
  const gone = new Set(unused.filter(({ needed }) => needed === 0).map(({ node }) => node));
  const { items } = list;
  const lastKept = items.findLast((item) => !gone.has(item));
  if (!lastKept) return [cut(list.start + 1, list.end - 1)];
  const last = items.at(-1) ?? lastKept;
  return [
    ...unused.flatMap(({ node, needed }) => {
      const count = needed > 0 && valueAt(node, 'count');
      return count ? { ...file.at(count), text: String(needed) } : [];
    }),
    ...items.flatMap((item, index) => {
      const next = item.start < lastKept.start && gone.has(item) && items[index + 1];
      return next ? cut(item.start, next.start) : [];
    }),
    ...(last === lastKept ? [] : [cut(lastKept.end, last.end)]),
  ];
}
