import { describe, expect, it } from 'vitest';
import { firstWorkingRule } from '../../../server/src/syntax/working-rules';
import { at, ROOT } from '../../support/workspace';
import { dsh, FIRST, HEADLESS, OPS, patch, PATCH, PRESET, row, SETTINGS } from './setup';

const persona = (text: string) => patch('system-prompt', `persona: ${text}`);

describe('the persona that replaces another', () => {
  it("links the patch's to the preset's, which is no fault", () => {
    const entries = {
      [PATCH]: persona('You are one.'),
      [PRESET]: row('persona', '{text: You are two.}'),
    };
    const { parts, textAt, faults, text } = dsh(entries, OPS);
    const loser = parts.find(({ source }) => source?.path === at(PATCH))!;
    expect([loser.status, textAt(loser.source!)]).toEqual(['overridden', 'persona: You are one.']);
    expect(textAt(loser.overriddenBy!.at)).toBe('text: You are two.');
    expect(text('system')).not.toContain('You are one.');
    expect(faults).toEqual([]);
  });

  it('is a fault where a shipped preset does it', () => {
    const entries = { [PATCH]: persona('You are one.') };
    expect(dsh(entries).faults).toEqual([['composition', 'warning', 'persona: You are one.']]);
    expect(dsh(entries, HEADLESS).faults).toEqual([]);
  });

  it("links the profile's patch to the home's", () => {
    const own = '~/.dsh/profiles/headless/cordis.patch.yml';
    const { parts } = dsh({ [own]: persona('One.'), [PATCH]: persona('Two.') }, HEADLESS);
    expect(parts.find(({ source }) => source?.path === at(own))?.overriddenBy).toMatchObject({
      at: { path: at(PATCH) },
      label: '~/.dsh/cordis.patch.yml',
    });
  });

  it('is lost to a patch of another key, where it would have been sent', () => {
    const entries = { [PATCH]: patch('system-prompt', 'includeRuntimeContext: false') };
    const { faults, fixed } = dsh(entries, HEADLESS, FIRST);
    expect(faults).toEqual([['composition', 'warning', 'config']]);
    const after = dsh({ [PATCH]: fixed() }, HEADLESS, FIRST);
    expect(after.text('system')).toContain(`Your working directory is ${ROOT}.`);
    expect([after.faults, after.text('context')]).toEqual([[], undefined]);
    expect(dsh(entries).faults).toEqual([]);
  });

  it('is reported once when two patches stand in its way', () => {
    const own = '~/.dsh/profiles/headless/cordis.patch.yml';
    const entries = {
      [own]: persona('One.'),
      [PATCH]: patch('system-prompt', 'includeRuntimeContext: false'),
    };
    const { causes, fixed } = dsh(entries, HEADLESS);
    expect(causes).toMatchObject([{ related: [{ at: { path: at(own) } }] }]);
    expect(fixed()).toContain('persona: "One."');
  });

  it('is all that is left with `complete`', () => {
    const { faults, parts, text } = dsh(
      { [PRESET]: row('persona', '{text: Only., complete: true}') },
      OPS,
    );
    expect(faults).toEqual([['complete', 'warning', 'complete: true']]);
    expect(text('system')).toBe('Only.');
    expect(parts.find(({ name }) => name === 'tool guidance')?.status).toBe('overridden');
    expect(dsh({}, { options: { preset: 'minimal' } }).faults).toEqual([]);
  });
});

