// The releases between the two recorded ones were not run. Each group names the file of deepseek-ai/deepseek-harness
// that it was worked out from.
import { describe, expect, it } from 'vitest';
import { completionsAt, hoverAt } from '../../../server/src/features/editing';
import { overridesOf } from '../../../server/src/features/editing/overrides';
import { dsh as harness } from '../../../server/src/harnesses/dsh';
import { applyEdits } from '../../../server/src/model/edits';
import { check, type Entries } from '../../rules/check';
import { at, memoryWorkspace, skill } from '../../support/workspace';
import { declared, dsh, HEADLESS, OPS, patch, PATCH, PRESET, row, SETTINGS, WEB } from './setup';

const IDENTITY = 'You are an AI agent powered by DeepSeek Harness.';
const V3 = { '~/.dsh/sessions/repo/session-1/session.v3.jsonl.zstd': '' };
const V4 = { '~/.dsh/sessions/repo/session-2/session.v4.jsonl.zstd': '' };
const V0 = { '~/.dsh/sessions/repo/session-0/session.jsonl.zstd': '' };
const OLD = '0.1.0-rc.8';
const CURRENT = '0.2.1-rc.2';

const on = (version?: string) => ({ releases: version ? { dsh: version } : undefined });
const found = (entries: Entries, version?: string, options = {}) =>
  check(entries, ['dsh'], { ...on(version), options });
const releaseOf = (entries: Entries, version?: string) =>
  memoryWorkspace(entries, on(version)).project.session(harness).release;

