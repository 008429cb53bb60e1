import { describe, expect, it } from 'vitest';
import { harnessById } from '../../../server/src/harnesses';
import { check } from '../../rules/check';
import { at, skill } from '../../support/workspace';
import { dsh, FIRST, HEADLESS, OPS, patch, PATCH, PRESET, row, SETTINGS } from './setup';

const AGENT_ROWS =
  row('agent-instructions', '{maxBytes: 65536}') + row('skill-filesystem') + row('tool-skill');

describe('what stops dsh 0.1.0-rc.8', () => {
  it.each([
    ['bad YAML', '- id: a\n  id: b\n', 'id'],
    ['a file with no list', '# nothing yet\n', '# nothing yet'],
    ['an entry that is no map', '- system-prompt\n', 'system-prompt'],
    ['an unknown tag', patch('system-prompt', 'persona: !env NAME'), 'NAME'],
    ['a lost required key', patch('agent-instructions', 'maxSourceBytes: 9'), 'config'],
    ['a misspelt required key', patch('agent-instructions', 'maxbytes: 9'), 'maxbytes'],
    ['a wrong type', patch('agent-instructions', 'maxBytes: 64kB'), 'maxBytes: 64kB'],
    [
      'a tool order without the rest',
      patch('system-prompt', "persona: ''", 'toolOrder: [read]'),
      'toolOrder: [read]',
    ],
    [
      'a tool twice',
      patch('system-prompt', "persona: ''", 'toolOrder: [a, <unlisted-tools>, "a"]'),
      '"a"',
    ],
    ['an inserted row without a plugin', '- insert:\n    - id: mine\n', 'mine'],
    ['an id twice', '- insert:\n    - {id: tool-skill, name: other}\n', 'tool-skill'],
    ['no system prompt', '- id: system-prompt\n  disabled: true\n', 'disabled: true'],
  ])('%s in a patch', (_name, text, place) => {
    const { faults, assembly } = dsh({ [PATCH]: text }, HEADLESS, FIRST);
    expect(faults).toEqual([['composition', 'error', place]]);
    expect(assembly.refusals).toHaveLength(1);
  });

  it('a default preset that is missing, while other files are still judged', () => {
    const entries = {
      [SETTINGS]: 'agent-presets:\n  default: opps\n',
      [PRESET]: '[]',
      'AGENTS.md': 'a',
    };
    const { faults, fixed, statuses } = dsh(entries);
    expect(faults).toEqual([['composition', 'error', 'opps']]);
    expect(fixed()).toBe('agent-presets:\n  default: ops\n');
    expect(statuses('file')).toEqual(['AGENTS.md loaded']);
  });

  it.each(['~/.dsh/notes', '~/.dsh/AGENTS.md', PATCH])('a link loop in the home: %s', (path) => {
    const { assembly, findings } = dsh({ [path]: { symlink: at(path) } }, {}, FIRST);
    expect(assembly.refusals).toMatchObject([{ at: { path: at(path) } }]);
    expect(findings(path).map(({ rule }) => rule)).toEqual(['file/limit']);
  });

  it('a second persona, unless it is off on this platform', () => {
    const second = row('persona', '{text: Two.}').replace('id: persona', 'id: two');
    const both = row('persona', '{text: One.}') + second;
    expect(dsh({ [PRESET]: both }, OPS).faults).toEqual([['composition', 'error', 'two']]);
    const offHere = `${both}  disabled: !!js process.platform !== 'sunos'\n`;
    expect(dsh({ [PRESET]: offHere }, OPS).faults).toEqual([]);
  });
});

describe('entries that have no effect', () => {
  it.each([
    ['a near miss of an id', '- id: system-promt\n  disabled: true\n', 'system-promt'],
    ["a preset's row", patch('persona', 'text: Hello.'), 'persona'],
    ['another name', '- id: tool-skill\n  name: other\n  disabled: true\n', 'tool-skill'],
    ['a setting beside config', '- id: system-prompt\n  personaPrefix: Hello.\n', 'personaPrefix'],
    ['a misspelt setting', patch('skill-filesystem', 'customSkillsDirs: [a]'), 'customSkillsDirs'],
    ['a tilde', patch('skill-filesystem', 'customSkillDirs: [/a, ~/b]'), '~/b'],
    ['text for false', '- id: tool-skill\n  disabled: no\n', 'disabled: no'],
  ])('%s', (_name, text, place) => {
    const { faults, assembly } = dsh({ [PATCH]: text }, HEADLESS);
    expect(faults).toEqual([['composition', 'warning', place]]);
    expect(assembly.refusals).toEqual([]);
  });

  it("says nothing of other plugins' rows and settings", () => {
    const text = ['skill', 'tool-fs', 'tool-shell', 'personal', 'agent-loop']
      .map((id) => patch(id, 'maxbytes: x'))
      .join('');
    expect(
      dsh({ [PATCH]: text + patch('skill-filesystem', 'watch: false') }, HEADLESS).faults,
    ).toEqual([]);
  });

  it('a patch of the instructions counts under headless, and not under web', () => {
    const entries = { [PATCH]: patch('agent-instructions', 'maxBytes: 900'), 'AGENTS.md': 'a' };
    expect(dsh(entries).faults).toEqual([['composition', 'warning', 'agent-instructions']]);
    expect(dsh(entries).assembly.budgets?.[0]?.limit).toBe(65_536);
    expect(dsh(entries, HEADLESS).faults).toEqual([]);
    expect(dsh(entries, HEADLESS).assembly.budgets?.[0]?.limit).toBe(900);
  });

  it.each([
    ['.agent-presets/standard/agent.cordis.yml', 'shipped preset `standard` wins'],
    ['.agent-presets/My_Ops/agent.cordis.yml', 'not a valid preset id'],
    ['cordis.patch.yaml', 'must be `cordis.patch.yml`'],
  ])('%s is never read', (path, reason) => {
    const { causes } = dsh({ [`~/.dsh/${path}`]: '[]\n' });
    expect(causes).toMatchObject([{ at: { path: at(`~/.dsh/${path}`) } }]);
    expect(causes[0]?.reason).toContain(reason);
  });
});

