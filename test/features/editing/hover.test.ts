import MarkdownIt from 'markdown-it';
import { expect, test } from 'vitest';
import type { Hover, MarkupContent } from 'vscode-languageserver';
import { ROOT, skill } from '../../support/workspace';
import { editor, PROMPT_FILE, SKILL_FILE } from './fixture';

async function hover(entries: Record<string, string>) {
  const found = await (await editor(entries)).ask<Hover | null>('hover');
  return (found?.contents as MarkupContent | undefined)?.value;
}

const HEAD = `---
variables:
  who: {default: you, description: The reader}
  model:
scopes:
  review: {variables: {who: a reviewer}}
  audit: {extends: review}
---
`;
const inBody = (body: string) => hover({ [PROMPT_FILE]: HEAD + body });

test('a variable shows each value with its origin', async () => {
  expect(await inBody('<<w|ho>>')).toBe(
    [
      '**who**',
      'The reader',
      'Value (agent.system.md):',
      '```text\nyou\n```',
      'Value (scope review):',
      '```text\na reviewer\n```',
    ].join('\n\n'),
  );
  expect(await inBody('<<mo|del>>')).toContain('the caller gives it');
  expect(await inBody('<<da|te>>')).toContain('Value (built in):\n\n```text\n2026-01-02');
  expect(await inBody('<<unkn|own>>')).toBeUndefined();
});

test('a section shows its fate in each scope', async () => {
  const text = await inBody('<!-- section: |a order=3 -->\nA\n<!-- section: a scope=review -->\nB');
  expect(text).toContain('**no scope**\n\nSent at order 3.');
  expect(text).toContain(
    '**scope review and scope audit**\n\nNot sent. Overridden by a in scope review.',
  );
});

test('scopes, attributes and keys say what they are', async () => {
  expect(await inBody('<!-- section: a scope=au|dit -->')).toContain('It extends review.');
  expect(await inBody('<!-- section: a com|plete -->')).toContain('whole system prompt');
  expect(await hover({ [PROMPT_FILE]: '---\nbud|get: 5\n---\n' })).toContain('most bytes');
  expect(await hover({ [PROMPT_FILE]: '---\nvariables:\n  a: bud|get\n---\n' })).toBeUndefined();
});

test("a skill's field says who reads it", async () => {
  const text = await hover({ [SKILL_FILE]: skill('tides', 'Use it.', 'user-in|vocable: true\n') });
  expect(text).toMatch(/a person can run\.\n\nRead by dsh/);
});

test('a description shows as each harness lists it', async () => {
  const description = `Use when ${'tide '.repeat(120)}end`;
  const text = await hover({
    [SKILL_FILE]: skill('tides', `|${description}`),
    'preamble.yaml': 'harnesses: [dsh, opencode]',
  });
  expect(text).toContain(`**dsh**\n\n\`\`\`text\n${description.slice(0, 497)}...\n`);
  expect(text).toContain(`**OpenCode**\n\n\`\`\`text\n${description}\n`);
  expect(await hover({ [SKILL_FILE]: skill('Tides', 'Use| it.') })).toContain(
    '**dsh**\n\nNot listed.',
  );
});

test("a persona's variable shows its value", async () => {
  const text = await hover({
    '~/.dsh/cordis.patch.yml': '- id: system-prompt\n  config:\n    persona: In {{c|wd}}.\n',
    'AGENTS.md': 'Hi.',
  });
  expect(text).toContain('```text\n' + ROOT + '\n```');
});

test.each([
  '[a](command:run) ![b](https://example.com/b.png) <b>c</b> www.example.com me@example.com',
  '```\n# Heading\n[a](b)\n````',
  '`` `[a](b)` `` \\`[a](b)` ``[a](b)`',
  '1. item',
])("a user's text stays text: %j", async (text) => {
  const value = JSON.stringify(text);
  const markdown = await hover({
    [PROMPT_FILE]: `---\nvariables:\n  v: {default: ${value}, description: ${value}}\n---\n<<|v>>`,
  });
  const html = new MarkdownIt({ html: true, linkify: true }).render(markdown!);
  expect(new Set(html.match(/(?<=<)\w+/g))).toEqual(new Set(['p', 'strong', 'pre', 'code']));
  expect(html.match(/<pre>/g)).toHaveLength(1);
});

test('a variable shows its value in every scope', async () => {
  const scopes = Array.from({ length: 12 }, (_, n) => `  s${n}: {variables: {who: v${n}}}\n`);
  const text = `---\nvariables: {who: you}\nscopes:\n${scopes.join('')}---\n<<w|ho>>`;
  expect((await hover({ [PROMPT_FILE]: text }))?.match(/^Value /gm)).toHaveLength(13);
});
