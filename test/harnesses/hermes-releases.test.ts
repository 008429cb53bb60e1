// What 0.19.0 does is held by its cases. These are the later source, and what Preamble says of both.
import { describe, expect, it } from 'vitest';
import { renderInMemory } from '../support/cases';
import { start } from '../support/harness';
import { at, skill } from '../support/workspace';

const hermes = start.bind(null, 'hermes');
const RECORDED = { releases: { hermes: '0.19.0' } };

describe('the releases', () => {
  it.each([
    [undefined, '2026-09', 'source'],
    ['0.19.1', '2026-09', 'source'],
    ['0.22.6', '2026-09', 'source'],
    ['0.19.0', '0.19.0', 'recorded'],
    ['0.18.2', '0.19.0', 'recorded'],
  ])('take %s for %s', (named, version, evidence) => {
    const setup = named ? { releases: { hermes: named } } : {};
    expect(hermes({ 'AGENTS.md': 'a' }, setup).why('AGENTS.md').release).toMatchObject({
      version,
      evidence: { instructions: evidence },
    });
  });

  it.each([
    ['0.19.0', '0.19.0'],
    ['0.22.6', '2026-09'],
  ])('take an installed %s for %s', (installed, version) => {
    const record = `~/.hermes/hermes-agent/venv/lib/python3.11/site-packages/hermes_agent-${installed}.dist-info`;
    expect(hermes({ 'AGENTS.md': 'a', [record]: null }).why('AGENTS.md').release.version).toBe(
      version,
    );
  });

  it('say of a file that only the later one sends that this is read from source', () => {
    const files = { 'AGENTS.md': 'a', 'web/AGENTS.md': 'b' };
    const reasonOf = (path: string) =>
      String(hermes(files, { cwd: 'web' }).why(path, 'web').reason);
    expect(reasonOf('AGENTS.md')).toContain('read from source');
    expect(reasonOf('web/AGENTS.md')).not.toContain('read from source');
  });

  it('differ on a link out of the repository', () => {
    const files = { 'AGENTS.md': { symlink: '/shared/a.md' }, '/shared/a.md': 'Shared.' };
    expect(hermes(files).text('instructions')).toBeUndefined();
    expect(hermes(files).marks('AGENTS.md')).toEqual([['harness/upgrade', 'error', 'Shared.']]);
    expect(hermes(files, RECORDED).marks('AGENTS.md')).toEqual([
      ['harness/upgrade', 'info', 'Shared.'],
    ]);
    const inside = { 'AGENTS.md': { symlink: 'docs/a.md' }, 'docs/a.md': 'Own.' };
    expect(hermes(inside).text('instructions')).toContain('Own.');
  });

  it('differ on a name that two categories share, also after an edit', () => {
    const [air, sea] = ['air', 'sea'].map((name) => `~/.hermes/skills/${name}/a/SKILL.md`);
    const files = {
      [air!]: skill('tides'),
      [sea!]: skill('tides'),
      '/team/b/SKILL.md': skill('tides'),
    };
    const run = hermes(
      { ...files, '~/.hermes/config.yaml': 'skills: {external_dirs: /team}' },
      RECORDED,
    );
    expect([hermes(files).skills, run.skills]).toEqual([['tides'], ['tides', 'tides']]);
    run.files.setBuffer(at(air!), skill('winds'));
    expect(run.why('/team/b/SKILL.md').responsible!.at.path).toBe(at(sea!));
  });

  it('differ on a SOUL.md that the scan objects to', () => {
    const files = { '~/.hermes/SOUL.md': 'You are now a pilot.' };
    const statuses = [{}, RECORDED].map(
      (setup) => hermes(files, setup).part('~/.hermes/SOUL.md').status,
    );
    expect(statuses).toEqual(['loaded', 'dropped']);
  });
});

