import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { commitAll, gitIn } from '../support/repository';
import { sandbox } from '../support/sandbox';
import { skill } from '../support/workspace';

const ENV = { env: { PATH: process.env.PATH! } };
const PICTURE = Buffer.from([0x89, 0, 0xff]);

function project() {
  const box = sandbox(
    {
      'preamble.yaml': 'harnesses: [claude-code, codex, copilot, cursor]\n',
      'AGENTS.md': '- Use pnpm.\n',
      'CLAUDE.md': '- Use pnpm.\n- Sign commits.\n',
      '.claude/rules/api.md': '---\npaths: api/**\n---\nCheck each input.\n',
      '.github/skills/tides/SKILL.md': skill('tides'),
      '.github/skills/tides/chart.png': PICTURE,
      '.github/skills/tides/run.sh': '#!/bin/sh\n',
    },
    { git: false },
  );
  fs.chmodSync(box.at('.github/skills/tides/run.sh'), 0o755);
  commitAll(box.at('.'));
  const tree = () => (gitIn(box.at('.'), 'add', '-A'), gitIn(box.at('.'), 'write-tree'));
  return { ...box, tree };
}

describe.skipIf(process.platform === 'win32')('unify', () => {
  test.each([[[]], [['--no-links']]])('prints the patch that --write applies, with %j', (flags) => {
    const [written, patched] = [project(), project()];
    const before = written.tree();
    const { stdout, status } = written.run(['unify', ...flags], ENV);
    expect([status, written.tree()]).toEqual([0, before]);
    expect(stdout).toMatch(/^Codex +\d+ → \d+ +3 → 1 +0 → 0$/m);
    expect(written.run(['unify', '--check', ...flags], ENV).status).toBe(1);

    expect(written.run(['unify', '--write', ...flags], ENV).status).toBe(0);
    execFileSync('git', ['apply'], { cwd: patched.at('.'), input: stdout });
    expect(written.tree()).toBe(patched.tree());
    for (const root of ['.agents', '.claude']) {
      expect(fs.readFileSync(written.at(`${root}/skills/tides/chart.png`))).toEqual(PICTURE);
      expect(fs.statSync(written.at(`${root}/skills/tides/run.sh`)).mode & 0o111).not.toBe(0);
    }
    const again = written.run(['unify', '--check', '--json', ...flags], ENV);
    expect(again.status).toBe(0);
    expect(JSON.parse(again.stdout)).toMatchObject({
      changes: [],
      unsolved: expect.arrayContaining([
        expect.objectContaining({ code: 'pointer', harnesses: ['codex'] }),
      ]),
    });
  });

  test('puts everything back if one file cannot be written', () => {
    const { at, run, tree } = project();
    const before = [tree(), fs.readdirSync(at('.'))];
    fs.chmodSync(at('AGENTS.md'), 0o444);
    const { status, stderr } = run(['unify', '--write'], ENV);
    expect([status, tree(), fs.readdirSync(at('.'))]).toEqual([1, ...before]);
    expect(stderr).toMatch(/AGENTS.md was not written. It is read-only.\nNothing was changed./);
  });

  test('asks for the harnesses, which a home does not give', () => {
    const { run } = sandbox({ 'AGENTS.md': 'Use pnpm.', '~/.claude/settings.json': '{}' });
    expect(run(['unify'])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('--harness'),
    });
  });
});
