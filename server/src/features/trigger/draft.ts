// Cases that a model proposes, for the author to review. It is sent no more than a run sends.
import { fileOf } from '../../files/source-file';
import { t } from '../../i18n';
import { distinctBy } from '../../lists';
import type { Part } from '../../model/assembly';
import type { ChatModel } from '../../model/chat';
import { caseDocument, USUAL_CASE_FILE } from '../../syntax/trigger-cases';
import type { TriggerCase } from './cases';
import type { ListedSkill } from './catalog';

const MOST_OTHERS = 40;
const SYSTEM = [
  "You write test cases for an agent's skill. The agent sees only each skill's name and description, and loads one when a user's request needs it.",
  'Write five requests that should load the skill, and five that should not. Word them as users do: concrete, varied, in the language of the description, and without repeating it or naming the skill.',
  'Those that should not load it must be close: they share its words or its field, but need something else, such as one of the other skills.',
  'Answer with only a JSON list of objects, each with a string "query" and a boolean "should_trigger".',
].join('\n');

function lineOf({ name, skill }: Part): string {
  return `- ${name}: ${skill?.description?.text ?? ''}`;
}

/** None that the skill has already. It rejects with a message that is fit to show. */
export async function draftCases(
  { entry, entries }: ListedSkill,
  present: readonly TriggerCase[],
  model: ChatModel,
  signal: AbortSignal,
): Promise<TriggerCase[]> {
  const others = entries.filter((each) => each !== entry).slice(0, MOST_OTHERS);
  const text = [
    `The skill:\n${lineOf(entry)}`,
    others.length > 0 && `Other skills:\n${others.map(lineOf).join('\n')}`,
    present.length > 0 &&
      `Cases that it has already:\n${present.map(({ query }) => `- ${query}`).join('\n')}`,
  ]
    .filter(Boolean)
    .join('\n\n');
  const reply = await model.ask(
    { system: SYSTEM, messages: [{ role: 'user', text }], tools: [] },
    signal,
  );
  // Models put a fence or a sentence around the list.
  const list = /\[\s*\{[^]*\}\s*\]/.exec(reply.text)?.[0] ?? '';
  const known = new Set(present.map(({ query }) => query));
  const cases = caseDocument(fileOf(USUAL_CASE_FILE, list)).cases.flatMap(
    ({ query, shouldTrigger }) =>
      shouldTrigger === undefined || known.has(query) ? [] : { query, shouldTrigger },
  );
  if (cases.length === 0) throw new Error(t("The model's answer held no new case."));
  return distinctBy(cases, ({ query }) => query);
}
