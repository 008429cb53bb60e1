import { expect, test } from 'vitest';
import { readCases, recordedKinds } from '../../scripts/docs/recorded-kinds';
import { HARNESSES } from '../../server/src/harnesses';
import { recorded } from '../../server/src/harnesses/kit/facts';

const CASES = readCases('test/cases');

test('each kind that a release calls recorded has a case', () => {
  const kinds = recordedKinds(CASES);
  for (const { id, releases } of HARNESSES) {
    for (const { version, evidence } of releases) {
      const called = Object.keys(evidence).filter((kind) => evidence[kind] === 'recorded');
      expect(kinds[id]?.[version] ?? [], `${id} ${version}`).toEqual(
        expect.arrayContaining(called),
      );
    }
  }
});

test('a release or a kind without cases gets no evidence', () => {
  expect(recorded('qwen-code', '9.0.0', ['skill']).evidence).toEqual({});
  expect(recorded('qwen-code', '0.24.4', ['skill', 'manifest']).evidence).toEqual({
    skill: 'recorded',
  });
});

test('the kinds follow from the files of the cases that a real package answered', () => {
  const one = { harness: 'qwen-code', files: { 'repo/QWEN.md': '' }, expect: {} };
  const from = (recordedFrom: string) => recordedKinds([{ ...one, recordedFrom }])['qwen-code'];
  expect(from('@qwen-code/qwen-code 0.24.4')).toEqual({ '0.24.4': ['instructions'] });
  expect(from('the source of 0.24.4')).toEqual({});
});
