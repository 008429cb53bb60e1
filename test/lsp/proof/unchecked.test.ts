import { expect, test } from 'vitest';
import { COMMANDS, type CheckSummary } from '../../../server/src/protocol';
import { repository } from '../../support/repository';
import { startServer } from './server';

async function linesOf(repo: ReturnType<typeof repository>) {
  const { ask, connection, pathOf } = await startServer(repo.at);
  const summary = await connection.sendRequest<CheckSummary>('workspace/executeCommand', {
    command: COMMANDS.checkAll,
  });
  const file = await ask('preamble/why', { path: pathOf('AGENTS.md') });
  return { workspace: summary.unchecked, file: file?.unchecked };
}

test('the editor says that a shallow clone hides stale paths, and is silent on a whole one', async () => {
  const repo = repository({ 'AGENTS.md': 'Read `src/tides.ts` first.\n', 'src/a.ts': '' });
  expect(await linesOf(repo)).toEqual({});
  repo.write('.git/shallow', repo.git('rev-parse', 'HEAD'));
  const line = expect.stringMatching(/^Not everything was checked\. AGENTS\.md: .*shallow.*$/);
  expect(await linesOf(repo)).toEqual({ workspace: line, file: line });
});

test('Check Workspace says what an old baseline cannot compare', async () => {
  const findings = [{ path: 'AGENTS.md', rule: 'reference/path', text: 'a', count: 1 }];
  const repo = repository({
    'AGENTS.md': 'Be brief.\n',
    'preamble.yaml': 'baseline: accepted.json\n',
    'accepted.json': JSON.stringify({ version: 1, findings }),
  });
  expect((await linesOf(repo)).workspace).toContain(
    'accepted.json: The baseline holds no severity',
  );
});
