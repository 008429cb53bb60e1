import {
  casesOf,
  modelRunner,
  runTrials,
  trialsOf,
  type RunOptions,
} from '../../../server/src/features/trigger';
import { harnessById } from '../../../server/src/harnesses';
import type { ChatReply, ChatRequest } from '../../../server/src/model/chat';
import type { MemoryEntry } from '../../support/memory-disk';
import { at, memoryWorkspace, skill } from '../../support/workspace';

export const TIDES = '.agents/skills/tides/SKILL.md';
export const QUERY = 'When is high water?';
export const SKILLS = {
  [TIDES]: skill('tides'),
  '.agents/skills/berths/SKILL.md': skill('berths', 'Use when asked for a berth.'),
};

export const answer: ChatReply = { text: 'Done.', calls: [] };

export function calling(...calls: [name: string, input: unknown][]): ChatReply {
  return { text: '', calls: calls.map(([name, input], id) => ({ id: `c${id}`, name, input })) };
}

export const loading = (...names: string[]) =>
  calling(...names.map((name): [string, unknown] => ['skill', { name }]));

export interface Setup extends Partial<RunOptions> {
  files?: Record<string, MemoryEntry>;
  harness?: string;
  path?: string;
  home?: boolean;
  trusted?: boolean;
  shouldTrigger?: boolean;
}

/** Runs one case. The model gives the replies in turn, and then answers. An error among them is thrown. */
export async function runCase(replies: (ChatReply | Error)[], setup: Setup = {}) {
  const { files = SKILLS, harness = 'dsh', path = TIDES, home, shouldTrigger = true } = setup;
  const { project } = memoryWorkspace(files, { harnesses: [harness], trusted: setup.trusted });
  const requests: ChatRequest[] = [];
  const runner = modelRunner({
    id: 'mock',
    async ask(request) {
      const reply = replies[requests.push(request) - 1] ?? answer;
      if (reply instanceof Error) throw reply;
      return reply;
    },
  });
  const trials = trialsOf(
    [{ ...casesOf(project, at(path)), cases: [{ query: QUERY, shouldTrigger }] }],
    {
      harness: harnessById(harness)!,
      home,
    },
  );
  const [verdict] = await runTrials(trials, { runner, runs: 1, concurrency: 1, ...setup });
  return { ...verdict!, requests, sent: JSON.stringify(requests) };
}
