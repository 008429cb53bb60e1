import { describe, expect, it } from 'vitest';
import { at, skill } from '../../support/workspace';
import { declared, dsh, FIRST, HEADLESS, inserting, patch, PATCH, row, WEB } from './setup';

const PROFILE = '~/.dsh/profiles/web';
const INSTALLED = `${PROFILE}/node_modules/harbour`;
const SHIPPED = ['@deepseek-ai/dsh-base', '@deepseek-ai/dsh-web-app'];
const REVIEW = { options: { preset: 'review' } };

const listing = (...names: string[]) => ({
  [`${PROFILE}/package.json`]: JSON.stringify({ dsh: { profile: { bundles: names } } }),
});
const bundle = (folder: string, text: string, more = {}) => ({
  [`${folder}/package.json`]: JSON.stringify({
    name: 'harbour',
    version: '1.0.0',
    dsh: { bundle: { patch: './cordis.patch.yml' } },
    ...more,
  }),
  [`${folder}/cordis.patch.yml`]: text,
});
const review = (prefix: string) => declared('review', row('persona', `{ prefix: "${prefix}" }`));
const installed = (text: string, more = {}) => ({
  ...listing(...SHIPPED, 'harbour'),
  ...bundle(INSTALLED, text, more),
});
/** Each finding as its rule and the text that it marks. */
const marked = ({ allFindings, textAt }: ReturnType<typeof dsh>) =>
  allFindings().map(({ rule, at }) => `${rule} ${textAt(at)}`);

describe('an installed bundle', () => {
  const selected = patch('agent-preset-registry', 'default: standard', 'selectedDefault: review');

  it('brings its preset, and only its real fault is found', () => {
    const sound = dsh({ ...installed(review('On {{model}}.')), [WEB]: selected });
    expect(sound.text('system')).toContain('\n\nOn deepseek-flash.\n\n');
    expect(marked(sound)).toEqual([]);
    const faulty = dsh({ ...installed(review('On {{modle}}.')), [WEB]: selected });
    expect(marked(faulty)).toEqual(['template/undefined {{modle}}']);
  });

  it("comes before the profile's patch, and after the bundles that are listed before it", () => {
    const budget = (size: number) => patch('agent-preset-registry', `default: p${size}`);
    const refusal = (entries) => dsh(entries).assembly.refusals![0]?.message;
    const files = bundle(INSTALLED, budget(1));
    expect(refusal({ ...files, ...listing(...SHIPPED, 'harbour') })).toContain('`p1`');
    expect(refusal({ ...files, ...listing(...SHIPPED, 'harbour'), [WEB]: budget(2) })).toContain(
      '`p2`',
    );
    expect(refusal({ ...files, ...listing(SHIPPED[0]!, 'harbour', SHIPPED[1]!) })).toBeUndefined();
    expect(refusal({ ...files, ...listing(...SHIPPED) })).toBeUndefined();
  });

  it.each([
    ['a patch that is no YAML', installed(`${review('A.')}- id: a\n  id: b\n`), 'id'],
    [
      'a missing patch',
      installed(review('A.'), { dsh: { bundle: { patch: ['cordis.patch.yml', 'gone.yml'] } } }),
      '"gone.yml"',
    ],
    ['no `dsh.bundle`', installed(review('A.'), { dsh: {} }), '"harbour"'],
    ['no package', listing(...SHIPPED, 'harbour'), '"harbour"'],
    ['another version', installed(review('A.'), { engines: { dsh: '^0.1.0' } }), '"^0.1.0"'],
  ])('with %s is skipped whole, and dsh starts', (_, entries, place) => {
    const { faults, causes, assembly } = dsh(entries);
    expect(faults).toEqual([['composition', 'error', place]]);
    expect(causes[0]!.effect).toBe('skip the bundle `harbour`');
    expect(assembly.refusals).toEqual([]);
    expect(dsh(entries, REVIEW).assembly.refusals![0]!.message).toContain('no preset `review`');
  });

  it('that is missing stops the first release', () => {
    expect(dsh(listing(...SHIPPED, 'harbour'), {}, FIRST).assembly.refusals).toHaveLength(1);
  });

  it('is not held to a release that only stands for the version', () => {
    const entries = installed(review('A.'), { engines: { dsh: '>=0.3.0' } });
    const { faults, assembly } = dsh(entries, REVIEW, { releases: { dsh: '0.3.1' } });
    expect(faults).toEqual([]);
    expect(assembly.assumptions).toContainEqual(expect.stringContaining('>=0.3.0'));
  });

  it("of the vendor's that is not modelled is an assumption", () => {
    const { faults, assembly } = dsh(
      listing(...SHIPPED, '@deepseek-ai/dsh-experimental-auto-review'),
    );
    expect(faults).toEqual([]);
    expect(assembly.assumptions).toEqual([expect.stringContaining('auto-review')]);
  });
});

