import { expect, test } from 'vitest';
import { check, TIDES, withFields } from '../check';

const RULE = 'file/second-frontmatter';
const FIELDS = 'name: tides\ndescription: Use for tides.';
const SECOND = withFields('user-invocable: false');

test.each([
  [SECOND, 'Steps.\n'],
  [`\n# Tides\n\n${SECOND}`, '\n# Tides\n\nSteps.\n'],
  [SECOND.slice(4), 'Steps.\n'],
])('%j is merged into the first block', (body, rest) => {
  for (const eol of ['\n', '\r\n']) {
    const text = withFields(FIELDS, body).replaceAll('\n', eol);
    const merged = withFields(`${FIELDS}\nuser-invocable: false`, rest).replaceAll('\n', eol);
    expect(check({ [TIDES]: text }, ['codex']).fix(RULE)).toMatchObject({ text: merged, left: [] });
  }
});

test("a rule's scope in a second block", () => {
  const rule = withFields('description: Python', withFields('paths: "*.py"'));
  const { message } = check({ '.claude/rules/python.md': rule }, ['claude-code']).only(RULE);
  expect(message).toMatch(/^Claude Code will read only the first block .* ignore `paths` here/);
});

test('where both have a key, only the author knows which is meant', () => {
  const text = withFields(FIELDS, withFields(FIELDS));
  expect(check({ [TIDES]: text }, ['codex']).only(RULE).fixes).toEqual([]);
});

test.each([`Write this:\n\n${SECOND}`, `\`\`\`\n${SECOND}\`\`\`\n`, '---\nNote: be brief.\n---\n'])(
  '%j is part of the body',
  (body) => {
    expect(check({ [TIDES]: withFields(FIELDS, body) }, ['codex']).rules).toEqual([]);
  },
);