describe('which release applies', () => {
  const prefix = { [PATCH]: patch('system-prompt', 'personaPrefix: Hi.') };
  it.each<[string, Entries, string]>([
    ['no sign', {}, CURRENT],
    ['only old keys', { [PRESET]: row('persona', '{ text: Hi. }') }, '0.1.2'],
    ['only an old folder', { [PRESET]: row('tool-fs') }, '0.1.5-alpha.1'],
    ['only the preset `code`', { [SETTINGS]: 'agent-presets: { default: code }' }, OLD],
    [
      'only a model in the settings',
      { [SETTINGS]: 'agent-default-model: { model: a }' },
      '0.1.5-alpha.1',
    ],
    ['a log in the first format', V0, OLD],
    ['that log and old keys', { ...V0, [PRESET]: row('persona', '{ text: Hi. }') }, OLD],
    [
      'one new log after 600 old ones',
      {
        ...Object.fromEntries(
          Array.from({ length: 600 }, (_, n) => [`~/.dsh/sessions/a/${n}/session.jsonl.zstd`, '']),
        ),
        ...V4,
      },
      CURRENT,
    ],
    [
      'a log in format 4 beside the first version that writes it',
      { ...V4, 'node_modules/@deepseek-ai/dsh/package.json': '{"version": "0.1.7-rc.2"}' },
      '0.1.7-rc.2',
    ],
    [
      'both spellings',
      { [PATCH]: patch('system-prompt', 'persona: A', 'personaPrefix: A') },
      CURRENT,
    ],
    [
      'a preset of its own called ptc',
      {
        [SETTINGS]: 'agent-presets: { default: ptc }',
        '~/.dsh/.agent-presets/ptc/agent.cordis.yml': '[]',
      },
      '0.1.5-alpha.1',
    ],
    [
      'ptc beside text',
      { [SETTINGS]: 'agent-presets: { default: ptc }', [PRESET]: row('persona', '{ text: Hi. }') },
      '0.1.2',
    ],
    ['prefix in a folder', { [PRESET]: row('persona', '{ prefix: Hi. }') }, '0.1.5-alpha.1'],
    ['a new key', prefix, '0.2.1-rc.2'],
    [
      'a new key and {{cwd}}',
      { [PATCH]: patch('system-prompt', 'personaSuffix: In {{cwd}}.') },
      '0.2.0-rc.2',
    ],
    ['a log in format 3', V3, '0.1.7-alpha.1'],
    ['logs in both formats', { ...V3, ...V4 }, '0.2.1-rc.2'],
    [
      'imported settings, and a stale key',
      { '~/.dsh/settings.yaml.imported': '', [PATCH]: patch('system-prompt', 'persona: A') },
      '0.2.1-rc.2',
    ],
    [
      'the installed package',
      {
        ...prefix,
        '~/.dsh/profiles/node_modules/@deepseek-ai/dsh/package.json': '{"version": "0.1.6"}',
      },
      '0.1.5-alpha.1',
    ],
    ['the config', { ...prefix, 'preamble.yaml': 'releases: { dsh: 0.2 }' }, '0.2.0-rc.2'],
  ])('%s', (_, entries, version) => expect(releaseOf(entries).version).toBe(version));

  it('says what it assumed, and why', () => {
    expect(releaseOf({}).note).toBeUndefined();
    expect(releaseOf({}, '0.1.2').note).toBeUndefined();
    expect(releaseOf(prefix).note).toBeUndefined();
    expect(releaseOf({ [PATCH]: patch('system-prompt', 'persona: Hi.') }).note).toContain(
      '0.1.2 is assumed, because of `persona` in ~/.dsh/cordis.patch.yml',
    );
    expect(releaseOf({}, '0.1.4').note).toContain('judged as 0.1.3-alpha.2, the nearest');
    expect(releaseOf({}, '0.0.1').note).toContain('judged as 0.1.0-rc.8, the oldest');
  });

  it('follows an edit', () => {
    const { files, project } = memoryWorkspace({ [PATCH]: '[]' });
    expect(project.session(harness).release.version).toBe(CURRENT);
    files.setBuffer(at(PATCH), patch('system-prompt', 'persona: Hi.'));
    expect(project.session(harness).release.version).toBe('0.1.2');
  });

  it.each([
    OLD,
    '0.1.2',
    '0.1.3-alpha.2',
    '0.1.5-alpha.1',
    '0.1.7-alpha.1',
    '0.2.0-rc.2',
    '0.2.1-alpha.2',
    CURRENT,
  ])('knows %s by name', (version) =>
    expect(releaseOf({}, version)).toEqual({ version, evidence: expect.anything() }),
  );

  it('takes `--preset code` for the release that has it', () => {
    expect(dsh({}, { options: { preset: 'code' } }).assembly.refusals).toEqual([]);
  });

  it('with only old keys, sends them and says in infos what the current release would do', () => {
    const entries = { [PATCH]: patch('system-prompt', 'persona: In {{cwd}}.') };
    expect(dsh(entries, HEADLESS).text('system')).toContain(`In ${at('.')}.`);
    const findings = dsh(entries, HEADLESS, HEADLESS).findings(PATCH);
    expect(findings.map(({ severity, message }) => `${severity} ${message}`)).toEqual([
      expect.stringMatching(/^info .*ignore this setting after an upgrade/),
      expect.stringMatching(/^info .*fail every turn after an upgrade/),
    ]);
  });

  it('refuses what is no version', () => {
    expect(found({ 'preamble.yaml': 'releases: { dsh: latest }' }).found).toEqual([
      'config/invalid error [] «latest»',
    ]);
  });
});