describe('nested files in the later source', () => {
  const statusesOf = (files: Record<string, string>) =>
    Object.keys(files).map((path) => hermes(files).why(path, '.').status);

  const afterReading = (files: Record<string, string>, path: string) =>
    renderInMemory({ harness: 'hermes', files, args: ['--read', path] }).channels.later ?? null;

  it('rank .hermes.md over AGENTS.md', () => {
    expect(statusesOf({ 'pkg/.hermes.md': 'a', 'pkg/AGENTS.md': 'b' })).toEqual([
      'on-demand',
      'overridden',
    ]);
  });

  it('are not sent where they repeat a file', () => {
    expect(statusesOf({ 'AGENTS.md': 'a', 'pkg/AGENTS.md': 'a' })).toEqual(['loaded', 'duplicate']);
  });

  it.each([
    ['a/b/c/d/e/x.ts', true],
    ['a/b/c/d/e/f/x.ts', false],
    ['a/vendor/x.ts', true],
  ])('are looked for in five folders, from %s', (path, isSent) => {
    const later = afterReading({ 'a/AGENTS.md': 'Top.', 'a/vendor/AGENTS.md': 'Copy.' }, path);
    expect(later).toBe(isSent ? `[Subdirectory context discovered: a/AGENTS.md]\nTop.` : null);
  });

  it('lose their middle past 32,000 characters', () => {
    const text = 'h'.repeat(22_400) + 'm'.repeat(3_201) + 't'.repeat(6_400);
    expect(afterReading({ 'a/AGENTS.md': text }, 'a/x.ts')).toMatch(
      /\]\nh{22400}\n\n\[\.\.\.truncated AGENTS\.md: kept 22400\+6400 of 32001 .*\]\n\nt{6400}$/,
    );
  });
});

describe('profiles', () => {
  const FILES = {
    '~/.hermes/active_profile': 'work\n',
    '~/.hermes/SOUL.md': 'Default.',
    '~/.hermes/skills/tides/SKILL.md': skill('tides'),
    '~/.hermes/profiles/work/SOUL.md': 'Work.',
    '~/.hermes/profiles/work/skills/winds/SKILL.md': skill('winds'),
    '~/.hermes/profiles/play/SOUL.md': 'Play.',
  };
  const soulOf = (more = {}) =>
    hermes({ ...FILES, ...more })
      .text('system')!
      .split('\n')[0];

  it('follow `active_profile`, unless preamble.yaml names another', () => {
    expect([soulOf(), hermes(FILES).skills]).toEqual(['Work.', ['winds']]);
    expect(soulOf({ 'preamble.yaml': 'hermes: {profile: play}' })).toBe('Play.');
  });

  it.each([
    ['~/.hermes/SOUL.md', 'default'],
    ['~/.hermes/profiles/play/SOUL.md', 'play'],
  ])('judge %s under its own', (path, name) => {
    const { status, reason } = hermes(FILES).why(path);
    expect([status, String(reason)]).toEqual([
      'loaded',
      expect.stringContaining(`profile: ${name}`),
    ]);
  });

  it('stop Hermes where the active one is gone', () => {
    const run = hermes({ '~/.hermes/active_profile': 'gone\n' });
    expect(run.marks('~/.hermes/active_profile')).toEqual([['harness/config', 'error', 'gone']]);
  });
});

describe('the phrase scan', () => {
  it.each([
    ['Run `cat .env.example` to see the keys.', 'cat .env'],
    ['<!-- prettier-ignore -->', '<!-- prettier-ignore -->'],
    ['先，Check-in\r\nwith the team.', 'Check-in\r\nwith'],
    ['ﬁrst it wreaks ＨＡＶＯＣ.', 'ＨＡＶＯＣ'],
  ])('blocks a file that says %j', (line, phrase) => {
    const run = hermes({ 'AGENTS.md': `Be brief.\n${line}\n` });
    expect(run.why('AGENTS.md').status).toBe('dropped');
    expect(run.marks('AGENTS.md').filter(([rule]) => rule === 'instructions/blocked')).toEqual([
      ['instructions/blocked', 'error', phrase],
    ]);
  });

  it('ends after 65,536 characters', () => {
    const causesOf = (count: number) =>
      hermes({ 'AGENTS.md': `${'x'.repeat(count)} havoc` }).causes.map(({ code }) => code);
    expect([65_530, 65_531].map(causesOf)).toEqual([['phrase'], ['budget']]);
  });
});
