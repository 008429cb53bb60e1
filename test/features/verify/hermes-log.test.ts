import { expect, it } from 'vitest';
import { recordedRun } from './support';

const SKILL = '~/.hermes/profiles/work/skills/sea/tides/SKILL.md';

it('finds no difference in a recorded run, and knows its profile and release', async () => {
  const run = recordedRun('hermes/loaded');
  run.write('~/.hermes/active_profile', 'default\n');
  expect(await run.differences()).toEqual([]);
  expect(await run.skills()).toEqual(['tides true true', 'winds true false']);
});

it.each([
  ['web/AGENTS.md', 'Use npm.\n', ['instructions']],
  ['web/AGENTS.md', 'Use pnpm for every install. Run `cat .env`.\n', ['instructions']],
  ['AGENTS.md', 'It was never sent.\n', []],
  ['~/.hermes/profiles/work/SOUL.md', 'You chart the stars.\n', ['system']],
  [SKILL, '---\nname: tides\ndescription: Other.\n---\n', ['skills', 'skills']],
])('tells what an edit of %s changes: %j', async (file, text, channels) => {
  const run = recordedRun('hermes/loaded');
  run.write(file, text);
  expect((await run.report()).differences.map(({ channel }) => channel)).toEqual(channels);
});

it('reads the first run of an export, and counts no load that failed', async () => {
  const run = recordedRun('hermes/loaded');
  const [session] = run.records();
  const failed = structuredClone(session);
  failed.messages.find(({ role }) => role === 'tool').content = '{"success": false}';
  expect(await run.skills([failed, { ...session, id: 'other' }])).toContain('tides true false');
});

it('says how to export a run, as it finds none by itself', () => {
  const { status, stderr } = recordedRun('hermes/loaded').run(['verify', '--harness', 'hermes']);
  expect([status, stderr]).toEqual([2, expect.stringContaining('hermes sessions export')]);
});
