import fs from 'node:fs';
import MarkdownIt from 'markdown-it';
import { describe, expect, test } from 'vitest';
import { sandbox } from '../../support/sandbox';
import { skill } from '../../support/workspace';
import { repository } from '../../support/repository';

const TIDES = '.agents/skills/tides/SKILL.md';
const lines = (count: number) => 'Mind the tide here.\n'.repeat(count);

/** The root file leaves 768 bytes of Codex's budget, and then only 168. */
function pushedOut() {
  const repo = repository({ 'AGENTS.md': lines(1600), 'web/AGENTS.md': lines(20) });
  repo.write('AGENTS.md', lines(1630));
  return repo;
}

test('a root file that grew cuts an untouched nested one in Codex, and not in dsh', () => {
  const repo = pushedOut();
  const { targets, losses } = repo.diff();
  expect(losses).toBe(1);
  expect(targets[0]?.changes).toMatchObject([
    {
      change: 'lost',
      path: repo.at('web/AGENTS.md'),
      isUntouched: true,
      bytes: -232,
      before: { status: 'loaded', bytes: 400 },
      after: { status: 'truncated', bytes: 168 },
      folders: [repo.at('web')],
    },
    {
      change: 'changed',
      name: 'AGENTS.md',
      bytes: 600,
      tokens: 150,
      folders: [repo.at('.'), repo.at('web')],
    },
  ]);
  expect(targets[0]?.totals.map(({ bytes }) => bytes)).toEqual([600, 368]);
  expect(repo.changes({ harness: 'dsh' })).toEqual(['changed AGENTS.md 600']);
});

test('only --fail-on-loss fails, and only on a loss', () => {
  const repo = pushedOut();
  const { status, stdout } = repo.run('HEAD');
  expect(status).toBe(0);
  expect(stdout).toMatch(/Codex\n +lost \(truncated\) +web\/AGENTS\.md +-232 bytes/);
  expect(repo.run('HEAD', '--fail-on-loss', '--json').status).toBe(1);
  repo.remove('web');
  expect(repo.run('HEAD', '--fail-on-loss').status).toBe(0);
});

describe('what counts as a loss', () => {
  test('a deleted or emptied file, or deleted lines, do not', () => {
    const repo = repository({
      'AGENTS.md': lines(3),
      'a/AGENTS.md': 'A.\n',
      'b/AGENTS.md': 'B.\n',
      'c/AGENTS.md': 'C.\n',
      'c/x': '',
    });
    repo.write('AGENTS.md', lines(1));
    repo.write('a/AGENTS.md', '');
    repo.remove('b');
    repo.remove('c/AGENTS.md');
    expect(repo.changes().sort()).toEqual([
      'changed AGENTS.md -40',
      'removed a/AGENTS.md -3',
      'removed b/AGENTS.md -3',
      'removed c/AGENTS.md -3',
    ]);
  });

  test('a file that a new one hides does, and it is restored without it', () => {
    const repo = repository({ 'AGENTS.md': 'Shared.\n' });
    repo.write('AGENTS.override.md', 'Mine.\n');
    expect(repo.changes()).toEqual(['lost AGENTS.md -8', 'added AGENTS.override.md 6']);
    repo.git('add', '-A');
    repo.git('commit', '-m', 'Override');
    repo.remove('AGENTS.override.md');
    expect(repo.changes()).toEqual(['restored AGENTS.md 8', 'removed AGENTS.override.md -6']);
    expect(repo.changes({ ref: 'HEAD~1' })).toEqual([]);
  });

  test('a skill that broke does, and a new broken one is shown without failing', () => {
    const repo = repository({ [TIDES]: skill('tides') });
    repo.write('.agents/skills/winds/SKILL.md', skill('Winds'));
    expect(repo.diff({ harness: 'dsh' })).toMatchObject({
      losses: 0,
      targets: [{ changes: [{ change: 'unsent' }] }],
    });
    repo.write(TIDES, skill('Tides'));
    expect(repo.diff({ harness: 'dsh' }).targets[0]?.changes[0]).toMatchObject({
      change: 'lost',
      path: repo.at(TIDES),
      after: { status: 'dropped' },
    });
  });

  test('a file that is no longer imported does', () => {
    const repo = repository({ 'CLAUDE.md': 'See @style.md\n', 'style.md': 'Be plain.\n' });
    repo.write('CLAUDE.md', 'See style.md\n');
    expect(repo.changes({ harness: '' })).toEqual(['lost style.md -9', 'changed CLAUDE.md -1']);
  });

  test('text added past an earlier cut changes nothing, and text put before it is a loss', () => {
    const repo = repository({ 'AGENTS.md': lines(2000) });
    repo.write('AGENTS.md', lines(2100));
    expect(repo.changes()).toEqual([]);
    repo.write('AGENTS.md', `First.\n${lines(2000)}`);
    expect(repo.changes()).toEqual(['lost AGENTS.md 0']);
  });
});

test("a skill's body is shown apart from the first request", () => {
  const repo = repository({ [TIDES]: skill('tides') });
  repo.write(TIDES, `${skill('tides')}More.\n`);
  expect(repo.diff().targets).toMatchObject([
    { changes: [{ bytes: 6, isOnDemand: true }], totals: [] },
  ]);
});

