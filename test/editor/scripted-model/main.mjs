// A model for `vscode.lm` that goes by a word in the request, and logs what it is sent beside the home.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import * as vscode from 'vscode';

const SKILLS = { water: 'tides', moor: 'berths' };
const DRAFT = [
  { query: 'Is the water rising now?', should_trigger: true },
  { query: 'Write a poem on the sea.', should_trigger: false },
];

function replyTo(messages, tools) {
  const text = (value) => new vscode.LanguageModelTextPart(value);
  const call = (name, input) =>
    new vscode.LanguageModelToolCallPart(`c${messages.length}`, name, input);
  if (tools.length === 0)
    return text(`Here they are:\n\`\`\`json\n${JSON.stringify(DRAFT)}\n\`\`\``);
  const parts = messages.flatMap(({ content }) => content);
  const asked = parts.filter(({ value }) => typeof value === 'string').map(({ value }) => value);
  const query = asked.find((each) => !each.includes('\n')) ?? '';
  const calls = parts.filter(({ name }) => name).length;
  if (query.includes('quota')) throw vscode.LanguageModelError.Blocked('The quota is used up.');
  const skill =
    /`(\w+)`/.exec(query)?.[1] ?? SKILLS[Object.keys(SKILLS).find((word) => query.includes(word))];
  if (!skill || calls > 1) return text('Done.');
  // It looks around first, as real models do.
  return calls === 0 ? call('read_file', { path: 'README.md' }) : call('skill', { name: skill });
}

export function activate() {
  const model = {
    family: 'scripted',
    version: '1',
    maxOutputTokens: 1000,
    capabilities: { toolCalling: true },
  };
  vscode.lm.registerLanguageModelChatProvider('scripted', {
    provideLanguageModelChatInformation: () => [
      { ...model, id: 'unusable', name: 'Unusable Model', maxInputTokens: 0 },
      { ...model, id: 'small', name: 'Scripted Model', maxInputTokens: 100_000 },
    ],
    async provideLanguageModelChatResponse(_, messages, { tools = [] }, progress) {
      const sent = JSON.stringify({ messages: messages.map(({ content }) => content), tools });
      fs.appendFileSync(path.join(os.homedir(), '..', 'requests.jsonl'), `${sent}\n`);
      progress.report(replyTo(messages, tools));
    },
    provideTokenCount: async () => 1,
  });
}
