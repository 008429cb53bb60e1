import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { projectOf } from '../../server/src/engine/project/project';
import { against, entryOf, newFindingsOf } from '../../server/src/features/check/baseline';
import {
  baselineText,
  readBaseline,
  type Baseline,
} from '../../server/src/features/check/baseline-file';
import { at, memoryWorkspace, skill } from '../support/workspace';
import { LATE, sandbox } from '../support/sandbox';

const [A, B] = ['.dsh/skills/a/SKILL.md', 'web/skills/b/SKILL.md'];
const WRITE = ['check', '--write-baseline', 'b.json'];
const rulesOf = (findings: readonly { rule: string }[]) => findings.map(({ rule }) => rule);
const entriesOf = (text: string) =>
  JSON.parse(text).findings.map(({ path, rule }: Record<string, string>) => `${path} ${rule}`);

describe('an entry accepts one loss', () => {
  /** The rules that are reported after a change, with all accepted before it. */
  function after(harness: string, before: Record<string, string>, change: Record<string, string>) {
    const setup = { harnesses: [harness] };
    const old = memoryWorkspace(before, setup);
    expect(old.allFindings()).not.toEqual([]);
    const text = baselineText(old.allFindings().map((each) => entryOf(old.project, each)));
    const now = memoryWorkspace({ ...before, ...change, 'b.json': text }, setup);
    const findings = now.allFindings();
    const baseline = readBaseline(now.files, at('b.json')) as Baseline;
    const { accepted, unused } = against(now.project, baseline, findings);
    expect(unused()).toEqual([]);
    return rulesOf(findings.filter((each) => !accepted.includes(each)));
  }

  test.each([
    [110, []],
    [111, ['instructions/budget']],
    [192_232, ['instructions/budget']],
  ])('a cut of 100 bytes that becomes one of %d', (lost, rules) => {
    const cutBy = (bytes: number) => ({ 'AGENTS.md': 'a'.repeat(32_768 + bytes) });
    expect(after('codex', cutBy(100), cutBy(lost))).toEqual(rules);
  });

  test('until its severity rises', () => {
    const sized = (length: number) => ({
      '.github/skills/a/SKILL.md': skill('a', 'Use when '.padEnd(length, 'a')),
    });
    expect(after('copilot', sized(1020), sized(1024))).toEqual([]);
    expect(after('copilot', sized(1020), sized(1025))).toEqual(['skill/description-length']);
  });

  test('until a catalog or a prompt is further over its budget', () => {
    const prompt = (length: number) => ({
      'a.system.md': `---\nbudget: 10\n---\n${'a'.repeat(length)}`,
    });
    expect(after('dsh', prompt(30), prompt(31))).toEqual([]);
    expect(after('dsh', prompt(30), prompt(40))).toEqual(['prompt/budget']);
    const skills = (from: number, to: number) =>
      Object.fromEntries(
        Array.from({ length: to - from }, (_, n) => [
          `.github/skills/s${from + n}/SKILL.md`,
          skill(`s${from + n}`, `Use when ${String(from + n).repeat(130)}`),
        ]),
      );
    expect(after('copilot', skills(100, 150), skills(150, 170))).toContain('skill/catalog-budget');
  });
});

test('version 1 still accepts all that it did, and says what it cannot compare', () => {
  const { run, json, write } = sandbox({
    // Written by the first release, when AGENTS.md had 2,190 of these lines.
    'b.json': fs.readFileSync('test/fixtures/baseline-version-1.json'),
    'AGENTS.md': 'Keep it small.\n'.repeat(3000),
    '.codex/config.toml': '',
    [A]: '---\nname: Bad_A\ndescription: Use when sailing.\n---\nSee [x](gone.md) and [x](gone.md).\n',
  });
  write('preamble.yaml', 'baseline: b.json\nharnesses: [dsh, codex]\n');
  const old = { reason: expect.stringContaining('severity or size') };
  expect(json(['check'])).toMatchObject({ findings: [], baseline: { accepted: 4 } });
  expect(json(['check']).unchecked).toContainEqual(expect.objectContaining(old));
  run([...WRITE, '--rule', 'skill/name-format']);
  expect(json(['check']).unchecked).toContainEqual(expect.objectContaining(old));
  run(WRITE);
  expect(json(['check']).unchecked).not.toContainEqual(expect.objectContaining(old));
});

test.each([
  [undefined, 'does not exist'],
  ['{"version": 2,\n<<<<<<< ours', 'Line 2'],
  ['{"version":1,"data":[1]}', 'no list'],
  ['{"version":9,"findings":[]}', 'later release'],
  ['{"version":2,"findings":[{"path":"a"}]}', 'wrong field'],
])('the baseline %s is an error in the command and in the editor', (text, cause) => {
  const entries = { 'preamble.yaml': 'baseline: b.json\n', ...(text && { 'b.json': text }) };
  const { status, stderr } = sandbox(entries).run(['check']);
  expect([status, stderr]).toEqual([2, expect.stringContaining(cause)]);
  const { project, textAt } = memoryWorkspace(entries);
  const findings = newFindingsOf(project, at('preamble.yaml'), 'file');
  expect(findings).toMatchObject([{ severity: 'error', message: expect.stringContaining(cause) }]);
  expect(textAt(findings[0]!.at)).toBe('b.json');
});

test.each(['.', 'web'])('the baseline of %s holds in a nested project, for both', (cwd) => {
  const config = (folder: string) => (folder === cwd ? 'baseline: b.json\n' : '');
  const entries = {
    'preamble.yaml': config('.'),
    'web/preamble.yaml': config('web'),
    [B]: skill('Bad_B'),
  };
  const { run, read, json } = sandbox(entries);
  run(WRITE, { cwd });
  expect(json(['check'])).toMatchObject({ findings: [], baseline: { accepted: 1 } });
  expect(json(['check'], { cwd: 'web' }).findings).toEqual([]);
  const file = `${cwd}/b.json`;
  const { workspace, findings } = memoryWorkspace({ ...entries, [file]: read(file) });
  expect(findings(B)).toHaveLength(1);
  expect(newFindingsOf(projectOf(workspace, at(B)), at(B))).toEqual([]);
});

test.each([{}, { 'web/preamble.yaml': '' }])('a part is rewritten, and the rest kept', (more) => {
  const { run, read, write } = sandbox({ [A]: skill('Bad_A'), [B]: skill('Bad_B'), ...more });
  run(WRITE);
  write(A, skill('a', LATE));
  write(B, skill('b', 'Moors boats. Use in harbour.'));
  run([...WRITE, 'web']);
  expect(entriesOf(read('b.json'))).toEqual([`${A} skill/name-format`, `${B} skill/trigger-first`]);
  write(B, skill('Bad_B'));
  run([...WRITE, '--rule', 'skill/name-format']);
  expect(entriesOf(read('b.json'))).toEqual([`${B} skill/name-format`, `${B} skill/trigger-first`]);
});

test('--severity hides warnings, and they still count', () => {
  const { run } = sandbox({ [A]: `${skill('a')}See [this](gone.md).\n` });
  expect(run(['check', '--severity', 'error']).status).toBe(0);
  expect(run(['check', '--severity', 'error', '--max-warnings', '0']).status).toBe(1);
});
