import { describe, expect, test } from 'vitest';
import { against, entryOf } from '../../../server/src/features/check/baseline';
import {
  baselineText,
  readBaseline,
  type Baseline,
} from '../../../server/src/features/check/baseline-file';
import { at, memoryWorkspace, skill } from '../../support/workspace';

const rulesOf = (findings: readonly { rule: string }[]) => findings.map(({ rule }) => rule);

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
    const { accepted, spare } = against(now.project, baseline, findings);
    expect(baseline.entries.filter(spare)).toEqual([]);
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
