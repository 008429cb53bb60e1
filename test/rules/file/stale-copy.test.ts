import { expect, test } from 'vitest';
import { unified } from '../../support/unified';
import { at, skill } from '../../support/workspace';

const [SOURCE, COPY] = ['.claude/skills/tides', '.agents/skills/tides'];

function copied() {
  const files = { [`${SOURCE}/SKILL.md`]: skill('tides'), [`${SOURCE}/run.sh`]: 'a\nb\n' };
  const memory = unified(files, ['claude-code', 'codex'], { mayLink: false });
  const found = () => memory.allFindings().filter(({ rule }) => rule === 'file/stale-copy');
  return { ...memory, found };
}

test('is silent on a fresh copy, whatever its line endings', () => {
  const { found, write, textOf } = copied();
  expect(found()).toEqual([]);
  for (const path of [`${COPY}/SKILL.md`, `${SOURCE}/run.sh`])
    write(path, textOf(path)!.replaceAll('\n', '\r\n'));
  expect(found()).toEqual([]);
});

test.each([
  [`${SOURCE}/SKILL.md`, 'is out of date'],
  [`${SOURCE}/run.sh`, 'is out of date'],
  [`${SOURCE}/new.txt`, 'is out of date'],
  [`${COPY}/SKILL.md`, 'was edited'],
  [`${COPY}/new.txt`, 'was edited'],
])('marks the copy after a change of %s, until it is unified again', (path, words) => {
  const { found, write, textOf, textAt, again } = copied();
  write(path, `${textOf(path) ?? ''}More.\n`);
  const [finding] = found();
  expect(finding).toMatchObject({ severity: 'error', at: { path: at(`${COPY}/SKILL.md`) } });
  expect(finding!.message).toContain(words);
  expect(textAt(finding!.at)).toMatch(/^<!-- Generated/);
  again();
  expect(found()).toEqual([]);
  expect(textOf(path)).toContain('More.');
});

test('says so where the source is gone', () => {
  const { found, disk, files, again } = copied();
  disk.remove(at(SOURCE));
  files.changed(at(SOURCE));
  expect(found()[0]?.message).toContain('which is gone');
  expect(again().changes).toEqual({});
});

test('is silent on a text that quotes the marker', () => {
  const { found, write, textOf } = copied();
  write('AGENTS.md', `A copy starts so:\n\n${/<!--.*/.exec(textOf(`${COPY}/SKILL.md`)!)![0]}\n`);
  expect(found()).toEqual([]);
});

test('a copy and its source do not shadow each other', () => {
  const harnesses = ['claude-code', 'codex', 'copilot', 'opencode'];
  const files = { [`${SOURCE}/SKILL.md`]: skill('tides') };
  expect(unified(files, harnesses, { mayLink: false }).allFindings()).toEqual([]);
});