// packages/preset/persona/src/index.ts, packages/core/system-prompt/src/index.ts
describe('prefix and suffix', () => {
  const both = patch('system-prompt', 'personaPrefix: Before.', 'personaSuffix: After.');
  const serious = (lines: string[]) => lines.filter((line) => !line.includes(' info '));

  it('a preset with `prefix` is sound, but not for the recorded release', () => {
    const entries = { [PRESET]: row('persona', '{ prefix: Hi. }') };
    expect(serious(found(entries).found)).toEqual([]);
    expect(
      found(entries, OLD)
        .in(PRESET)
        .map(({ message }) => message),
    ).toContainEqual(expect.stringContaining('`prefix` needs 0.1.3-alpha.2 or later'));
    expect(serious(found(entries, OLD).found)).toEqual(['harness/upgrade error [dsh] «prefix»']);
  });

  it('so is a default of `ptc`', () => {
    const entries = { [SETTINGS]: 'agent-presets:\n  default: ptc\n' };
    expect(serious(found(entries).found)).toEqual([]);
    expect(serious(found(entries, OLD).found)).toEqual(['harness/upgrade error [dsh] «ptc»']);
  });

  it('a patch with `personaPrefix` is sent, and is never given the dead key', () => {
    const entries = { [PATCH]: patch('system-prompt', 'personaPrefix: Hi.') };
    expect(found(entries, undefined, HEADLESS.options).found).toEqual([]);
    expect(dsh(entries, HEADLESS).text('system')).toBe(
      `${IDENTITY}\n\nHi.\n\n[vendor text: tool guidance]`,
    );
    const old = found(entries, OLD, HEADLESS.options);
    expect(old.found).toEqual(['harness/upgrade warning [dsh] «personaPrefix»']);
    expect(old.all[0]!.fixes).toEqual([]);
  });

  it('stand before and after the vendor’s text', () => {
    const { parts } = dsh({ [PATCH]: both, [PRESET]: row('tool-fs') }, OPS, on('0.1.5'));
    expect(
      parts
        .filter(({ status, order }) => status === 'loaded' && order !== undefined)
        .map(({ name, order }) => `${order} ${name}`),
    ).toEqual([
      '-1000 harness:identity',
      '0 deployment:persona-prefix',
      '500 tool guidance',
      '10000 web interface',
      '10200 deployment:persona-suffix',
    ]);
  });

  it('are each overridden on their own, with jumps both ways', () => {
    const { project, textAt } = dsh({
      [PATCH]: both,
      [PRESET]: row('persona', '{ prefix: A, suffix: B }'),
    });
    const jumps = (path: string) =>
      overridesOf(project, at(path)).map(({ at: from, targets }) =>
        [from, ...targets.map((each) => each.at)].map(textAt),
      );
    expect(jumps(PATCH)).toEqual([
      ['personaPrefix: Before.', 'prefix: A'],
      ['personaSuffix: After.', 'suffix: B'],
    ]);
    expect(jumps(PRESET)).toEqual([
      ['prefix: A', 'personaPrefix: Before.'],
      ['suffix: B', 'personaSuffix: After.'],
    ]);
  });

  it('a preset without `suffix` blanks the deployment’s', () => {
    const entries = { [PATCH]: both, [PRESET]: `${row('persona')}  config:\n    prefix: A\n` };
    expect(dsh(entries, OPS).text('system')).not.toContain('After.');
    const checked = found(entries, undefined, OPS.options);
    expect(checked.only('dsh/config').message).toContain(
      "has no `suffix`, which blanks the deployment's",
    );
    expect(checked.fix('dsh/config').text).toContain('    suffix: "After."\n    prefix: A');
  });

  it('`complete` keeps the prefix alone', () => {
    const preset = row('persona', '{ prefix: A, suffix: B, complete: true }');
    expect(dsh({ [PATCH]: both, [PRESET]: preset }, OPS).text('system')).toBe('A');
  });
});

// packages/preset/agent-preset/src/index.ts, packages/preset/agent-preset-registry/src/index.ts
describe('presets as rows', () => {
  const ops = declared('ops', row('persona', '{ prefix: Ops. }'));
  const system = (entries: Entries, request = {}) => dsh(entries, request).text('system');

  it('are offered, and chosen by `selectedDefault` before `default`', () => {
    expect(system({ [WEB]: ops }, OPS)).toContain('Ops.');
    expect(system({ [WEB]: ops })).not.toContain('Ops.');
    expect(system({ [WEB]: ops + patch('agent-preset-registry', 'default: ops') })).toContain(
      'Ops.',
    );
    const picked = patch('agent-preset-registry', 'default: ops', 'selectedDefault: minimal');
    expect(system({ [WEB]: ops + picked })).toBe('You are a helpful software engineer assistant.');
  });

  it('a shipped one is changed by a patch of its row, and cannot be declared again', () => {
    const plugins = "plugins: [{ name: '@deepseek-ai/dsh-persona', config: { prefix: Mine. } }]";
    expect(system({ [WEB]: patch('preset-standard', 'id: standard', plugins) })).toContain('Mine.');
    const twice = declared('mine', row('tool-fs')).replace('  id: mine', '  id: standard');
    expect(found({ [WEB]: twice }).only('dsh/config').message).toContain(
      'another row declares the preset `standard`',
    );
  });

  it('are judged though they are not the default', () => {
    const checked = found({ [WEB]: ops, 'AGENTS.md': 'Be brief.' });
    expect(checked.found).toEqual(['dsh/config warning [dsh] «plugins»']);
    expect(checked.fix('dsh/config').left).toEqual([]);
  });

  it('work under `desktop`', () => {
    const entries = { '~/.dsh/profiles/desktop/cordis.patch.yml': ops };
    expect(system(entries, { options: { profile: 'desktop', preset: 'ops' } })).toContain('Ops.');
  });
});

