import fc from 'fast-check';
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { findProgram } from '../../scripts/editor/programs';
import { fixAll } from '../../server/src/cli/fix';
import { openWorkspace } from '../../server/src/cli/workspace';
import { filesUnder } from '../../server/src/engine/facts/project-files';
import { everyFinding } from '../../server/src/features/check/findings';
import { skill } from '../support/workspace';
import { LATE, sandbox, SKILL } from '../support/sandbox';

const [BAD, GOOD] = [skill('Tide_Chart'), skill('tide-chart')];
const asOnWindows = (text: string) => `\ufeff${text.replaceAll('\n', '\r\n')}`;

test('fixes until nothing is left, and reports what remains', () => {
  const { run, read, at } = sandbox({
    [SKILL]: `\n${skill('Tide_Chart', 'Use when: sailing', '# Keep me.\n')}`,
  });
  const { status, stdout, stderr } = run(['check', '--fix', '--json']);
  expect(read(SKILL)).toMatch(
    /^---\nname: tide-chart\ndescription: (["'])Use when: sailing\1\n# Keep me.\n---\nSteps.\n$/,
  );
  expect([status, JSON.parse(stdout).findings, stderr]).toEqual([
    0,
    [],
    'Fixed 3 findings in 1 file.\n',
  ]);
  expect(fs.readdirSync(at(`${SKILL}/..`))).toEqual(['SKILL.md']);
});

test('leaves a fix that is not safe', () => {
  const { run, read } = sandbox({ [SKILL]: skill('Other_Name', LATE) });
  expect(run(['check', '--fix'])).toMatchObject({ status: 1, stderr: '' });
  expect(read(SKILL)).toBe(skill('Other_Name', LATE));
});

test('keeps line endings, and a BOM that is no fault', () => {
  const path = '.claude/skills/tide-chart/SKILL.md';
  const { run, read } = sandbox({
    [path]: asOnWindows(BAD),
    'preamble.yaml': 'rules: {skill/frontmatter: off}',
  });
  run(['check', '--fix']);
  expect(read(path)).toBe(asOnWindows(GOOD));
});

test('removes a BOM that a harness trips on', () => {
  const path = '.codex/skills/tide-chart/SKILL.md';
  const { run, read } = sandbox({ [path]: asOnWindows(GOOD) });
  run(['check', '--fix']);
  expect(read(path)).toBe(asOnWindows(GOOD).slice(1));
});

test('does not write a file that is not UTF-8, and goes on', () => {
  const latin1 = Buffer.from(`${skill('Marees')}Marées`, 'latin1');
  const { run, read, at } = sandbox({ '.dsh/skills/marees/SKILL.md': latin1, [SKILL]: BAD });
  run(['check', '--fix']);
  expect(fs.readFileSync(at('.dsh/skills/marees/SKILL.md'))).toEqual(latin1);
  expect(read(SKILL)).toBe(GOOD);
});

test('changes a file in a home only when its path is given', () => {
  const { run, read, at } = sandbox({ [`~/${SKILL}`]: BAD });
  expect(run(['check', '--fix']).stderr).toContain('only when their path is given');
  expect(read(`~/${SKILL}`)).toBe(BAD);
  run(['check', '--fix', at('~/.dsh')]);
  expect(read(`~/${SKILL}`)).toBe(GOOD);
});

test('leaves a file with hard links, which no write can both keep and make safe', () => {
  const { run, read, at } = sandbox({ [SKILL]: BAD });
  fs.linkSync(at(SKILL), at('other-name.txt'));
  expect(run(['check', '--fix']).stderr).toContain('was not fixed. It has hard links');
  expect([read(SKILL), fs.statSync(at(SKILL)).nlink]).toEqual([BAD, 2]);
});

test('leaves a read-only file', () => {
  const { run, read, at } = sandbox({ [SKILL]: BAD });
  fs.chmodSync(at(SKILL), 0o444);
  expect(run(['check', '--fix']).stderr).toContain('was not fixed. It is read-only.');
  expect(read(SKILL)).toBe(BAD);
});

describe.skipIf(process.platform === 'win32')('where there are modes and symbolic links', () => {
  test('keeps both', () => {
    const { run, read, at } = sandbox({ 'store/tides.txt': BAD, [SKILL]: '' });
    fs.chmodSync(at('store/tides.txt'), 0o751);
    fs.rmSync(at(SKILL));
    fs.symlinkSync(at('store/tides.txt'), at(SKILL));
    run(['check', '--fix']);
    expect(read('store/tides.txt')).toBe(GOOD);
    expect([fs.lstatSync(at(SKILL)).isSymbolicLink(), fs.statSync(at(SKILL)).mode & 0o777]).toEqual(
      [true, 0o751],
    );
  });

  test.each([
    ['outside the project', '../store/tide-chart', 'home: ../home'],
    ["in a harness's home", '~/.dsh/skills/tide-chart', 'home: ../home'],
    ['in a home inside the project', 'me/.dsh/skills/tide-chart', 'home: me'],
  ])('follows no link to a file %s, until that is named', (_, folder, config) => {
    const real = `${folder}/SKILL.md`;
    const { run, read, at } = sandbox({
      [real]: BAD,
      '.dsh/skills/.keep': '',
      'preamble.yaml': config,
    });
    fs.symlinkSync(at(folder), at(`${SKILL}/..`));
    for (const args of [['--no-home'], [SKILL]]) {
      expect(run(['check', '--fix', ...args]).stderr).toContain(
        `A link leads from it to ${at(real)}.`,
      );
    }
    expect(read(real)).toBe(BAD);
    expect(run(['check', '--fix', '.', at(real)]).stderr).toBe('Fixed 1 finding in 1 file.\n');
    expect(read(real)).toBe(GOOD);
  });

  test('fixes a home that is itself a link, but follows none out of it', () => {
    const [own, other] = ['~/dots/skills/tide-chart/SKILL.md', '~/work/a-b/SKILL.md'];
    const { run, read, at } = sandbox({ [own]: BAD, [other]: skill('A_B') });
    fs.symlinkSync(at('~/dots'), at('~/.dsh'));
    fs.symlinkSync(at('~/work/a-b'), at('~/dots/skills/a-b'));
    run(['check', '--fix', at('~/.dsh')]);
    expect([read(own), read(other)]).toEqual([GOOD, skill('A_B')]);
  });

  test('a write that stops short leaves the file as it was, and the rest are fixed', () => {
    const [large, text] = ['.dsh/skills/a-b/SKILL.md', skill('A_B') + 'Step.\n'.repeat(8000)];
    const { read, at } = sandbox({ [large]: text, [SKILL]: BAD });
    const command = [process.execPath, path.resolve('dist/cli.js'), 'check', '--fix'];
    const { stderr } = spawnSync('/bin/sh', ['-c', 'ulimit -f 8; exec "$@"', 'sh', ...command], {
      cwd: at('.'),
      env: { HOME: at('~/') },
      encoding: 'utf8',
    });
    expect(stderr).toContain(`${large} was not fixed.`);
    expect([read(large), read(SKILL)]).toEqual([text, GOOD]);
    expect(fs.readdirSync(at(`${large}/..`))).toEqual(['SKILL.md']);
  });

  test.each(['SIGINT', 'SIGTERM'] as const)(
    '%s in a write stops it, and leaves no draft',
    (signal) => {
      const [first, hook] = ['.dsh/skills/a-b/SKILL.md', '../interrupt.cjs'];
      const { run, read, at } = sandbox({
        [first]: skill('A_B'),
        [SKILL]: BAD,
        [hook]: `const fs = require('fs'), { renameSync } = fs;
        fs.renameSync = (...args) => (process.kill(process.pid, '${signal}'), renameSync(...args));`,
      });
      const env = { NODE_OPTIONS: `--require "${at(hook)}"` };
      expect(run(['check', '--fix'], { env }).signal).toBe(signal);
      expect([read(first), read(SKILL)]).toEqual([skill('a-b'), BAD]);
      expect(fs.readdirSync(at(`${first}/..`))).toEqual(['SKILL.md']);
    },
  );
});

// Node cannot set an attribute, so this needs the `attr` package.
test.runIf(findProgram('setfattr'))('keeps extended attributes', () => {
  const { run, read, at } = sandbox({ [SKILL]: BAD });
  execFileSync('setfattr', ['-n', 'user.origin', '-v', 'harbour', at(SKILL)]);
  run(['check', '--fix']);
  const kept = execFileSync('getfattr', [
    '--absolute-names',
    '--only-values',
    '-n',
    'user.origin',
    at(SKILL),
  ]);
  expect([read(SKILL), String(kept)]).toEqual([GOOD, 'harbour']);
});

describe('a file that cannot take its fix does not stop the rest', () => {
  const FIRST = '.dsh/skills/a-b/SKILL.md';

  /** Fixes two skills, with `interfere` between the first reading and the first writing. */
  async function fixWith(interfere: (box: ReturnType<typeof sandbox>) => void) {
    const box = sandbox({ [FIRST]: skill('A_B'), [SKILL]: BAD, 'preamble.yaml': 'home: home' });
    const stderr = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
    let passes = 0;
    try {
      await fixAll(() => {
        const checked = filesUnder(openWorkspace({}, [box.at('.')]), [box.at('.')]);
        const findings = everyFinding(checked);
        if (passes++ === 0) interfere(box);
        return { checked, findings };
      });
      expect(box.read(SKILL)).toBe(GOOD);
      expect(fs.readdirSync(box.at(`${FIRST}/..`))).toEqual(['SKILL.md']);
      return { text: box.read(FIRST), stderr: stderr.mock.calls.join('') };
    } finally {
      vi.restoreAllMocks();
    }
  }

  test('when it changed meanwhile', async () => {
    const { text, stderr } = await fixWith(({ write }) => write(FIRST, `${skill('A_B')}More.`));
    expect(text).toBe(`${skill('A_B')}More.`);
    expect(stderr).toContain('It changed while it was being checked.');
  });

  test('when the system refuses', async () => {
    const { text, stderr } = await fixWith(() =>
      vi.spyOn(fs, 'renameSync').mockImplementationOnce(() => {
        throw Object.assign(new Error('read-only'), { code: 'EROFS' });
      }),
    );
    expect(text).toBe(skill('A_B'));
    expect(stderr).toContain('It cannot be written (EROFS).');
  });

  test('when its owner cannot be kept', async () => {
    const { text, stderr } = await fixWith(({ at }) => {
      const foreign = Object.assign(fs.statSync(at(FIRST)), { uid: 54321 });
      vi.spyOn(fs, 'statSync').mockReturnValueOnce(foreign);
      vi.spyOn(fs, 'chownSync').mockImplementationOnce(() => {
        throw Object.assign(new Error('not permitted'), { code: 'EPERM' });
      });
    });
    expect(text).toBe(skill('A_B'));
    expect(stderr).toContain('Replacing it would change its owner or group.');
  });
});

test('on any mix of faults it settles, adds no finding and leaves the body alone', () => {
  const faults = fc.record({
    bom: fc.constantFrom('', '\ufeff'),
    open: fc.constantFrom('---', '\n---', '--- ', ' \n\n---\t'),
    name: fc.constantFrom(
      'name: s-N',
      'name: S_N',
      'name: "S N" # kept',
      'name：s-N',
      'name: Other_N',
    ),
    description: fc.constantFrom(
      'Use when sailing.',
      'Use when: "sailing"',
      "Use when: it's 潮汐",
      '[a] Use when \\ asked',
      '>\n  Use when: sailing',
    ),
    close: fc.constantFrom('---', '---  '),
    eol: fc.constantFrom('\n', '\r\n'),
  });
  const samples = fc.sample(faults, { seed: 1, numRuns: 80 }).map((each, index) => {
    const { bom, open, name, description, close, eol } = each;
    const body = `${eol}Steps: 一  ${eol}---${eol}name: Not_This`;
    const head = [
      open,
      name.replace('N', String(index)),
      `description: ${description}`,
      close,
    ].join('\n');
    return {
      path: `.agents/skills/s-${index}/SKILL.md`,
      text: bom + head.replaceAll('\n', eol) + body,
      body,
      eol,
    };
  });
  const { json, read, run } = sandbox(
    Object.fromEntries(samples.map(({ path, text }) => [path, text])),
  );
  const namesOf = (report: { findings: Record<string, string>[] }) =>
    report.findings.map(({ path, rule }) => `${path} ${rule}`);

  const before = json(['check']);
  const after = json(['check', '--fix']);
  expect(after.summary.errors).toBeLessThan(before.summary.errors / 2);
  const known = new Set(namesOf(before));
  expect(namesOf(after).filter((name) => !known.has(name))).toEqual([]);
  expect(after.findings.filter(({ fixable }: { fixable: boolean }) => fixable)).toEqual([]);
  expect(run(['check', '--fix']).stderr).toBe('');
  for (const { path, body, eol } of samples) {
    expect(read(path).slice(-body.length)).toBe(body);
    expect(read(path).replaceAll(eol, '')).not.toMatch(/[\r\n]/);
  }
});
