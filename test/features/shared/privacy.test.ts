import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { skill } from '../../support/workspace';
import { repository } from '../../support/repository';
import { recordedRun } from '../verify/support';

type Repo = ReturnType<typeof repository>;

const FORMATS = [['--patch'], ['--json'], ['--format', 'markdown']];
const OUTSIDE = {
  '../out/note.md': 'password canary1\n',
  '../out/base.md':
    '---\nvariables: {key: canary2}\nscopes:\n  canary3: {variables: {key: canary4}}\n---\n<!-- section: canary5 -->\ncanary6\n',
  '../out/tides/SKILL.md': `${skill('canary7', 'Use when canary8.')}canary9\n`,
  '../out/agent.md': '---\nname: canary10\ndescription: Use for canary11.\n---\ncanary12\n',
};

function link(repo: Pick<Repo, 'at'>, name: string, target: string) {
  fs.mkdirSync(repo.at(`${name}/..`), { recursive: true });
  fs.rmSync(repo.at(name), { force: true, recursive: true });
  fs.symlinkSync(repo.at(target), repo.at(name));
}

describe.skipIf(process.platform === 'win32')('text from outside the project', () => {
  test('is in no diff, whichever side points to it', () => {
    const repo = repository({ 'README.md': 'Hi.\n', ...OUTSIDE });
    repo.write('agent.system.md', '---\ninclude: [../out/base.md]\n---\nUse <<key>>.\n');
    repo.write('CLAUDE.md', 'Own words. @../out/note.md\n');
    repo.write('opencode.json', '{"instructions": ["../out/*.md"]}');
    link(repo, 'web/AGENTS.md', '../out/note.md');
    link(repo, '.claude/skills/tides', '../out/tides');
    link(repo, '.claude/agents/review.md', '../out/agent.md');
    const expectNoCanary = () => {
      for (const format of FORMATS) {
        const { stdout, stderr } = repo.run('HEAD', ...format);
        expect((stdout + stderr).match(/canary\d+/g)).toBeNull();
        expect(stdout).toContain('Own words.');
        expect(stdout).toContain('note.md (17 bytes) lies outside the project');
      }
    };
    expectNoCanary();
    repo.git('add', '-A');
    repo.git('commit', '-m', 'Point');
    for (const name of ['agent.system.md', 'CLAUDE.md', 'opencode.json', 'web', '.claude']) {
      repo.remove(name);
    }
    expectNoCanary();
  });

  test.each([
    ['codex/loaded', 'AGENTS.md', '.agents'],
    ['claude-code/loaded', 'CLAUDE.md', '.claude'],
    ['dsh/web-preset-loaded', 'AGENTS.md', '.dsh'],
  ])('is not in the verification of %s, from the log or from now', async (name, file, folder) => {
    const run = recordedRun(name);
    for (const [path, text] of Object.entries(OUTSIDE)) run.write(path, text);
    link(run, `web/${file}`, '../out/note.md');
    link(run, `${folder}/skills/linked`, '../out/tides');
    const report = JSON.stringify(await run.report());
    expect(report).not.toMatch(/canary|Keep components/);
    expect(report).toContain('note.md (17 bytes) lies outside the project');
  });

  test('is not in the verification of a persona that is linked from there', async () => {
    const run = recordedRun('dsh/web-preset-loaded');
    const preset = '.dsh/.agent-presets/ops/agent.cordis.yml';
    // With the home in the project, the link is a project file.
    run.write('preamble.yaml', 'home: team\n');
    run.write('../out/preset.yml', run.read(`~/${preset}`).replace('operator', 'canary'));
    link(run, `team/${preset}`, '../out/preset.yml');
    const report = await run.report();
    expect(JSON.stringify(report)).not.toMatch(/canary|harbour/);
    expect(report.differences.filter(({ channel }) => channel === 'system')).toMatchObject([
      { message: expect.stringMatching(/preset\.yml \([\d,]+ bytes\) lies outside the project/) },
    ]);
  });
});

test('Markdown holds nothing of the home, and a loss there is only counted', () => {
  const repo = repository({
    '.dsh/notes.txt': '',
    '~/.dsh/skills/tides/SKILL.md': skill('tides', 'Use when canary.'),
  });
  repo.write('.dsh/skills/tides/SKILL.md', skill('tides'));
  expect(repo.run('HEAD', '--fail-on-loss').status).toBe(1);
  const { status, stdout, stderr } = repo.run('HEAD', '--fail-on-loss', '--format', 'markdown');
  expect(stdout).toContain('| added | `skill tides`');
  expect(stdout).not.toMatch(/canary|~\/|\*\*lost/);
  expect([status, stderr]).toEqual([0, expect.stringContaining('because of your home: 1.')]);
});

test("Markdown holds nothing of a home that only the revision's config names", () => {
  const repo = repository({
    'preamble.yaml': 'home: ../team\nharnesses: [dsh]\n',
    '../team/.dsh/skills/canary/SKILL.md': skill('canary'),
  });
  repo.write('preamble.yaml', 'harnesses: [dsh]\n');
  expect(repo.run('HEAD', '--format', 'markdown').stdout).not.toContain('canary');
});