describe('upgrade help', () => {
  const text = `${row('persona')}  config:\n    # Ours.\n    text: Ops.\n`;
  const severities = (entries: Entries, marked: string, ...versions: string[]) =>
    versions.map(
      (version) =>
        found(entries, version)
          .found.filter((line) => line.endsWith(`«${marked}»`))
          .join()
          .split(' ')[1],
    );
  /** The files once the first fix of the finding on this text is applied. */
  const fixed = (entries: Entries, marked: string, version?: string) => {
    const { all, textAt, files } = found(entries, version);
    const { edits } = all.find((each) => textAt(each.at) === marked)!.fixes[0]!;
    const after = edits.map(({ path }) => [
      path,
      applyEdits(
        files.tryRead(path)?.text ?? '',
        edits.filter((edit) => edit.path === path),
      ),
    ]);
    return { ...entries, ...Object.fromEntries(after) };
  };

  it.each<[string, Entries, string]>([
    ['text', { [PRESET]: text }, '0.1.3'],
    ['persona', { [PATCH]: patch('system-prompt', 'persona: Hi.') }, '0.1.3'],
    ['code', { [SETTINGS]: 'agent-presets:\n  default: code\n' }, '0.1.2'],
    ['- id: persona', { [PRESET]: text }, '0.1.7'],
    ['agent-presets', { [SETTINGS]: 'agent-presets:\n  default: minimal\n' }, '0.1.7'],
    ['agent-presets', { [WEB]: patch('agent-presets', 'default: minimal') }, '0.1.7'],
    [
      'dshHome',
      {
        '~/.dsh/profiles/headless/cordis.patch.yml': patch(
          'agent-instructions',
          'maxBytes: 9000',
          'dshHome: /x',
        ),
      },
      '0.2.1',
    ],
  ])('%s is advice, then one error, and its fix settles it', (marked, entries, version) => {
    expect(severities(entries, marked, OLD, version)).toEqual(['info', 'error']);
    expect(
      found(entries, version).found.filter((line) => line.endsWith(`«${marked}»`)),
    ).toHaveLength(1);
    expect(
      found(fixed(entries, marked, version), version).found.filter((line) =>
        line.includes(' error '),
      ),
    ).toEqual([]);
  });

  it('a stale key is an error once a log shows the upgrade', () => {
    expect(found({ [PATCH]: patch('system-prompt', 'persona: Hi.'), ...V4 }).found).toEqual([
      'harness/upgrade error [dsh] «persona»',
    ]);
  });

  it.each([undefined, '[]\n', '# Mine.\r\n- id: tool-web\r\n  disabled: true'])(
    'a folder becomes a row in the patch %j, and keeps its skills',
    (before) => {
      const skills = `${row('skill-filesystem')}  config:\n    customSkillDirs:\n      - !!js new URL('skills/', baseUrl).pathname\n${row('tool-skill')}`;
      const entries = {
        [PRESET]: text + skills,
        '~/.dsh/.agent-presets/ops/skills/tides/SKILL.md': skill('tides'),
        ...(before && { [WEB]: before }),
      };
      const after = dsh(fixed(entries, '- id: persona'), OPS);
      expect(after.project.session(harness).release.version).toBe('0.2.1-rc.2');
      expect(after.text('system')).toContain('\n\nOps.\n\n');
      expect(after.text('skills')).toBe(dsh(entries, OPS).text('skills'));
      expect(after.files.tryRead(at(WEB))!.text).toContain('# Ours.');
      expect(after.faults).toEqual([]);
    },
  );
});

