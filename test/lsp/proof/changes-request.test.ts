import { expect, test } from 'vitest';
import { CHANGED } from '../../../server/src/protocol';
import { sandbox } from '../../support/sandbox';
import { gitIn, repository } from '../../support/repository';
import { startServer } from './server';

const SAME = 'The model receives the same as before.';
const ONE_CHANGE = 'Changes: 1. Newly lost: 0.';

/** `v1` and the branch `team/base` are one commit behind. */
function history() {
  const repo = repository({
    'preamble.yaml': 'harnesses: [codex]\n',
    'AGENTS.md': 'One.\n',
    'README.md': 'Read me.\n',
  });
  repo.git('tag', 'v1');
  repo.git('branch', 'team/base');
  repo.write('AGENTS.md', 'Two.\n');
  repo.git('commit', '-qam', 'Two');
  return repo;
}

/** The Changes tab: it asks again only when the server says that something has changed. */
async function tab(at: (name: string) => string, folder: string, ref: string) {
  const { ask, connection, pathOf } = await startServer(at, { folders: [folder] });
  const path = pathOf(folder);
  let shown: string | undefined;
  const update = async () => {
    const { reports, problem } = await ask('preamble/diff', { path });
    shown = problem ?? reports[0]?.summary;
  };
  await ask('preamble/diff', { path, ref });
  await ask('preamble/why', { path });
  connection.onNotification(CHANGED, () => void update().catch(() => {}));
  await update();
  return (text: string) => expect.poll(() => shown, { timeout: 20_000 }).toContain(text);
}

test("each project's revision goes to the client, and comes back to the next server", async () => {
  const [one, two] = [history(), history()];
  const folders = [one.at('.'), two.at('.')];
  const first = await startServer(one.at, { folders });
  const chosen = new Promise((resolve) =>
    first.connection.onNotification('preamble/revisionsChosen', resolve),
  );
  await first.ask('preamble/diff', { path: first.pathOf(two.at('README.md')), ref: 'v1' });

  const initializationOptions = { revisions: await chosen };
  const { ask, pathOf } = await startServer(one.at, { folders, initializationOptions });
  const outcomes = folders.map((folder) => ask('preamble/diff', { path: pathOf(folder) }));
  expect(await Promise.all(outcomes)).toMatchObject([
    { ref: 'HEAD', reports: [{ summary: SAME }] },
    { ref: 'v1', reports: [{ summary: ONE_CHANGE }] },
  ]);
});

test('it follows a branch that is moved, packed or not', async () => {
  const repo = history();
  repo.git('pack-refs', '--all');
  const shows = await tab(repo.at, '.', 'team/base');
  await shows(ONE_CHANGE);
  repo.git('branch', '-f', 'team/base', 'HEAD');
  await shows(SAME);
  repo.git('branch', '-f', 'team/base', 'v1');
  await shows(ONE_CHANGE);
  repo.git('pack-refs', '--all');
  repo.git('branch', '-D', 'team/base');
  await shows('`team/base` is not a commit in this repository.');
});

test('it follows a save and a commit in a linked worktree', async () => {
  const repo = history();
  repo.git('worktree', 'add', '-q', '../tree');
  const shows = await tab(repo.at, '../tree', 'HEAD');
  await shows(SAME);
  repo.write('../tree/AGENTS.md', 'Three.\n');
  await shows(ONE_CHANGE);
  gitIn(repo.at('../tree'), 'commit', '-qam', 'Three');
  await shows(SAME);
});

test('a repository with no commits says so, until its first', async () => {
  const box = sandbox({ 'AGENTS.md': 'One.\n' }, { git: false });
  gitIn(box.at('.'), 'init', '-q');
  const shows = await tab(box.at, '.', 'HEAD');
  await shows('has no commits yet');
  gitIn(box.at('.'), 'add', '-A');
  gitIn(box.at('.'), 'commit', '-qm', 'Start');
  await shows(SAME);
});

test('only a shallow clone is told to fetch', () => {
  const repo = history();
  expect(() => repo.diff({ ref: 'HEAD~5' })).toThrow(/in this repository\.$/);
  repo.write('.git/shallow', repo.git('rev-parse', 'HEAD'));
  expect(() => repo.diff({ ref: 'HEAD~1' })).toThrow(/In a shallow clone, fetch it first/);
});

test('it is not green with an unsaved edit to a file that the model gets', async () => {
  const { ask, pathOf, type } = await startServer(history().at);
  const report = async () => (await ask('preamble/diff', { path: pathOf('.') })).reports[0];
  await type('README.md', 'Other words.\n');
  expect(await report()).toMatchObject({ tone: 'good', sections: [] });
  await type('AGENTS.md', 'Three.\n');
  expect(await report()).toMatchObject({
    tone: 'plain',
    summary: 'The saved files give the same as before. Unsaved edits are not compared.',
    sections: [{ rows: [{ name: 'AGENTS.md', label: 'unsaved' }] }],
  });
});
