import { expect, test } from 'vitest';
import { skill } from '../../support/workspace';
import { check, TIDES } from '../check';
import { GOOD } from '../inputs';

const linking = (body: string) =>
  check({
    [TIDES]: `${GOOD}\n${body}\n`,
    '.agents/skills/tides/references/ports.md': '',
    '.agents/skills/tides/潮 汐.md': '',
    'docs/sea.md': '',
  });

test.each([
  '[a](references/ports.md#dover) [b](./references/) [c](<潮 汐.md>) [d](%E6%BD%AE%20%E6%B1%90.md)',
  '[a](https://example.com/x.md) [b](#top) [c](/etc/x.md) [d](mailto:a@example.com) [e](example.com)',
  '`[a](gone.md)`\n\n```\n[b](gone.md)\n```\n\n<!-- [c](gone.md) -->',
  '[a](url) [w](wiki/runbook) [b]({name}.md) [c](path/to/file.md) [d]($DIR/x.md) [e](docs/sea.md)',
])('%j is fine', (body) => expect(linking(body).found).toEqual([]));

test.each(['references/port.md', 'reference/ports.md', 'References/Ports.md'])(
  '%s gets the nearest file',
  (target) => {
    const result = linking(`See [the ports](${target}#dover "Ports").`);
    expect(result.found).toEqual([`skill/broken-link warning [dsh,codex] «${target}»`]);
    expect(result.fix('skill/broken-link').text).toContain('(references/ports.md#dover "Ports")');
  },
);

test.each([
  '[a](gone.md) <!-- [b](old.md) -->',
  '<!-- [b](old.md)\n\n[c](old.md) --> and [a](gone.md)',
  'Empty: <!--> [a](gone.md)',
])('only the link outside the comment counts in %j', (body) => {
  expect(linking(body).found).toEqual(['skill/broken-link warning [dsh,codex] «gone.md»']);
});

test("a template's links are placeholders", () => {
  expect(check({ 'template/SKILL.md': `${skill('template')}[a](gone.md)` }).found).toEqual([]);
});

test('a link definition counts', () => {
  expect(linking('[ports]: gone.md').rules).toEqual(['skill/broken-link']);
});
