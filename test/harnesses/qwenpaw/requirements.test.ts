import { expect, it } from 'vitest';
import { start } from '../../support/harness';
import { IS_WINDOWS } from '../../support/system';
import { at, skill } from '../../support/workspace';

const TIDES = 'skills/tides/SKILL.md';
const NEEDS = 'metadata:\n  openclaw:\n    requires: {bins: [jq], env: [TIDES_KEY]}\n';
const JQ = IS_WINDOWS ? '/tools/jq.exe' : '/tools/jq';

const qwenpaw = (fields: string, more = {}, setup = {}) =>
  start(
    'qwenpaw',
    {
      'agent.json': '{}',
      'AGENTS.md': 'Use the `tides` skill.\n',
      'skill.json': '{"skills": {"tides": {"enabled": true}, "winds": {"enabled": true}}}',
      'skills/winds/SKILL.md': skill('winds', 'Use when asked for wind speeds.'),
      [TIDES]: skill('tides', undefined, fields),
      ...more,
    },
    { env: { PATH: at('/tools') }, ...setup },
  );

it('leaves out a skill whose program or variable is lacking, and says which', () => {
  const run = qwenpaw(NEEDS);
  const { status, reason, cause } = run.why(TIDES);
  expect([run.skills, status, run.textAt(cause.at)]).toEqual([['winds'], 'dropped', 'jq']);
  expect(String(reason)).toMatch(/`jq`.*PATH.*`TIDES_KEY`/);
});

it('lists it on a machine that has them', () => {
  const env = { PATH: at('/tools'), TIDES_KEY: 'key' };
  expect(qwenpaw(NEEDS, { [JQ]: '' }, { env }).skills).toEqual(['tides', 'winds']);
  expect(qwenpaw(NEEDS, { [JQ]: null }, { env }).skills).toEqual(['winds']);
});

it('gives no finding for what the machine lacks, whatever the severities', () => {
  const config = { 'preamble.yaml': 'rules: {skill/field: error}\n' };
  expect(qwenpaw(NEEDS, config).allFindings()).toEqual([]);
});

it('skips only the skill whose `requires` is malformed', () => {
  const run = qwenpaw('requires: {bins: [git, {tool: jq}]}\n');
  expect([run.skills, run.refusals]).toEqual([['winds'], []]);
  expect(run.marks(TIDES)).toEqual([['skill/field', 'error', '{tool: jq}']]);
  expect(String(run.findings(TIDES)[0]!.message)).toContain('skip this skill');
});

it('does not judge a home in the repository by this machine, and says so', () => {
  const run = qwenpaw(NEEDS, { 'preamble.yaml': 'home: team\n', team: null });
  expect(run.skills).toEqual(['tides', 'winds']);
  expect(run.assembly.assumptions!.join()).toContain('are not checked');
});

it('gives a name to the other skill as soon as its winner is switched off', () => {
  const run = qwenpaw('', { 'skills/winds/SKILL.md': skill('tides') });
  expect(run.why(TIDES).status).toBe('overridden');
  run.files.setBuffer(at('skill.json'), '{"skills": {"tides": {"enabled": true}}}');
  expect(run.why(TIDES).status).toBe('loaded');
});

it('checks none in 1.1.9b1', () => {
  const { skills } = qwenpaw(NEEDS, {}, { releases: { qwenpaw: '1.1.9b1' } });
  expect(skills).toEqual(['tides', 'winds']);
});
