import { expect, test } from 'vitest';
import { at } from '../../support/workspace';
import { check } from '../check';

const RULES = [
  'Use pnpm.',
  'Run the tests.',
  'Keep changes small.',
  'Write plainly.',
  'Sign each commit.',
];

const copies = (original: string[], copy: string[], eol = '\n') =>
  check({ 'AGENTS.md': original.join('\n'), 'CLAUDE.md': copy.join(eol) }, [
    'codex',
    'claude-code',
  ]);

test.each(['\n', '\r\n'])('the line that differs is marked in the copy, with %j', (eol) => {
  const { only, textAt } = copies([...RULES, 'Use Node 22.'], ['Use Node 20.', ...RULES], eol);
  const finding = only('instructions/drifted');
  expect(finding).toMatchObject({
    severity: 'warning',
    harnesses: ['claude-code'],
    at: { path: at('CLAUDE.md') },
    fixes: [],
  });
  expect([finding.at, finding.related![0]!.at].map(textAt)).toEqual([
    'Use Node 20.',
    'Use Node 22.',
  ]);
});

test.each([
  ['an exact copy', RULES, RULES],
  ['a copy with additions', RULES, [...RULES, 'Use Node 20.']],
  ['lines that name a harness', ['# For Codex', ...RULES], ['# For Claude', ...RULES]],
  [
    'too little in common',
    [...RULES.slice(1), 'Use Node 22.'],
    [...RULES.slice(1), 'Use Node 20.'],
  ],
])('%s is no drift', (_, original, copy) => {
  expect(copies(original, copy).rules).not.toContain('instructions/drifted');
});
