import { readdirSync, readFileSync } from 'node:fs';
import { decompress } from 'fzstd';
import { describe, expect, it } from 'vitest';
import { scrub } from '../../scripts/record/logs/scrub';
import { startMock } from '../../scripts/record/mock';
import { chatCompletions } from '../../scripts/record/protocols';

describe('scrubbing', () => {
  const keep = {
    own: ['# Mine\n\nKeep this line as it is.\n'],
    framing: /^Context\./,
    shipped: ['run'],
  };

  it.each([
    ['<a>\n# Title\nSome words.\n\n# Mine\n</a>', '<a>\nFiller.\n\n# Mine\n</a>'],
    ['Keep this line as it is.', 'Keep this line as it is.'],
    ['Keep this line as', 'Filler.'],
    ['Context. Some words follow here.', 'Context. Filler.'],
    ['- run: Some words.\nAnd more.\n', '- run: Filler.\n'],
    ['- run: Some words. (file: r0/run.md)', '- run: Filler. (file: r0/run.md)'],
    ['{"id":1,"text":"Some words follow here."}', '{"id":1,"text":"Filler."}'],
    ['user/message', 'user/message'],
  ])('turns %j into %j', (text, scrubbed) => {
    expect(scrub({ deep: [text, 1, null] }, keep)).toEqual({ deep: [scrubbed, 1, null] });
  });

  it("keeps a tool's name and drops its schema", () => {
    const tool = { name: 'read', description: 'Reads a file for you.', parameters: { a: 1 } };
    expect(scrub(tool, keep)).toEqual({
      name: 'read',
      description: 'Filler.',
      parameters: { type: 'object' },
    });
  });
});

const folder = new URL('../fixtures/logs/', import.meta.url);
const logs = readdirSync(folder, { recursive: true }).filter((name) => name.includes('.jsonl'));

it.each(logs)('%s names no temporary folder and holds no long line', (name) => {
  const bytes = readFileSync(new URL(name, folder));
  const text = new TextDecoder().decode(name.endsWith('.zstd') ? decompress(bytes) : bytes);
  expect(text).toContain('/workspace');
  expect(text).not.toMatch(/record-\w{6}/);
  expect(text).not.toMatch(/(?:[a-z,.]+ ){15}/i);
});

it('the mock plays its script, and keeps the turn after it', async () => {
  const mock = await startMock(
    chatCompletions,
    (_, turn) => [{ name: 'skill', input: { name: 'tides' } }][turn],
  );
  const ask = async (body) =>
    (await fetch(mock.url, { method: 'POST', body: JSON.stringify(body) })).text();
  try {
    expect(await ask({ title: true })).toContain('Done.');
    expect(await ask({ tools: ['first'] })).toContain('tides');
    expect(await ask({ tools: ['second'] })).toContain('Done.');
    expect(await mock.lastTurn).toEqual({ tools: ['second'] });
  } finally {
    mock.close();
  }
});