describe('a preset', () => {
  const project = { 'AGENTS.md': 'a', '.dsh/skills/tides/SKILL.md': skill('tides') };
  const persona = row('persona', '{text: You are on call.}');

  it('without the rows loses instructions and skills, and the fix brings them back', () => {
    const { causes, statuses, fixed } = dsh({ ...project, [PRESET]: persona }, OPS);
    expect(causes.map(({ effect }) => effect)).toEqual([
      'send no AGENTS.md under this preset',
      'list no skills under this preset',
    ]);
    expect([...statuses('file'), ...statuses('skill')]).toEqual([
      'AGENTS.md disabled',
      'tides disabled',
    ]);
    expect(dsh({ ...project, [PRESET]: fixed() }, OPS).statuses('file')).toEqual([
      'AGENTS.md loaded',
    ]);
  });

  it('is not faulted where there is nothing to lose, or the rows are off on purpose', () => {
    expect(dsh({ [PRESET]: persona }, OPS).faults).toEqual([]);
    const off = AGENT_ROWS.replace(/ {2}name:/g, '  disabled: true\n$&');
    expect(dsh({ ...project, [PRESET]: off }, OPS).faults).toEqual([]);
  });

  it('has its skills/ scanned only after the fix', () => {
    const own = { '~/.dsh/.agent-presets/ops/skills/own/SKILL.md': skill('own') };
    const before = dsh({ ...own, [PRESET]: AGENT_ROWS }, OPS);
    expect(before.statuses('skill')).toEqual(['own unseen']);
    const result = check({ ...own, [PRESET]: AGENT_ROWS });
    expect(result.rules).toEqual(['harness/upgrade', 'skill/location']);
    const after = dsh({ ...own, [PRESET]: result.fix('skill/location').text }, OPS);
    expect([after.faults, after.statuses('skill')]).toEqual([[], ['own loaded']]);
  });

  it('is judged under itself when another is in use, and judges no file but its own', () => {
    const { findings } = dsh({ ...project, [PRESET]: row('persona', '{text: "Hi {{guest}}."}') });
    expect(findings(PRESET).map(({ rule }) => rule)).toContain('template/undefined');
    expect(findings('AGENTS.md')).toEqual([]);
  });

  it('is offered under web alone', () => {
    const { project } = dsh(
      { [PRESET]: '[]', [SETTINGS]: 'agent-presets: {default: ops}' },
      {},
      FIRST,
    );
    const harness = harnessById('dsh')!;
    expect(harness.choices!(project.session(harness))).toEqual([
      { option: 'profile', values: ['web', 'headless'], selected: 'web' },
      {
        option: 'preset',
        values: ['standard', 'code', 'minimal', 'cordis', 'ops'],
        selected: 'ops',
      },
    ]);
    expect(harness.choices!(project.session(harness, HEADLESS))).toHaveLength(1);
  });
});

describe('!!js values', () => {
  it('are recognised where they name a folder', () => {
    const text = patch(
      'skill-filesystem',
      'customSkillDirs:',
      "  - !!js dshHomePath('more', 'skills')",
    );
    const { statuses } = dsh({ [PATCH]: text, '~/.dsh/more/skills/a.md': skill('a') }, HEADLESS);
    expect(statuses('skill')).toEqual(['a loaded']);
  });

  it('are otherwise assumptions, and never run', () => {
    const text =
      patch('system-prompt', 'personaPrefix: !!js (globalThis.wasRun = "Hello.")') +
      patch('agent-instructions', 'maxBytes: !!js 8 * 1024');
    const result = dsh({ [PATCH]: text }, HEADLESS);
    expect(result.faults).toEqual([]);
    expect(result.text('system')).toContain('[computed at run time]');
    expect(result.assembly.assumptions).toEqual([
      '`maxBytes` of `agent-instructions` is computed at run time.',
      '`personaPrefix` of `system-prompt` is computed at run time.',
    ]);
    expect('wasRun' in globalThis).toBe(false);
  });
});
