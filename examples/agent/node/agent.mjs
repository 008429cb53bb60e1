// node agent.mjs openai|anthropic MODEL "A question" [auditor|planner]
// The SDKs take their key and address from the environment.
import Anthropic from '@anthropic-ai/sdk';
import process from 'node:process';
import { URL } from 'node:url';
import OpenAI from 'openai';
import { loadPrompt } from 'vscode-preamble/prompt';

const prompt = await loadPrompt(new URL('../harbour.system.md', import.meta.url));
const [provider, model, message, scope] = process.argv.slice(2);
const variables = { notes: 'The east pier is closed.' };
const body = prompt.request(provider, { scope, variables, model, message });

const answer =
  provider === 'anthropic'
    ? (await new Anthropic().messages.create(body)).content[0].text
    : (await new OpenAI().chat.completions.create(body)).choices[0].message.content;
process.stdout.write(`${answer}\n`);
