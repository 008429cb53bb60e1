import { expect, it } from 'vitest';
import { safeFixesOf } from '../../server/src/features/check/fixes';
import { applyEdits } from '../../server/src/model/edits';
import { at, skill } from '../support/workspace';
import { check, TIDES, withFields } from './check';

const PLACES = {
  dsh: '.dsh/skills',
  codex: '.agents/skills',
  'claude-code': '.claude/skills',
  gemini: '.gemini/skills',
  opencode: '.opencode/skills',
  hermes: '~/.hermes/skills',
};
/** What stands before the fields: each holds a fault with a safe fix. */
const STARTS = ['\ufeff\n--- \n', '---\nlicense: `MIT`: or not\n'];
const NAMES = ['name: tides\n', 'name: Tides\n', 'name: sea: tides\n', 'name: 42\n', ''];
const DESCRIPTIONS = [
  'description: Use when asked.\n',
  'description: Use when: asked.\n',
  'description:\n',
  '',
];

const texts = STARTS.flatMap((start) =>
  NAMES.flatMap((name) =>
    DESCRIPTIONS.map((description) => `${start}${name}${description}---\nSteps.\n`),
  ),
);

it.each(Object.entries(PLACES))('a safe fix uncovers nothing worse in %s', (harness, root) => {
  const path = `${root}/tides/SKILL.md`;
  const kindsIn = (result: ReturnType<typeof check>) =>
    result.all.map(({ rule, severity }) => `${rule} ${severity}`);
  const surprises = texts.flatMap((text) => {
    const before = check({ [path]: text }, [harness]);
    const { edits, removeBom, count } = safeFixesOf(before.all);
    if (count === 0) return [];
    const file = before.files.tryRead(at(path))!;
    const fixed = (file.hasBom && !removeBom ? '\ufeff' : '') + applyEdits(file.text, edits);
    const known = kindsIn(before).flatMap((kind) => [kind, kind.replace('error', 'warning')]);
    return kindsIn(check({ [path]: fixed }, [harness]))
      .filter((kind) => !known.includes(kind))
      .map((kind) => `${kind} after fixing ${JSON.stringify(text.slice(0, 90))}`);
  });
  expect(surprises).toEqual([]);
});

it.each(Object.entries(PLACES))('one slip gives one finding in %s', (harness, root) => {
  const rulesOf = (text: string) => check({ [`${root}/tides/SKILL.md`]: text }, [harness]).rules;
  expect({
    unclosed: rulesOf('---\nname: tides\ndescription: Use when asked.\nSteps.\n'),
    noColon: rulesOf('---\nname: tides\ndescription\n---\n'),
    noColonInName: rulesOf('---\nname tides\ndescription: Use when asked.\n---\n'),
    openQuote: rulesOf('---\nname: "tides\ndescription: Use when asked.\n---\n'),
  }).toEqual({
    unclosed: ['skill/frontmatter'],
    noColon: ['skill/yaml'],
    noColonInName: ['skill/yaml'],
    openQuote: ['skill/yaml'],
  });
});

it.each([
  ['lone CRs', skill('tides').replaceAll('\n', '\r'), 'lone carriage return'],
  ['a value that is all comment', skill('tides', '#1 tool for tides'), 'from `#` on for a comment'],
  ['a no-break space', withFields('name:\u00a0tides\ndescription: Use when asked.'), 'no-break'],
])('names the cause of %s', (_, text, words) => {
  expect(check({ [TIDES]: text }).all.map(({ message }) => message)).toEqual([
    expect.stringContaining(words),
  ]);
});

it('replaces a full-width space after a key', () => {
  const text = withFields('name:\u3000tides\ndescription: Use when asked.');
  expect(check({ [TIDES]: text }).fix('skill/yaml')).toMatchObject({
    text: withFields('name: tides\ndescription: Use when asked.'),
    left: [],
  });
});

it('suggests the spelling of a field that the harness in use reads', () => {
  const text = skill('tides', undefined, 'when-to-use: At sea.\n');
  const messageIn = (root: string) =>
    check({ [`${root}/skills/tides/SKILL.md`]: text }).only('skill/field').message;
  expect(messageIn('.claude')).toContain('`when_to_use`');
  expect(messageIn('.dsh')).toContain('`whenToUse`');
});