it.each([
  ['is no JSON', '{"dsh": ', 'JSON'],
  ['has a BOM', `\ufeff${Object.values(listing(...SHIPPED))}`, 'BOM'],
  [
    'lacks a shipped bundle',
    `${Object.values(listing(SHIPPED[1]!))}`,
    'lacks `@deepseek-ai/dsh-base`',
  ],
])("a profile's package.json that %s stops dsh", (_, text, reason) => {
  const { assembly, statuses } = dsh({ [`${PROFILE}/package.json`]: text, 'AGENTS.md': 'a' });
  expect(assembly.refusals).toMatchObject([{ message: expect.stringContaining(reason) }]);
  expect(statuses('file')).toEqual(['AGENTS.md loaded']);
});

describe('the repository that publishes a bundle', () => {
  it.each(['.', 'bundle', 'packages/harbour', 'packages/presets/harbour'])(
    'has it judged as installed, from %s',
    (folder) => {
      const entries = bundle(folder, review('On {{modle}}.'));
      expect(marked(dsh(entries, {}, { harnesses: undefined }))).toEqual([
        'template/undefined {{modle}}',
      ]);
      expect(dsh(entries, REVIEW).assembly.assumptions).toEqual([
        'The bundle `harbour` is taken for installed.',
      ]);
    },
  );

  it('has its other files judged without it', () => {
    const text = review('Ours.') + patch('agent-preset-registry', 'default: review');
    const { statuses, findings } = dsh({ ...bundle('.', text), 'AGENTS.md': 'a' });
    expect(statuses('file')).toEqual(['AGENTS.md loaded']);
    expect(findings('cordis.patch.yml')).toMatchObject([
      { message: expect.stringContaining('send no AGENTS.md under this preset') },
    ]);
  });

  it('has a patch without a preset judged too, and its manifest', () => {
    const broken = bundle('.', patch('spill-policy', 'maxInlineTokens: many'));
    expect(marked(dsh(broken))).toEqual(['dsh/config maxInlineTokens: many']);
    const gone = bundle('.', '[]', { dsh: { bundle: { patch: 'gone.yml' } } });
    expect(marked(dsh(gone))).toEqual(['dsh/config "gone.yml"']);
  });

  it('is rendered with one from anywhere that `--install` names', () => {
    const entries = bundle('vendor/dsh/harbour', patch('system-prompt', 'personaPrefix: Ours.'));
    const installs = [at('vendor/dsh/harbour')];
    expect(dsh(entries, HEADLESS).text('system')).not.toContain('Ours.');
    expect(dsh(entries, HEADLESS, { installs }).text('system')).toContain('Ours.');
  });

  it('stands in for the installed copy only on request', () => {
    const entries = { ...installed(review('Old {{a}}.')), ...bundle('.', review('New {{b}}.')) };
    expect(dsh(entries, REVIEW).text('system')).toContain('Old');
    const options = { preset: 'review', bundle: 'harbour' };
    expect(dsh(entries, { options }).text('system')).toContain('New');
    expect(marked(dsh(entries)).sort()).toEqual([
      'template/undefined {{a}}',
      'template/undefined {{b}}',
    ]);
  });

  it('gets each finding once where the profile links to it', () => {
    const entries = {
      ...listing(...SHIPPED, 'harbour'),
      [INSTALLED]: { symlink: at('.') },
      ...bundle('.', review('On {{modle}}.')),
    };
    expect(marked(dsh(entries))).toEqual(['template/undefined {{modle}}']);
  });

  it('has the skills listed that its patch names', () => {
    const path = "process.getBuiltinModule('node:path')";
    const manifest =
      "process.getBuiltinModule('node:module').createRequire(baseUrl).resolve('harbour/package.json')";
    const config = `{ providerName: own, customSkillDirs: [!!js "${path}.join(${path}.dirname(${manifest}), 'own', 'my skills')"] }`;
    const entries = {
      ...bundle(
        '.',
        inserting(row('skill-filesystem', config).replace('id: skill-filesystem', 'id: own')),
      ),
      'own/my skills/tides.md': skill('tides'),
    };
    const options = { profile: 'headless', bundle: 'harbour' };
    expect(dsh(entries, { options }).statuses('skill')).toEqual(['tides loaded']);
  });

  it('may patch the rows of a profile that is not in use', () => {
    const text = patch('agent-instructions', 'maxBytes: 900');
    expect(marked(dsh(bundle('.', text)))).toEqual([]);
    expect(dsh({ [PATCH]: text }).faults).toHaveLength(1);
  });
});
