// The edit that keeps requests as cases of a skill.
import { caseFilesOf, type Project } from '../../engine';
import * as paths from '../../files/paths';
import { msg, type Message } from '../../i18n';
import type { TextEdit } from '../../model/cause';
import { fieldsOf, scalarOf, valueAt, type DataNode, type ListNode } from '../../syntax/data';
import { parseJson } from '../../syntax/json';
import { caseDocument, USUAL_CASE_FILE } from '../../syntax/trigger-cases';
import { addingToList } from '../shared/json-list';
import type { TriggerCase } from './cases';

const NEW_FILES = [USUAL_CASE_FILE, 'trigger_cases.json'];

/** Other runners read the files too, so only a list of the usual shape is added to. */
export function addingCases(
  project: Project,
  skill: string,
  cases: readonly TriggerCase[],
): TextEdit | Message {
  const { files, root } = project;
  const values = cases.map(({ query, shouldTrigger }) => ({
    query,
    should_trigger: shouldTrigger,
  }));
  const folder = paths.dirname(skill);
  const isOwn = (path: string): boolean =>
    [root, folder].some((each) => paths.isWithin(files.identity(each), files.identity(path)));
  for (const file of caseFilesOf(project, skill).flatMap((path) => files.tryRead(path) ?? [])) {
    const { root: top, faults } = parseJson(file.text);
    const starts = new Set(caseDocument(file).cases.map(({ start }) => start));
    const isBlank = top?.kind === 'list' && top.items.length === 0;
    const list = isBlank ? top : listsIn(top).find((each) => isUsual(each, starts));
    if (list && faults.length === 0 && isOwn(file.path)) return addingToList(file, list, values);
  }
  const path = NEW_FILES.map((name) => paths.join(folder, 'evals', name)).find(
    (each) => !files.exists(each) && !files.isLink(each) && isOwn(each),
  );
  if (!path)
    return msg('No file of this skill holds a list of `query` and `should_trigger` to add to.');
  return { path, start: 0, end: 0, text: `${JSON.stringify(values, undefined, 2)}\n` };
}

function listsIn(node: DataNode | undefined): ListNode[] {
  return node?.kind === 'list' ? [node] : fieldsOf(node).flatMap(({ value }) => listsIn(value));
}

function isUsual({ items }: ListNode, caseStarts: ReadonlySet<number>): boolean {
  return items.some(
    (item) =>
      caseStarts.has(item.start) &&
      !!valueAt(item, 'query') &&
      typeof scalarOf(valueAt(item, 'should_trigger')) === 'boolean',
  );
}
