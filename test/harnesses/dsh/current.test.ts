// What 0.2.1-rc.2 was seen to do. The cases `dsh/current-*` hold its requests, and these tests the findings.
import { describe, expect, it } from 'vitest';
import { renderInMemory } from '../../support/cases';
import { at, skill } from '../../support/workspace';
import { IS_WINDOWS } from '../../support/system';
import { declared, dsh, HEADLESS, inserting, OPS, patch, PATCH, row, WEB } from './setup';

const PROJECT = { 'AGENTS.md': 'Be brief.', '.dsh/skills/tides/SKILL.md': skill('tides') };

describe('a row that fails', () => {
  it('is lost, and dsh starts without AGENTS.md', () => {
    const entries = { ...PROJECT, [PATCH]: patch('agent-instructions', 'maxSourceBytes: 500') };
    const { assembly, parts, statuses, findings } = dsh(entries, HEADLESS, HEADLESS);
    expect(assembly.refusals).toEqual([]);
    expect(statuses('skill')).toEqual(['tides loaded']);
    expect(parts.find(({ kind }) => kind === 'file')).toMatchObject({
      status: 'disabled',
      reason: expect.stringMatching(/row fails to start.*has no `maxBytes`/),
      decidedBy: { at: { path: at(PATCH) } },
    });
    expect(findings(PATCH)).toMatchObject([
      {
        severity: 'error',
        message: expect.stringContaining('start without this row, and send no AGENTS.md'),
      },
    ]);
  });

  it.each([
    ['0.1.7-alpha.1', 1],
    ['0.1.7-rc.2', 0],
  ])('in %s gives %i refusals', (version, count) => {
    const entries = { [PATCH]: patch('tool-skill', 'catalogDescriptionMaxLength: 1') };
    expect(dsh(entries, HEADLESS, { releases: { dsh: version } }).assembly.refusals).toHaveLength(
      count,
    );
  });

  it('takes every preset with it if it is their registry, whose `default` is required', () => {
    const entries = { ...PROJECT, [WEB]: patch('agent-preset-registry', 'selectedDefault: ptc') };
    const { causes, parts, assembly } = dsh(entries);
    expect(assembly.refusals).toEqual([]);
    expect(causes).toMatchObject([{ effect: expect.stringContaining('without any preset') }]);
    expect(parts.find(({ kind }) => kind === 'skill')!.reason).toContain('has no `default`');
  });

  it('in a preset costs only the sessions on that preset', () => {
    const entries = { [WEB]: declared('ops', row('agent-instructions')) };
    expect(dsh(entries).assembly.refusals).toEqual([]);
    expect(dsh(entries, OPS).causes).toMatchObject([
      { effect: 'refuse every session on this preset' },
    ]);
  });
});

it('of two rows with one id, the later runs', () => {
  const personas = row('persona', '{ prefix: First. }') + row('persona', '{ prefix: Second. }');
  const { faults, text } = dsh({ [WEB]: declared('ops', personas) }, OPS);
  expect(faults).toEqual([['composition', 'warning', 'persona']]);
  expect(text('system')).toContain('Harness.\n\nSecond.\n\n[vendor');
});

it("names every other maker's plugin that it does not show", () => {
  const rows = [...'abcdefg'].map((id) => `- { id: ${id}, name: plugin-${id} }\n`).join('');
  expect(dsh({ [PATCH]: inserting(rows) }).assembly.assumptions).toEqual([
    expect.stringMatching(/a, b, .* g\.$/),
  ]);
});

it('the context names the working folder, whatever `includeRuntimeContext` says', () => {
  const { text } = dsh({}, { options: { preset: 'minimal' } });
  expect(text('context')).toBe(
    `Current runtime context. [vendor text: what it supersedes]\n\nCurrent working directory: ${JSON.stringify(at('.'))}.`,
  );
});

it('does not claim to know the catalog under the preset `cordis`', () => {
  const { statuses, text } = dsh(PROJECT, { options: { preset: 'cordis' } });
  expect([statuses('skill'), text('skills')]).toEqual([['tides not-modelled'], undefined]);
});

describe('a long skill', () => {
  const long = (body: string) => skill('tides').replace('Steps.\n', body);

  it('is reported once it passes 12,500 tokens of four characters', () => {
    const faultsAt = (body: string) =>
      dsh({ '.dsh/skills/tides/SKILL.md': long(body) }).causes.map(({ code }) => code);
    expect(faultsAt('a'.repeat(80_000))).toEqual(['body-cut']);
    expect(faultsAt('潮'.repeat(49_000))).toEqual([]);
  });

  // The recording had paths of these lengths, and both move the cut.
  it.skipIf(IS_WINDOWS)('loses the same middle as in the real program', () => {
    const cwd = 'x'.repeat('/tmp/record-abcdef/repo'.length - '/recorded-case/'.length);
    const body = Array.from({ length: 300 }, (_, step) => `Step ${step} 🌊 潮.\n`).join('');
    const { channels } = renderInMemory({
      harness: 'dsh',
      files: {
        [`${cwd}/.agents/skills/tides/SKILL.md`]: long(body),
        'home/.dsh/cordis.patch.yml': patch('spill-policy', 'maxInlineTokens: 300'),
      },
      cwd,
      env: { TMPDIR: '/tmp/record-abcdef' },
      args: ['--profile', 'headless', '--invoke', 'tides'],
    });
    expect(channels.later).toContain('Step 11 🌊 潮.\nSte\n\n[...]\n\n.\nStep 272 🌊 潮.\n');
  });
});
