import Ajv from 'ajv';
import fc from 'fast-check';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { configSchema } from '../../scripts/docs/config-schema';
import { generatedFiles } from '../../scripts/docs/generated';
import { HARNESSES } from '../../server/src/harnesses';
import { RULES } from '../../server/src/rules';
import { memoryWorkspace } from '../support/workspace';

const schemaAccepts = new Ajv({ allowUnionTypes: true }).compile(configSchema());
const readerAccepts = (text: string) =>
  memoryWorkspace({ 'preamble.yaml': text }).project.config.causes.length === 0;

const EVERY_KEY = {
  baseline: 'accepted.json',
  $schema: 'preamble.schema.json',
  harnesses: HARNESSES.map(({ id }) => id),
  dsh: { profile: 'headless', preset: 'ops' },
  hermes: { profile: 'work' },
  releases: { dsh: '0.2.0' },
  home: 'team',
  prompts: ['prompts/*.md'],
  templates: ['replies/*.txt'],
  ignore: 'vendor',
  rules: Object.fromEntries(RULES.slice(0, 2).map(({ id }) => [id, 'off'])),
  limits: { description: 1, instructions: 2, window: 3 },
  overrides: [{ files: ['a'], rules: {}, limits: { description: 1, instructions: 2 } }],
};
const VALUES = [
  undefined,
  null,
  true,
  0,
  7,
  1.5,
  '',
  'off',
  'dsh',
  'x'.repeat(1025),
  [],
  [null],
  ['dsh'],
  {},
  { window: 1 },
  { files: 'a' },
];

/** Every config that differs from `value` in one place. */
function variationsOf(value: unknown): unknown[] {
  if (typeof value !== 'object' || value === null) return VALUES;
  const inner = Object.entries(value).flatMap(([key, child]) =>
    variationsOf(child).map((other) => Object.assign(structuredClone(value), { [key]: other })),
  );
  return [...VALUES, ...inner];
}

test('the generated files are up to date (`npm run docs` writes them)', async () => {
  for (const [path, text] of await generatedFiles())
    expect(fs.readFileSync(path, 'utf8')).toBe(text);
});

test('the schema and the reader accept the same configs', () => {
  expect(Object.keys(EVERY_KEY).sort()).toEqual(
    Object.keys(configSchema().properties as object).sort(),
  );
  const verdicts = [EVERY_KEY, ...variationsOf(EVERY_KEY)].map((config) => {
    const text = JSON.stringify(config ?? null);
    const isAccepted = readerAccepts(text);
    expect(schemaAccepts(JSON.parse(text)), text).toBe(isAccepted);
    return isAccepted;
  });
  expect(new Set(verdicts)).toEqual(new Set([true, false]));
});

test('no YAML makes the reader throw', () => {
  const piece = fc.constantFrom(
    'ignore: ',
    'rules: ',
    'overrides: ',
    'files: ',
    '\n',
    '  ',
    '- ',
    ...'[]{}"!*&,(\\a',
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 12 }), (pieces) => {
      const text = pieces.join('');
      const { config } = memoryWorkspace({ 'preamble.yaml': text }).project;
      config.isIgnored?.('a/b');
      for (const { at } of config.causes) expect(at.end).toBeLessThanOrEqual(text.length);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test('the configs in the manual are sound', () => {
  const blocks = [...fs.readFileSync('docs/config.md', 'utf8').matchAll(/```yaml\n([^]*?)```/g)];
  expect(blocks.length).toBeGreaterThan(0);
  for (const [, text = ''] of blocks) {
    expect([readerAccepts(text), schemaAccepts(parse(text))], text).toEqual([true, true]);
  }
});
