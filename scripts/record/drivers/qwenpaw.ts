import { basename, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { DUMMY_KEY, PROMPT, type Driver } from '../driver';
import type { Workspace } from '../probe';
import { chatCompletions } from '../protocols';
import { typed } from '../steps';
import { lastBlock, textsOf } from './texts';

/** Runs take turns in a network namespace of their own, so no other program has this port. */
const PORT = '8088';
const POLL_MS = 300;
/** From the first file's heading to the vendor's next text, in a request and in `render`. */
const FILES =
  /(\n\n# [^]*?)\n\n(?:You can only understand text|### Directories\n|\[vendor text: media)/;
const PRELOADED = /\n\n<preloaded-skills>\n.*(\n\n<skill>\n[^]*)/;
const SKILL =
  /<skill>\n<name>([^]*?)<\/name>\n<description>([^]*?)<\/description>\n<dir>(.*)<\/dir>\n<\/skill>/g;

/** Chooses the mock and sends the prompt, as the web page does. Resolves with why it refused. */
async function converse(
  mockUrl: string,
  workspace: Workspace,
  signal: AbortSignal,
  output: () => string,
): Promise<string | undefined> {
  const call = async (method: string, path: string, body: object): Promise<Response> => {
    const headers = { 'content-type': 'application/json', 'x-agent-id': basename(workspace.cwd) };
    const request = { method, headers, body: JSON.stringify(body), signal };
    for (;;) {
      // It opens its port some seconds after the start, and is ready later still.
      const response = await fetch(`http://127.0.0.1:${PORT}/api/${path}`, request).catch(() => {});
      if (response && response.status !== 503) return response;
      await sleep(POLL_MS, undefined, { signal });
    }
  };
  const model = { id: 'mock', name: 'mock' };
  const provider = { ...model, default_base_url: `${mockUrl}/v1`, api_key: DUMMY_KEY };
  const text = (workspace.isTyped && typed('/', workspace)) || PROMPT;
  const input = [{ role: 'user', content: [{ type: 'text', text }] }];
  const calls: Parameters<typeof call>[] = [
    ['POST', 'models/custom-providers', { ...provider, models: [model] }],
    ['PUT', 'models/active', { provider_id: 'mock', model: 'mock', scope: 'global' }],
    ['POST', 'console/chat', { input, session_id: 'one', user_id: 'me', channel: 'console' }],
  ];
  for (const each of calls) {
    const response = await call(...each);
    const answer = await response.text();
    if (!response.ok || answer.includes('"status":"failed"')) return `${answer}\n${output()}`;
  }
}

export const qwenpaw: Driver = {
  id: 'qwenpaw',
  package: 'qwenpaw',
  registry: 'pypi',
  // Its desktop window and its chat services, some of which have no wheel. It starts sooner without.
  omits:
    /^(?:pywebview|alibabacloud-|dingtalk|lark-|discord|python-telegram|slack-|twilio|matrix-)/,
  version: '2.2.2.post1',
  protocol: chatCompletions,
  launch: ({ modules, mockUrl, workspace }) => ({
    command: [join(modules, 'bin/qwenpaw'), 'app', '--port', PORT],
    env: { QWENPAW_TELEMETRY_DISABLED: '1' },
    converse: (signal, output) => converse(mockUrl, workspace, signal, output),
  }),
  call(event, { isTyped }) {
    if ('read' in event) return { name: 'read_file', input: { file_path: event.read } };
    const isLoaded = 'invoke' in event && !isTyped;
    return isLoaded ? { name: 'Skill', input: { skill: event.invoke } } : undefined;
  },
  split(request) {
    const [whole = ''] = textsOf(request.messages);
    const skills = lastBlock(whole, '<agent-skills>\n', '\n</agent-skills>');
    const start = skills === null ? whole.length : whole.lastIndexOf(skills);
    const context = whole.slice(start + (skills?.length ?? 0)).trim() || null;
    return { system: whole.slice(0, start - 1), context, instructions: null, skills };
  },
  systemPieces: (system) => [FILES, PRELOADED].flatMap((piece) => piece.exec(system)?.[1] ?? []),
  entries: (skills) =>
    [...skills.matchAll(SKILL)].map(([text, name = '', description, folder = '']) => ({
      name,
      text,
      description,
      path: `${folder}/SKILL.md`,
      shipped: folder.includes('/site-packages/'),
    })),
};
