// node agent.mjs openai|openai-responses|anthropic MODEL "A question" [auditor|planner]
// The SDKs take their key and address from the environment.
import Anthropic from '@anthropic-ai/sdk';
import process from 'node:process';
import { URL } from 'node:url';
import OpenAI from 'openai';
import { loadPrompt } from 'vscode-preamble/prompt';

const prompt = await loadPrompt(new URL('../harbour.system.md', import.meta.url), { strict: true });
const [api, model, message, scope] = process.argv.slice(2);
const variables = { api, notes: ['The east pier is closed.', 'Buoy 4 is unlit.'] };
const body = prompt.request(api, { scope, variables, model, message });

const ask = {
  anthropic: async () => (await new Anthropic().messages.create(body)).content[0].text,
  openai: async () => (await new OpenAI().chat.completions.create(body)).choices[0].message.content,
  'openai-responses': async () => (await new OpenAI().responses.create(body)).output_text,
};
process.stdout.write(`${await ask[api]()}\n`);
