import { describe, expect, it } from 'vitest';
import { catalogOf } from '../../../server/src/engine/runs/assemble';
import { harnessById } from '../../../server/src/harnesses';
import { at, skill } from '../../support/workspace';
import { dsh, HEADLESS, patch, PATCH } from './setup';

const PATH = '.dsh/skills/tides/SKILL.md';

describe('a skill', () => {
  it.each([
    [skill('Tide_Times'), 'name-format', 'Tide_Times'],
    [skill('tides', 'Tides: high and low'), 'yaml', ':'],
    [skill('tides', '42'), 'description-missing', '42'],
    [skill('tides', undefined, 'user-invocable: maybe\n'), 'field', 'maybe'],
    [skill('tides', undefined, 'userInvocable: true\n'), 'field', 'userInvocable'],
    [skill('tides').replace('---', '--- '), 'frontmatter', ' '],
    ['---\nname: tides\n\n# Tides\n', 'frontmatter', '---'],
  ])('is dropped for one cause: %j', (text, code, place) => {
    const { faults, text: channel } = dsh({ [PATH]: text });
    expect([faults, channel('skills')]).toEqual([[[code, 'error', place]], undefined]);
  });

  it('has its bad name reported beside its bad YAML', () => {
    expect(dsh({ [PATH]: skill('Tides', 'Use when: x') }).faults).toEqual([
      ['yaml', 'error', ':'],
      ['name-format', 'error', 'Tides'],
    ]);
    expect(dsh({ [PATH]: skill('"tides') }).causes.map(({ code }) => code)).toEqual(['yaml']);
  });

  it('is cut past 500 units, which is where the fault starts', () => {
    expect(dsh({ [PATH]: skill('tides', 'a'.repeat(500)) }).faults).toEqual([]);
    const { faults, parts } = dsh({ [PATH]: skill('tides', `${'a'.repeat(500)}bc`) });
    const part = parts.find(({ kind }) => kind === 'skill')!;
    expect(faults).toEqual([['description-cut', 'warning', 'bc']]);
    expect([part.status, part.cut?.text.text]).toEqual(['truncated', 'aaabc']);
  });

  it('that the model may not use is no fault, and still takes its name', () => {
    const { statuses, causes } = dsh({
      [PATH]: skill('tides', undefined, 'disable-model-invocation: on\n'),
      '~/.dsh/skills/tides.md': skill('tides'),
    });
    expect(statuses('skill')).toEqual(['tides disabled', 'tides overridden']);
    expect(causes).toMatchObject([
      { code: 'shadowed', at: { path: at('~/.dsh/skills/tides.md') } },
    ]);
  });

  it('that is dropped takes no name', () => {
    const entries = { [PATH]: skill('tides', ''), '.agents/skills/tides/SKILL.md': skill('tides') };
    expect(dsh(entries).statuses('skill')).toEqual(['tides dropped', 'tides loaded']);
  });

  it('is loaded without its frontmatter', () => {
    const body = dsh({ [PATH]: skill('tides') })
      .parts.find(({ skill }) => skill)!
      .skill!.body();
    expect(body.text).toContain('<skill_instructions>\nSteps.\n</skill_instructions>');
  });
});

describe('the catalog', () => {
  it('takes no README for a broken skill', () => {
    const entries = {
      '.agents/skills/README.md': '# Skills\n',
      '.agents/skills/tides.md': '# Tides\n',
    };
    expect(dsh(entries).faults).toEqual([['frontmatter', 'error', '# Tides']]);
  });

  it("is not sent while a root holds a link loop, which hides no other skill's fault", () => {
    const { text, findings } = dsh({
      [PATH]: skill('tides', 'Tide times. Use when asked for tides.'),
      '.dsh/skills/loop': { symlink: 'loop' },
    });
    expect(text('skills')).toBeUndefined();
    expect(findings(PATH).map(({ rule }) => rule)).toEqual(['skill/trigger-first']);
    expect(findings('.dsh/skills/loop').map(({ rule }) => rule)).toEqual(['file/limit']);
  });

  it('is not redone when a persona is edited', () => {
    const { project, files } = dsh({
      [PATH]: skill('tides'),
      [PATCH]: patch('system-prompt', 'persona: a'),
    });
    const harness = harnessById('dsh')!;
    const catalog = () => catalogOf(harness, project.session(harness, HEADLESS));
    const before = catalog();
    files.setBuffer(at(PATCH), patch('system-prompt', 'persona: ab'));
    expect(catalog()).toBe(before);
    files.setBuffer(at(PATCH), patch('skill-filesystem', 'includeDefaultRoots: false'));
    expect(catalog()).toBeUndefined();
  });
});
