import { describe, expect, test } from 'vitest';
import { settingsFor } from '../../server/src/engine/config/config';
import { at, memoryWorkspace } from '../support/workspace';
import { whereCaseCounts } from '../support/system';

const configOf = (text: string | Buffer) =>
  memoryWorkspace({ 'preamble.yaml': text }).project.config;

/** Each fault as the text that it marks, then its message. */
function faultsOf(text: string) {
  const { project, textAt } = memoryWorkspace({ 'preamble.yaml': text });
  return project.config.causes.map(({ at, reason, advice }) =>
    [`[${textAt(at)}]`, reason, advice].filter(Boolean).join(' '),
  );
}

const FULL = `harnesses: [dsh, codex]
dsh: {profile: headless}
prompts: ["prompts/**/*.md"]
ignore: ["vendor/**"]
rules:
  skill/trigger-first: off
limits: {description: 300, instructions: 16384, window: 200000}
overrides:
  - files: ["third-party/**"]
    rules: {skill/description-length: off, skill/trigger-first: info}
  - files: third-party/ours
    rules: {skill/description-length: error}
    limits: {description: 900}
`;

describe('a sound config', () => {
  test.each([
    ['as it is', FULL],
    ['saved on Windows', `\ufeff${FULL.replaceAll('\n', '\r\n')}`],
  ])('is read %s', (_, text) => {
    expect(configOf(text)).toMatchObject({
      causes: [],
      harnesses: ['dsh', 'codex'],
      options: { dsh: { profile: 'headless' } },
      rules: { 'skill/trigger-first': 'off' },
      limits: { description: 300, instructions: 16384, window: 200000 },
    });
  });

  test.each(['', '# Nothing yet.\n', 'rules:\nignore:\n'])('may be empty: %j', (text) => {
    expect(configOf(text).causes).toEqual([]);
    expect(settingsFor(configOf(text), 'AGENTS.md')).toEqual({
      rules: {},
      limits: { description: 500 },
    });
  });

  test('lays matching overrides over the project, later ones last', () => {
    const config = configOf(FULL);
    expect(settingsFor(config, 'a/SKILL.md').rules).toEqual({ 'skill/trigger-first': 'off' });
    expect(settingsFor(config, 'third-party/a/SKILL.md')).toMatchObject({
      rules: { 'skill/trigger-first': 'info', 'skill/description-length': 'off' },
      limits: { description: 300 },
    });
    expect(settingsFor(config, 'third-party/ours/a/SKILL.md')).toMatchObject({
      rules: { 'skill/trigger-first': 'info', 'skill/description-length': 'error' },
      limits: { description: 900, instructions: 16384 },
    });
  });
});

describe('`ignore`', () => {
  const checked = (globs: string) => {
    const names = ['AGENTS.md', 'vendor/AGENTS.md', 'vendor/ours/AGENTS.md', '.x/vendor/AGENTS.md'];
    const entries = Object.fromEntries(names.map((name) => [name, 'Be brief.']));
    const { project } = memoryWorkspace({ ...entries, 'preamble.yaml': `ignore: ${globs}` });
    return project.inventory.instructions.map((path) => project.display(path)).sort();
  };

  test.each(['vendor', 'vendor/', './vendor', '/vendor', '"vendor/**"'])(
    'takes a folder as %s',
    (glob) => {
      expect(checked(glob)).toEqual(['.x/vendor/AGENTS.md', 'AGENTS.md']);
    },
  );

  test('matches in hidden folders', () => expect(checked('"**/vendor"')).toEqual(['AGENTS.md']));

  test('spares what a `!` glob names, inside an ignored folder too', () => {
    expect(checked('["**/vendor", "!vendor/ours"]')).toEqual([
      'AGENTS.md',
      'vendor/ours/AGENTS.md',
    ]);
  });
});

test('`home` moves `~`, and no variable moves it back', () => {
  const { project } = memoryWorkspace(
    { 'preamble.yaml': 'home: team' },
    { env: { CODEX_HOME: '/x' } },
  );
  expect(project.machine).toMatchObject({ home: at('team'), env: {} });
  expect(project.machine.env).toEqual({});
});

test('`home` cannot leave an untrusted project', () => {
  const { project } = memoryWorkspace({ 'preamble.yaml': 'home: ../other' }, { trusted: false });
  expect(project.machine.home).toBe(at('~/'));
});

describe('a wrong config', () => {
  test.each([
    ['harness: [dsh]', '[harness] Unknown key `harness`. Did you mean `harnesses`?'],
    ['harnesses: [codx]', '[codx] Unknown value `codx`. Did you mean `codex`?'],
    ['dsh: {profle: web}', '[profle] Unknown key `profle`. Did you mean `profile`?'],
    [
      'limits: {descripton: 5}',
      '[descripton] Unknown key `descripton`. Did you mean `description`?',
    ],
    [
      'rules: {trigger-first: off}',
      '[trigger-first] Unknown key `trigger-first`. Did you mean `skill/trigger-first`?',
    ],
    ['rules: {skill/yml: off}', '[skill/yml] Unknown key `skill/yml`. Did you mean `skill/yaml`?'],
    ['rules: {skill/yaml: warn}', '[warn] Unknown value `warn`. Did you mean `warning`?'],
    [
      'rules: {skill/yaml: false}',
      '[false] Unknown value `false`. Use one of: off, info, warning, error.',
    ],
    ['limits: {description: 0}', '[0] `description` must be a whole number above 0.'],
    ['limits: {window: 200k}', '[200k] `window` must be a whole number above 0.'],
    ['rules: [a]', '[[a]] Keys and values are expected here.'],
    ['overrides: [{rules: {}}]', '[{rules: {}}] An override needs `files`.'],
    ['ignore: [{a: b}]', '[{a: b}] Text is expected here.'],
    ['ignore:\n  - **/vendor', '[**/vendor] A glob that starts with `*` or `!` needs quotes.'],
    ['ignore:\n  - !vendor', '[] A glob that starts with `*` or `!` needs quotes.'],
    ['rules: {}\nrules: {}', '[rules] This is not valid YAML. The key `rules` stands twice.'],
  ])('%j', (text, fault) => expect(faultsOf(text)).toEqual([fault]));

  test('still gives its sound keys', () => {
    expect(configOf('harnesses: [dsh]\nlimit: {}').harnesses).toEqual(['dsh']);
  });

  test('may ask for a preset that is not there', () => {
    const { findings, textAt } = memoryWorkspace({ 'preamble.yaml': 'dsh: {preset: ops}' });
    const [finding, ...others] = findings('preamble.yaml');
    expect([textAt(finding!.at), others]).toEqual(['{preset: ops}', []]);
    expect(finding!.message).toContain('There is no preset `ops`.');
  });

  test('is named if it is UTF-16', () => {
    const [cause] = configOf(Buffer.from('\ufeffrules: {}', 'utf16le')).causes;
    expect(String(cause?.reason)).toContain('UTF-16');
  });

  test.each(['preamble.yml', ...whereCaseCounts('Preamble.yaml')])(
    'named %s is not passed over in silence',
    (name) => {
      const { findings } = memoryWorkspace({ [name]: 'harnesses: [dsh]' });
      expect(findings(name).map(({ message }) => message)).toEqual([
        'This file is not read. Rename it to `preamble.yaml`.',
      ]);
    },
  );
});