// docs/upgrade-guide/v0.2.1-alpha.1/{working-directory,instruction-home-override}/guide.md,
// packages/context/agent-instructions/src/files.ts
describe('0.2.1', () => {
  it('has no {{cwd}}', () => {
    const entries = { [PATCH]: patch('system-prompt', 'personaPrefix: In {{cwd}}.') };
    expect(found(entries, '0.2.0', HEADLESS.options).found).toEqual([
      'harness/upgrade info [dsh] «{{cwd}}»',
    ]);
    expect(found(entries, '0.2.1', HEADLESS.options).found).toEqual([
      'template/undefined error [dsh] «{{cwd}}»',
    ]);
  });

  it('reads ~/.agents/AGENTS.md, unless the home says the same', () => {
    const entries = { '~/.dsh/AGENTS.md': 'One.', '~/.agents/AGENTS.md': 'Two.' };
    expect(dsh(entries, {}, on('0.2.0')).statuses('file')).toEqual(['~/.dsh/AGENTS.md loaded']);
    expect(dsh(entries, {}, on('0.2.1')).text('instructions')).toContain(
      'Instructions from: ~/.agents/AGENTS.md\n\nTwo.',
    );
    expect(
      dsh({ ...entries, '~/.agents/AGENTS.md': 'One.\n' }, {}, on('0.2.1')).statuses('file')[1],
    ).toContain('duplicate');
  });

  it('gives the home and the project one budget', () => {
    const entries = { '~/.dsh/AGENTS.md': 'a'.repeat(40_000), 'AGENTS.md': 'b'.repeat(40_000) };
    const { statuses, assembly } = dsh(entries);
    expect(statuses('file')).toEqual(['~/.dsh/AGENTS.md omitted', 'AGENTS.md loaded']);
    expect(assembly.budgets).toHaveLength(1);
  });
});

describe('editing help follows the release', () => {
  const ask = (path: string, marked: string, version: string) => {
    const { project, files } = memoryWorkspace({ [path]: marked.replace('|', '') }, on(version));
    return [{ project, file: files.tryRead(at(path))! }, marked.indexOf('|')] as const;
  };
  const items = (...args: Parameters<typeof ask>) => completionsAt(...ask(...args))!.items;
  const labels = (...args: Parameters<typeof ask>) => items(...args).map(({ label }) => label);

  it('in keys, values and variables', () => {
    const keys = `${row('persona')}  config:\n    complete: false\n    |`;
    expect(labels(PRESET, keys, OLD)).toEqual(['text', 'includeRuntimeContext']);
    expect(labels(PRESET, keys, '0.1.5')).toEqual(['prefix', 'suffix', 'includeRuntimeContext']);
    expect(labels(WEB, patch('agent-preset-registry', 'default: s|'), '0.2.0')).toEqual([
      'standard',
      'ptc',
      'minimal',
      'cordis',
    ]);
    const variable = patch('system-prompt', 'personaSuffix: In {{|');
    expect(labels(PATCH, variable, '0.2.0')).toEqual(['provider', 'model', 'cwd']);
    expect(labels(PATCH, variable, '0.2.1')).toEqual(['provider', 'model']);
  });

  it('in hover', () => {
    const hover = (version: string) =>
      hoverAt(...ask(PATCH, patch('system-prompt', 'persona|Suffix: A'), version));
    expect(hover('0.2.0')!.paragraphs.at(-1)!.text).toBe('Read by dsh 0.2.0-rc.2.');
    expect(hover(OLD)).toBeUndefined();
  });

  it.each([OLD, '0.1.5', '0.2.1'])('in snippets, which are sound in %s', (version) => {
    const filled = items(PATCH, 'dsh|', version).filter(({ label }) => label !== 'dsh-persona');
    const text = filled
      .map((each) => each.text!.replace(/\$\{\d:([^}]*)\}|\$\d/g, '$1'))
      .join('\n');
    expect(filled).toHaveLength(version === '0.2.1' ? 2 : 1);
    const checked = found({ [WEB]: text }, version);
    expect(checked.found.filter((line) => line.includes(' error '))).toEqual([]);
  });
});
