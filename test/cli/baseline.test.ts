import fs from 'node:fs';
import { expect, test } from 'vitest';
import { projectOf } from '../../server/src/engine/project/project';
import { newFindingsOf } from '../../server/src/features/check/baseline';
import { at, memoryWorkspace, skill } from '../support/workspace';
import { LATE, sandbox } from '../support/sandbox';

const [A, B] = ['.dsh/skills/a/SKILL.md', 'web/skills/b/SKILL.md'];
const WRITE = ['check', '--write-baseline', 'b.json'];
const entriesOf = (text: string) =>
  JSON.parse(text).findings.map(({ path, rule }: Record<string, string>) => `${path} ${rule}`);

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

test('a baseline accepts what is there, over moved lines, and says what is removable', () => {
  const [a, b] = ['.dsh/skills/a/SKILL.md', '.dsh/skills/b/SKILL.md'];
  const { run, write, json } = sandbox({ [a]: skill('Bad_A') });
  expect(run(['check', '--write-baseline', 'accepted.json']).status).toBe(0);
  write(a, skill('Bad_A').replace('name:', '# Moved down.\nname:').replaceAll('\n', '\r\n'));
  expect(run(['check', '--baseline', 'accepted.json']).status).toBe(0);
  write('preamble.yaml', 'baseline: accepted.json\n');
  write(b, skill('Bad_B', 'Use for berths.'));
  expect(json(['check']).findings).toMatchObject([{ path: expect.stringContaining('b') }]);
  write(a, skill('a'));
  const { stdout, stderr } = run(['check']);
  expect(stdout + stderr).toContain('removable');
});
