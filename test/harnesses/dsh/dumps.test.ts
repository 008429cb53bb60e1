// Holds the shipped rows and the schemas to what dsh prints. `npm run record -- --harness dsh --config` keeps that.
import { describe, expect, it } from 'vitest';
import { compositionOf } from '../../../server/src/harnesses/dsh/composition';
import { configOf, type Row } from '../../../server/src/harnesses/dsh/row';
import { REQUIRED, schemaOf } from '../../../server/src/harnesses/dsh/schema';
import { parseJson } from '../../../server/src/syntax/json';
import { toPlain } from '../../../server/src/syntax/data';
import DUMP from '../../fixtures/config/dsh.json';
import { dsh } from './setup';

function composed(options = {}) {
  const { project } = dsh({});
  return compositionOf(project.session(project.harnesses[0]!, { options }));
}

const byId = (facts) => Object.fromEntries(facts.map(({ id, ...rest }) => [id, rest]));
const ours = (rows: readonly Row[]) =>
  byId(
    rows.map((row) => {
      const { id, name, disabled } = row;
      return { id, name, disabled, config: toPlain(configOf(row).layers[0]!.root) ?? {} };
    }),
  );

/** What is not ours to show: a preset's place in the menu, and where the vendor's own skills lie. */
function theirs(rows) {
  return byId(
    rows.map(({ disabled = false, config = {}, ...row }) => {
      const kept = Object.entries<{ js?: string }>(config)
        .filter(([key]) => !['order', 'plugins', 'customSkillDirs'].includes(key))
        .map(([key, value]) => [
          key,
          /^process\.env\.\w+ \?\? '(.*)'$/.exec(value.js ?? '')?.[1] ?? value,
        ]);
      return { ...row, disabled, config: Object.fromEntries(kept) };
    }),
  );
}

it('was kept from the usual release', () => {
  expect(DUMP.recordedFrom).toBe(`deepseek-harness-runtime-bin ${composed().release.version}`);
});

it.each(Object.entries(DUMP.profiles))('the rows of the profile %s', (profile, rows) => {
  expect(ours(composed({ profile }).hostRows)).toEqual(theirs(rows));
});

it.each(DUMP.profiles.web.flatMap(({ config }) => (config?.plugins ? config : [])))(
  'the rows of the preset $id',
  ({ id: preset, plugins }) =>
    expect(ours(composed({ preset }).presetRows)).toEqual(theirs(plugins)),
);

const SAMPLES = { string: '"a"', boolean: 'true', number: '9', array: '[]', object: '{}' };

// The config of `skill` does not bear on the prompt.
describe.each(Object.entries(DUMP.schemas).filter(([name]) => !name.endsWith('dsh-skill')))(
  'the schema of %s',
  (name, keys) => {
    const shapes = () => schemaOf(name.replace('@deepseek-ai/dsh-', ''), composed().release)!;

    it('has the same keys, types and required keys', () => {
      const typeOf = (shape) =>
        Object.keys(SAMPLES).filter((type) => shape.fits(parseJson(SAMPLES[type]).root));
      expect(
        Object.fromEntries(
          Object.entries(shapes()).map(([key, shape]) => [
            key,
            [...typeOf(shape), REQUIRED.includes(key)],
          ]),
        ),
      ).toEqual(
        Object.fromEntries(
          Object.entries(keys).map(([key, { type, required }]) => [
            key,
            [type.replace('integer', 'number'), required],
          ]),
        ),
      );
    });
  },
);