describe('variables', () => {
  it('stand for their braces, and say where the value is set', () => {
    const entries = {
      [PATCH]: persona('On {{model}} in {{cwd}}.'),
      [SETTINGS]: 'agent-default-model:\n  model: pro\n',
    };
    const { parts, textAt } = dsh(entries, HEADLESS);
    const { text } = parts.find(({ source }) => source?.path === at(PATCH))!;
    const [model, cwd] = text.spans.filter(({ variable }) => variable);
    expect(text.text).toBe(`On pro in ${ROOT}.`);
    expect([textAt(model!.source), textAt(cwd!.source)]).toEqual(['{{model}}', '{{cwd}}']);
    expect(textAt(model!.variable!.declaration!)).toBe('model: pro');
  });

  it("take the caller's values", () => {
    const { text, assembly } = dsh({}, { variables: { model: 'mine' } });
    expect(text('system')).toContain('powered by the mine model');
    expect(assembly.inputs?.map(({ value }) => value)).toEqual(['deepseek-official', 'mine']);
  });

  it.each([
    ['In {{ cwd }}.', '{{ cwd }}', '{{cwd}}'],
    ['On {{modle}}.', '{{modle}}', '{{model}}'],
    ['In {{{cwd}}}.', '{{{cwd}}}', '{{cwd}}'],
    ['|\n      第一行\r\n      你好 {{guest}}', '{{guest}}', undefined],
    ['A {{ and {{cwd}}.', '{{', undefined],
  ])('fail the turn: %j', (text, braces, fix) => {
    const { faults, causes, assembly } = dsh({ [PATCH]: persona(text) }, HEADLESS);
    expect(faults).toEqual([['undefined-variable', 'error', braces]]);
    expect(causes[0]?.fixes?.[0]?.edits[0]?.text).toBe(fix);
    expect(assembly.refusals?.[0]?.message).toContain('`{{provider}}`, `{{model}}` and `{{cwd}}`');
  });

  it('do not fail it when never closed, or in a persona that is replaced', () => {
    expect(dsh({ [PATCH]: persona('In {{cwd}}, a {{ stays.') }, HEADLESS).faults).toEqual([]);
    const { faults, assembly } = dsh(
      { [PATCH]: persona('Hi {{guest}}.'), [PRESET]: row('persona', '{text: a}') },
      OPS,
    );
    expect([faults, assembly.refusals]).toEqual([
      [['undefined-variable', 'error', '{{guest}}']],
      [],
    ]);
  });
});

describe('working rules', () => {
  const hasRule = (text: string) => firstWorkingRule(text) !== undefined;

  it('give one info, at the first', () => {
    const text = persona('You are on call. Always run the tests. Never push.');
    const { findings, textAt } = dsh({ [PATCH]: text }, {}, { options: HEADLESS.options });
    expect(findings(PATCH).map(({ rule, severity, at }) => [rule, severity, textAt(at)])).toEqual([
      ['harness/upgrade', 'info', 'persona'],
      ['dsh/persona-discipline', 'info', 'Always run the tests'],
    ]);
  });

  it.each([
    'You are an engineer.\n- Never push to main',
    '**IMPORTANT:** do not delete files.',
    'Before a commit, always run the linter.',
    'You are an engineer and you must ask before deploying.',
    'You are an engineer, and always run the tests first.',
    'Every change must have a test.',
    'Tests must pass before each commit.',
    'Run the tests before every commit.',
    'Always reply in English.',
    'Always apply migrations in order.',
    "Don't guess.",
    '你是运维助理。提交前必须运行测试。',
    '修改設定前，務必先備份。',
    '不要直接改生产数据库。',
    '总是先运行测试。',
    '每次提交前都要跑测试。',
  ])('are found in %j', (text) => expect(hasRule(text)).toBe(true));

  it.each([
    'You are a coding agent. Your working directory is {{cwd}}.',
    'You are always calm, and never rude.',
    'The server is always on. It never sleeps.',
    'Always-on hardware is in the basement.',
    'Always curious, you enjoy hard problems.',
    'You never tire.',
    'You do not have network access.',
    'You work for Never Forget Ltd, whose motto is "Never give up".',
    'Docker is a must-have here. Node 22.1 is installed.',
    'The staging database must be older than the team.',
    '你总是很有耐心。',
    '你是一位了不得的工程师，不得不说很可靠。',
    '这台机器禁止了外网访问。登录不是必须的。',
  ])('are not found in %j', (text) => expect(hasRule(text)).toBe(false));
});
