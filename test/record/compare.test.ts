import { describe, expect, it } from 'vitest';
import { compare } from '../../scripts/record/compare';
import { observed } from './requests';

const CURRENTS = '- `currents`: Use for currents.\n';
const TIDES = '- `tides`: Use for tides.\n';
const RIGHT = {
  channels: {
    system:
      'You are an AI agent powered by DeepSeek Harness.\n\nYou work in {ROOT}/repo/web.\n\n[vendor text: guidance]',
    context: 'Current runtime context.\n[vendor text: policy]',
    instructions:
      '<system-reminder>\nWorkspace instruction budget 400 bytes: omitted AGENTS.md\n\n[vendor text: preface]\n\nInstructions from: web/AGENTS.md\n\nBe brief.\n\n</system-reminder>',
    skills: `[vendor text: preface]\n<available_skills>\n${CURRENTS}${TIDES}</available_skills>`,
  },
  instructionFiles: ['{ROOT}/repo/web/AGENTS.md'],
  skills: ['tides', 'currents'].map((name) => ({ name, path: `{ROOT}/repo/s/${name}/SKILL.md` })),
  errors: [],
};

const exported = ({ system, instructions, context, skills }) => ({
  messages: [
    { role: 'system', content: system },
    ...['hello', instructions, context, skills].map((content) => ({ role: 'user', content })),
  ],
});

describe('comparing render with a request', () => {
  const { driver, probe, real } = observed('dsh');
  const request = exported(RIGHT.channels);
  const differences = (change) =>
    compare(driver, probe, real, { ...RIGHT, request, ...change }).join('\n');

  it('sees past vendor parts', () => {
    expect(differences({})).toBe('');
  });

  it.each([
    ['instructions', 'brief.\n', 'brief.\r\n', 'instructions at'],
    ['instructions', 'Be brief.', '[vendor text: hidden]', 'instructions at'],
    ['instructions', '400', '401', 'instructions at'],
    ['skills', 'for tides.', 'for tides', 'catalog entry tides'],
    ['skills', TIDES, '', 'catalog names, only in one'],
    ['skills', CURRENTS + TIDES, TIDES + CURRENTS, 'catalog names, order'],
    ['system', 'You work in {ROOT}/repo/web.\n\n', '', 'personas'],
    ['system', '\n\nYou work', '\nYou work', 'system at'],
    ['system', 'guidance]', 'guidance]\n\nMore.', 'system: the harness lacks'],
  ])('finds in %s that %j became %j', (channel, from, to, said) => {
    const channels = { ...RIGHT.channels, [channel]: RIGHT.channels[channel].replace(from, to) };
    expect(differences({ channels })).toContain(said);
  });

  it('finds a wrong list of files or skills, and a missing channel', () => {
    expect(differences({ instructionFiles: ['{ROOT}/repo/AGENTS.md'] })).toContain('files');
    expect(differences({ skills: [] })).toContain('skills');
    expect(differences({ channels: { ...RIGHT.channels, context: null } })).toContain('context');
  });

  it('finds a wrong role, and a message out of place', () => {
    const [system, typed, ...added] = request.messages;
    const asSystem = added.map((message) => ({ ...message, role: 'system' }));
    expect(differences({ request: { messages: [system, typed, ...asSystem] } })).toContain(
      'roles, only in one',
    );
    expect(differences({ request: { messages: [system, ...added, typed] } })).toContain(
      'roles, order',
    );
  });

  it('wants both to refuse, or neither', () => {
    const refusal = { refusal: 'No.' };
    expect(differences({ errors: ['Bad.'] })).toContain('only render refuses');
    expect(compare(driver, probe, refusal, RIGHT)).toEqual(['only the harness refuses: No.']);
    expect(compare(driver, probe, refusal, { ...RIGHT, errors: ['Bad.'] })).toEqual([]);
  });
});

it('compares the paths of skills where the catalog has them', () => {
  const { driver, probe, request, real } = observed('codex');
  const from = (path) =>
    compare(driver, probe, real, { ...RIGHT, ...real, request, skills: [{ name: 'tides', path }] });
  expect(from('{ROOT}/repo/s/tides/SKILL.md')).toEqual([]);
  expect(from('{ROOT}/home/tides/SKILL.md')[0]).toContain('skill paths');
});
