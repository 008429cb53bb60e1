import { describe, expect, it } from 'vitest';
import { assembled } from '../../support/assembled';
import { at, skill } from '../../support/workspace';

const ON = { enabled: true };

function workspace(skills: Record<string, string>, manifest: object | string) {
  const files = Object.entries(skills).map(([name, text]) => [`skills/${name}/SKILL.md`, text]);
  return assembled(
    'qwenpaw',
    {
      'agent.json': '{}',
      'skill.json': typeof manifest === 'string' ? manifest : JSON.stringify({ skills: manifest }),
      ...Object.fromEntries(files),
    },
    {},
    { releases: { qwenpaw: '1.1.9b1' } },
  );
}

describe('the skills of QwenPaw 1.1.9b1', () => {
  it('count only where skill.json enables them', () => {
    const { statuses, faults, text } = workspace(
      { a: skill('a'), b: skill('b'), c: skill('c'), d: skill('d') },
      {
        a: { ...ON, channels: ['all'] },
        b: { enabled: false },
        c: { ...ON, channels: ['discord'] },
      },
    );
    expect(statuses('skill')).toEqual(['a loaded', 'b disabled', 'c disabled', 'd disabled']);
    expect(text('skills')).toContain(
      `## a\nUse when asked for tide times.\nCheck "${at('skills/a')}/SKILL.md"`,
    );
    expect(faults).toEqual([]);
  });

  it('do not lose their name to one that is off', () => {
    const { parts } = workspace({ a: skill('same'), b: skill('same') }, { b: ON });
    expect(parts.find(({ source }) => source?.path === at('skills/b/SKILL.md'))?.status).toBe(
      'loaded',
    );
  });

  it.each([
    ['# Tides\n', 'frontmatter', '# Tides'],
    [skill('a', 'Tides: high'), 'yaml', ':'],
    [skill('a', ''), 'description-missing', 'description'],
    [
      skill(
        'a',
        undefined,
        'metadata:\n  qwenpaw:\n    requires:\n      bins: [git, {tool: jq}]\n',
      ),
      'field',
      '{tool: jq}',
    ],
  ])('have an error in %j', (text, code, place) => {
    expect(workspace({ a: text }, { a: ON }).faults).toEqual([[code, 'error', place]]);
  });

  it.each([`\n${skill('Tide Times')}`, skill('42', 'One.', 'description: Two.\nrequires: [jq]\n')])(
    'load where a stricter harness would not: %j',
    (text) => {
      const { parts, faults } = workspace({ a: text }, { a: ON });
      expect([parts.find(({ kind }) => kind === 'skill')?.status, faults]).toEqual(['loaded', []]);
    },
  );

  it('are all off when skill.json is broken, and the prompt is still built', () => {
    const { causes, statuses, assembly } = workspace({ a: skill('a') }, '{"skills": ');
    expect(causes).toMatchObject([{ code: 'config', at: { path: at('skill.json') } }]);
    expect([statuses('skill'), assembly.refusals]).toEqual([['a disabled'], []]);
  });
});
