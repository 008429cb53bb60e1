// A run against a model, with Preamble in the harness's place. No tool does anything.
import { fieldAt } from '../../harnesses/kit/log-fields';
import { t } from '../../i18n';
import type { ChatMessage, ChatModel, ChatReply, ToolCall } from '../../model/chat';
import type { ListedSkill } from './catalog';
import { skillsLoadedBy } from './loads';
import { requestOf } from './request';
import { MOST_STEPS, type Runner } from './runner';

/** A model that has written this much is answering, and no longer choosing a skill. */
const LONG_ANSWER = 1000;
const LOADED = 'The skill is loaded, and adds no instructions here. Go on with the request.';
const NOTHING = 'That is not available here. Go on with the request without it.';

export function modelRunner(model: ChatModel): Runner {
  return {
    keyOf: (skill, query) => JSON.stringify([model.id, skill.name, requestOf(skill, query)]),
    async run(skill, query, signal) {
      const request = requestOf(skill, query);
      const messages: ChatMessage[] = [...request.messages];
      const loaded: string[] = [];
      for (let step = 0; step < MOST_STEPS && !loaded.includes(skill.name); step++) {
        const reply = await model.ask({ ...request, messages: [...messages] }, signal);
        if (reply.calls.length === 0) {
          requireAnswer(reply);
          break;
        }
        const results = reply.calls.map((call) => {
          const names = loadsOf(skill, call);
          loaded.push(...names);
          return { id: call.id, text: names.length > 0 ? LOADED : NOTHING };
        });
        messages.push({ role: 'assistant', ...reply }, { role: 'tool', results });
      }
      return loaded;
    },
  };
}

function requireAnswer({ text, isCut }: ChatReply): void {
  if (isCut && text.length < LONG_ANSWER) {
    throw new Error(t('The model ran out of tokens before it answered.'));
  }
  if (!text.trim()) throw new Error(t('The reply was empty.'));
}

function loadsOf(skill: ListedSkill, { name, input }: ToolCall): string[] {
  if (name !== skill.tool.name) return [];
  const value = fieldAt(input, skill.tool.parameter);
  if (typeof value === 'string') return skillsLoadedBy(skill, value);
  throw new Error(
    t('The model called `{0}` without a readable `{1}`.', name, skill.tool.parameter),
  );
}