describe('prompt files', () => {
  const PROMPT = 'agent.system.md';
  const section = (name: string, text: string, more = '') =>
    `<!-- section: ${name}${more} -->\n${text}\n`;

  test('sections are added, moved and removed', () => {
    const repo = repository({
      [PROMPT]: section('a', 'A.') + section('b', 'B.') + section('c', 'C.'),
    });
    repo.write(PROMPT, section('b', 'B.') + section('a', 'A.') + section('d', 'Dd.'));
    expect(repo.changes().map((change) => change.replace(/^moved [ab]/, 'moved'))).toEqual([
      'moved 0',
      'added d 3',
      'removed c -2',
    ]);
  });

  test('one that can no longer be rendered is a loss', () => {
    const repo = repository({ [PROMPT]: 'Hello.\n' });
    repo.write(PROMPT, 'Hello, <<nobody>>.\n');
    expect(repo.diff()).toMatchObject({
      losses: 1,
      targets: [{ title: PROMPT, refusals: [expect.stringContaining('nobody')] }],
    });
  });

  test('a variable that the caller gives is no loss', () => {
    const repo = repository({ [PROMPT]: 'Hello.\n' });
    repo.write(PROMPT, '---\nvariables:\n  user: {description: Who asks}\n---\nHello, <<user>>.\n');
    expect(repo.diff()).toMatchObject({
      losses: 0,
      targets: [{ changes: [{ after: { text: 'Hello, [user].' } }] }],
    });
  });

  test('each scope is compared', () => {
    const text = (city: string) =>
      `---\nvariables: {city: Brest}\nscopes:\n  north: {variables: {city: ${city}}}\n---\nYou are in <<city>>.\n`;
    const repo = repository({ [PROMPT]: text('Oslo') });
    repo.write(PROMPT, text('Bergen'));
    expect(repo.diff().targets).toMatchObject([
      { options: { scope: 'north' }, changes: [{ change: 'changed', bytes: 2 }] },
    ]);
  });
});

test("users' text stays text in Markdown", () => {
  const repo = repository({ 'AGENTS.md': 'A.\n' });
  const hostile = '<img src=x> [link](https://example.invalid) | `a` **b** @team';
  repo.write('AGENTS.md', `\`\`\`\n</details>\n${hostile}\n`);
  repo.write(TIDES, skill(`'${hostile}'`));
  const html = new MarkdownIt({ html: true, linkify: true }).render(
    repo.run('HEAD', '--format', 'markdown').stdout,
  );
  expect(html).not.toMatch(/<img|<a |<strong>b/);
  expect(html.match(/<\/details>/g)).toHaveLength(html.match(/<details>/g)!.length);
  expect(html).toMatch(/<td>skill &lt;img src=x&gt; \[link\].* \| `a` \*\*b\*\* @\u2060team<\/td>/);
});

test('a bad ref and a folder without git get a message and status 2', () => {
  const repo = repository({ 'AGENTS.md': 'A.\n' });
  for (const ref of ['nowhere', '--output=x', 'HEAD:AGENTS.md', 'HEAD..HEAD', '']) {
    expect(repo.run('--', ref)).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining('is not a commit'),
    });
  }
  const bare = sandbox({ 'AGENTS.md': 'A.\n' }, { git: false });
  const { status, stderr } = bare.run(['diff', 'HEAD'], { env: { PATH: process.env.PATH! } });
  expect([status, stderr]).toEqual([2, expect.stringContaining('is not in a git repository')]);
});

test('Markdown shows each patch that fits in a comment, and counts the others', () => {
  const markdownOf = (count: number) => {
    const names = Array.from({ length: count }, (_, index) => `p${index}/AGENTS.md`);
    const repo = repository(Object.fromEntries(names.map((name) => [name, 'Old.\n'])));
    for (const name of names) repo.write(name, `${'Mind the tide here. '.repeat(14)}\n`.repeat(5));
    const { stdout } = repo.run('HEAD', '--format', 'markdown', '--harness', 'codex');
    return { stdout, patches: stdout.match(/^```diff$/gm)!.length };
  };
  expect(markdownOf(30)).toEqual({ patches: 30, stdout: expect.not.stringContaining('not shown') });
  const { stdout, patches } = markdownOf(60);
  expect(stdout.length).toBeLessThanOrEqual(65_536);
  expect(stdout).toContain(`Patches not shown: ${60 - patches}.`);
});

test('a file too large to read is never the same as before', () => {
  const repo = repository({ 'AGENTS.md': lines(450_000) });
  repo.write('AGENTS.md', `First.\n${lines(450_000)}`);
  expect(repo.diff().unchecked).toEqual([
    { path: repo.at('AGENTS.md'), reason: expect.stringContaining('larger than') },
  ]);
  const { stdout } = repo.run('HEAD', '--harness', 'codex');
  expect(stdout).toContain('not everything was compared');
});

test('a project inside is compared, unless it is a repository, which is said', () => {
  const repo = repository({ 'AGENTS.md': 'Be brief.', 'inner/AGENTS.md': 'Use tabs.' });
  fs.mkdirSync(repo.at('inner/.git'));
  expect(repo.diff()).toMatchObject({ targets: [], unchecked: [] });
  repo.write('inner/AGENTS.md', 'Use two tabs.');
  expect(repo.changes()).toEqual(['changed AGENTS.md 4']);
  repo.git('init', '-q', 'inner');
  expect(repo.diff()).toMatchObject({ targets: [], unchecked: [{ path: repo.at('inner') }] });
});
