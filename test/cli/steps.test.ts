import { describe, expect, test } from 'vitest';
import type { CompletionItem, Hover } from 'vscode-languageserver';
import { sandbox } from '../support/sandbox';
import { editor } from '../features/editing/fixture';
import { repository } from '../support/repository';
import { skill } from '../support/workspace';

const AGENT = '.claude/agents/review.md';
const RULE = '.claude/rules/api.md';
const agent = (body: string) => `---\nname: review\ndescription: Use for reviews.\n---\n${body}\n`;
const rule = (glob: string) => `---\npaths: "${glob}"\n---\nValidate.\n`;

describe('why, at a file or folder of the project', () => {
  const FILES = {
    'preamble.yaml': 'harnesses: [dsh, codex, claude-code]\n',
    'AGENTS.md': 'Root.\n',
    'src/api/AGENTS.md': 'Api.\n',
    'src/api/route.ts': 'x',
    [RULE]: rule('**/*.ts'),
  };

  test('gives each harness its instructions, and where they differ', () => {
    const { json, at } = sandbox(FILES);
    const { harnesses, differences } = json(['why', 'src/api/route.ts']);
    const of = (id: string) =>
      harnesses.find(({ harness }: { harness: string }) => harness === id).instructions;
    expect(of('dsh')).toMatchObject([
      { path: at('AGENTS.md'), from: 'start' },
      { path: at('src/api/AGENTS.md'), from: 'read' },
    ]);
    expect(of('codex')).toMatchObject([{ path: at('AGENTS.md') }]);
    expect(differences).toContainEqual(
      expect.objectContaining({ path: at(RULE), reaches: ['claude-code'] }),
    );
  });

  test('a folder stands for any file in it', () => {
    const { stdout, status } = sandbox(FILES).run(['why', 'src/api']);
    expect(status).toBe(0);
    expect(stdout).toMatch(/Reaches dsh.*, but not Codex.*only when Codex starts in/);
  });
});

test('render names a skill that is not there, and runs no command', () => {
  const box = sandbox({
    '.claude/skills/tides/SKILL.md': `${skill('tides', undefined, 'allowed-tools: Bash\n')}Now !\`touch ran\`\n`,
  });
  const render = (name: string) =>
    box.run(['render', '--harness', 'claude-code', '--invoke', name]);
  expect(render('tides').stdout).toContain('Now [output of: touch ran]');
  expect(() => box.read('ran')).toThrow();
  expect(render('tide')).toMatchObject({ status: 1, stderr: expect.stringContaining('`tides`') });
});

describe('diff', () => {
  const changesAfter = (path: string, before: string | undefined, after: string) => {
    const repo = repository({ 'CLAUDE.md': 'Root.\n', ...(before && { [path]: before }) });
    repo.write(path, after);
    return repo.diff({ harness: 'claude-code' }).targets.flatMap(({ changes }) => changes);
  };

  test("shows a change to a subagent's prompt", () => {
    expect(changesAfter(AGENT, agent('Read.'), agent('Read twice.'))).toMatchObject([
      { change: 'changed', name: 'review', isOnDemand: true, bytes: 6 },
    ]);
  });

  test('counts a subagent that is now dropped as lost', () => {
    const broken = agent('Read.').replace('name: review\n', '');
    expect(changesAfter(AGENT, agent('Read.'), broken)).toMatchObject([{ change: 'lost' }]);
  });

  test("shows a change to a rule's globs, and a new rule", () => {
    expect(changesAfter(RULE, rule('src/**'), rule('lib/**'))).toMatchObject([
      { change: 'changed', isOnDemand: true, reason: expect.stringMatching(/src.*lib/) },
    ]);
    expect(changesAfter(RULE, undefined, rule('lib/**'))).toMatchObject([
      { change: 'added', isOnDemand: true },
    ]);
  });
});

test("a subagent's fields are completed and explained, and not a skill's", async () => {
  const typing = await editor({ [AGENT]: agent('Read.').replace('\n---', '\n|\n---') });
  const labels = (await typing.ask<CompletionItem[]>('completion')).map(({ label }) => label);
  expect(labels).toContain('disallowedTools');
  expect(labels).not.toContain('allowed-tools');
  const pointing = await editor({ [RULE]: rule('src/**').replace('paths', 'pa|ths') });
  expect(JSON.stringify(await pointing.ask<Hover>('hover'))).toContain('matching file');
});
