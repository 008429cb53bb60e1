import { afterEach, describe, expect, test } from 'vitest';
import zhCn from '../../../l10n/bundle.l10n.zh-cn.json';
import zhTw from '../../../l10n/bundle.l10n.zh-tw.json';
import { matrixOf } from '../../../server/src/features/reach';
import { publishedOf } from '../../../server/src/features/reach/published';
import { useTranslations } from '../../../server/src/i18n';
import { memoryWorkspace, skill } from '../../support/workspace';

afterEach(() => useTranslations({}));

function publishing(harnesses: string[], texts: Record<string, string>) {
  const entries = Object.entries(texts).map(([name, text]) => [`skills/${name}/SKILL.md`, text]);
  const { project, allFindings } = memoryWorkspace(Object.fromEntries(entries), { harnesses });
  const rows = matrixOf(project).map((row) => ({
    ...row,
    harnesses: row.harnesses.filter(({ applies }) => applies),
  }));
  return { findings: allFindings(), faults: publishedOf(rows)!.faults };
}

const long = (name: string, length: number) =>
  skill(name, `Use when asked for ${name}. `.padEnd(length, name));

describe.each([
  ['English', {}, false],
  ['Simplified Chinese', zhCn, true],
  ['Traditional Chinese', zhTw, true],
])('in %s', (_, bundle, isChinese) => {
  test('one fault in two harnesses is one finding, and one thing to fix first', () => {
    useTranslations(bundle);
    const { findings, faults } = publishing(['dsh', 'codex'], { tides: '---\nname: tides\n---\n' });
    expect(findings).toMatchObject([
      { rule: 'skill/description-missing', harnesses: ['dsh', 'codex'] },
    ]);
    expect(faults).toMatchObject([{ extent: expect.stringMatching(/dsh.*Codex/) }]);
    expect(/\p{Script=Han}/u.test(faults[0]!.reason)).toBe(isChinese);
  });

  test("one fault in three skills is one thing to fix for each harness's own limit", () => {
    useTranslations(bundle);
    const texts = { ebb: long('ebb', 1100), flood: long('flood', 1200), neap: long('neap', 1300) };
    const { findings, faults } = publishing(['dsh', 'hermes'], texts);
    // Each harness cuts at a place of its own.
    const cuts = findings.map(({ rule, harnesses }) => `${rule} ${harnesses}`).sort();
    expect(cuts).toEqual(
      ['dsh', 'hermes'].flatMap((id) => Array(3).fill(`skill/description-length ${id}`)),
    );
    const limits = faults.map(({ extent, reason }) => [
      extent.match(/\d+|dsh|Hermes/g),
      reason.match(/\b(?:500|60)\b/g),
    ]);
    expect(limits).toEqual([
      [expect.arrayContaining(['3', 'dsh']), ['500']],
      [expect.arrayContaining(['3', 'Hermes']), ['60']],
    ]);
  });
});

test('a skill that is listed without its description is not counted as whole', () => {
  const { project } = memoryWorkspace({ 'skills/tides/SKILL.md': skill('tides') });
  const { tallies } = publishedOf(matrixOf(project, undefined, project.harnesses))!;
  expect(tallies.map(({ title, text }) => `${title}: ${text}`)).toEqual([
    'dsh: 1 whole',
    'Codex: 1 by name only',
    'Claude Code: 1 whole',
    'Copilot CLI: 1 whole',
  ]);
});
