// A file of requests that should, or should not, load a skill. No standard fixes its shape, so this
// reads the shapes that are in use.
import { perFile, type Range, type SourceFile } from '../files/source-file';
import { msg, type Message } from '../i18n';
import { fieldsOf, itemsOf, scalarOf, stringOf } from './data';
import type { DataNode, Field, ListNode } from './data';
import { parseJson } from './json';

/** It has `shouldTrigger`, `expectedSkill` or both. */
export interface WrittenCase extends Range {
  readonly query: string;
  readonly shouldTrigger?: boolean;
  /** The skill that should be loaded, or `null` for none. */
  readonly expectedSkill?: string | null;
}

export interface CaseFault extends Range {
  readonly message: Message;
}

/** Both lists are empty for a JSON file about something else. */
export interface CaseDocument {
  readonly cases: readonly WrittenCase[];
  readonly faults: readonly CaseFault[];
}

export const USUAL_CASE_FILE = 'eval_queries.json';

const QUERY_KEYS = ['query', 'prompt', 'input', 'question', 'request', 'text'];
const LABEL_KEY = /^(?:should_?trigger|expect(?:ed)?_trigger|trigger|expected|expect)$/i;
const OPPOSITE_KEY = /^should_?not_?trigger$/i;
const SKILL_KEY = /^expected_?skill$/i;
const YES = /^(?:true|yes|trigger|should[_ -]trigger)$/i;
const NO = /^(?:false|no|not|none|skip|(?:no|not|should[_ -]not)[_ -]trigger)$/i;
/** The keys of lists whose requests all have one label. */
const POSITIVE_LIST = /^(?:should_?(?:trigger|fire|activate)|positives?)(?:_(?:cases|queries))?$/i;
const NEGATIVE_LIST =
  /should_?not_?(?:trigger|fire|activate)|^(?:negatives?|near_neighbou?rs?|near_miss(?:es)?)(?:_(?:cases|queries))?$/i;
/** Runners save their scores beside the cases, and repeat each case there. */
const SCORES = /results|history/i;
const SIGN_OF_CASES = /"(?:should_?(?:not_?)?trigger|expected_?skill)"/i;

export function isCaseFileName(name: string): boolean {
  return /^(?:eval_queries|.*trigger.*)\.json$/i.test(name);
}

export const caseDocument = perFile((file): CaseDocument => {
  const { root, faults } = parseJson(file.text);
  if (faults.length > 0) return { cases: [], faults: isMeantAsCases(file) ? faults : [] };
  const read = listsIn(root).flatMap(({ list, label }) => {
    const items = list.items.map((item) => caseOf(item, label));
    return label !== undefined || items.some(isCase) || list.items.some(hasLabelKey) ? items : [];
  });
  if (read.length > 0 || !root) {
    return { cases: read.filter(isCase), faults: read.filter((each) => 'message' in each) };
  }
  const isBlank = root.kind === 'list' && root.items.length === 0;
  const isOther = isBlank || fieldsOf(root).some(({ name }) => SCORES.test(name));
  if (isOther || !isMeantAsCases(file)) return { cases: [], faults: [] };
  const message = msg('It is not a list of cases, each with `query` and `should_trigger`.');
  return { cases: [], faults: [{ message, start: root.start, end: root.start + 1 }] };
});

function isMeantAsCases({ path, text }: SourceFile): boolean {
  return path.toLowerCase().endsWith(USUAL_CASE_FILE) || SIGN_OF_CASES.test(text);
}

function isCase(read: WrittenCase | CaseFault): read is WrittenCase {
  return 'query' in read;
}

function hasLabelKey(item: DataNode): boolean {
  return fieldsOf(item).some(({ name }) => SIGN_OF_CASES.test(`"${name}"`));
}

/** The lists in any wrapping objects, each with the label that its key gives. */
function listsIn(node: DataNode | undefined, key = ''): { list: ListNode; label?: boolean }[] {
  if (SCORES.test(key)) return [];
  if (node?.kind !== 'list')
    return fieldsOf(node).flatMap(({ name, value }) => listsIn(value, name));
  const label = NEGATIVE_LIST.test(key) ? false : POSITIVE_LIST.test(key) || undefined;
  return itemsOf(node).length > 0 ? [{ list: node, label }] : [];
}

function caseOf(item: DataNode, listLabel?: boolean): WrittenCase | CaseFault {
  const fault = ({ start, end }: Range, message: Message): CaseFault => ({ start, end, message });
  const fields = fieldsOf(item);
  const named = (key: RegExp): Field[] => fields.filter(({ name }) => key.test(name));
  const [text = item] = QUERY_KEYS.flatMap((key) => fields.filter(({ name }) => name === key)).map(
    ({ value }) => value,
  );
  const query = stringOf(text);
  if (!query?.trim()) return fault(text, msg('This case has no text in `query`.'));

  const wrong = named(/^should_?trigger$/i).find(({ value }) => labelOf(value) === undefined);
  if (wrong) return fault(wrong.value, msg('`{0}` must be `true` or `false`.', wrong.name));
  const [opposite] = named(OPPOSITE_KEY).map(({ value }) => labelOf(value));
  const shouldTrigger = [
    ...named(LABEL_KEY).map(({ value }) => labelOf(value)),
    opposite === undefined ? listLabel : !opposite,
  ].find((label) => label !== undefined);
  const skill = scalarOf(named(SKILL_KEY)[0]?.value);
  const expectedSkill = skill === null || typeof skill === 'string' ? skill : undefined;
  if (shouldTrigger === undefined && expectedSkill === undefined) {
    return fault(text, msg('This case has no `should_trigger`.'));
  }
  return { query, shouldTrigger, expectedSkill, start: item.start, end: item.end };
}

function labelOf(node: DataNode): boolean | undefined {
  const word = String(scalarOf(node));
  return YES.test(word) || (NO.test(word) ? false : undefined);
}
