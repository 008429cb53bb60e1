import { driverOf } from '../../scripts/record/drivers';
import { observe } from '../../scripts/record/observe';
import { gitFiles } from '../../scripts/record/probe';

// Requests in each harness's shape, with neutral words where the vendor's prose would be.
const blocks = (...texts) => texts.map((text) => ({ type: 'text', text }));
const user = (content) => ({ role: 'user', content });
const developer = (content) => ({ role: 'developer', content });
const system = (content) => ({ role: 'system', content });
const skill = (name, location) =>
  `  <skill>\n    <name>${name}</name>\n    <description>Use for ${name}.</description>\n    <location>${location}</location>\n  </skill>\n`;
const xml = (shipped) =>
  `<available_skills>\n${skill('shipped', shipped)}${skill('tides', '{ROOT}/repo/s/tides/SKILL.md')}</available_skills>`;
const geminiFile = (path, text) =>
  `--- Context from: {ROOT}/${path} ---\n${text}\n--- End of Context from: {ROOT}/${path} ---`;

export const REQUESTS = {
  dsh: {
    messages: [
      {
        role: 'system',
        content:
          'You are an AI agent powered by DeepSeek Harness.\n\nYou work in {ROOT}/repo/web.\n\nProse.',
      },
      user('hello'),
      user(
        '<system-reminder>\nWorkspace instruction budget 400 bytes: omitted AGENTS.md\n\nProse.\n\nInstructions from: web/AGENTS.md\n\nBe brief.\n\n</system-reminder>',
      ),
      user('Current runtime context. Prose.'),
      user(
        '<system-reminder>\nA skill Prose.\n\n<available_skills>\n- `currents`: Use for currents.\n- `shipped`: Prose.\n- `tides`: Use for tides.\n</available_skills>\n</system-reminder>',
      ),
    ],
  },
  codex: {
    input: [
      { type: 'additional_tools', tools: [] },
      developer(blocks('Prose.')),
      developer(
        blocks(
          '<skills_instructions>\nProse.\n- `r0` = `{ROOT}/home/.codex/skills/.system`\n- `r1` = `{ROOT}/repo/s`\n- shipped: Prose. (file: r0/shipped/SKILL.md)\n- tides: (file: r1/tides/SKILL.md)\n</skills_instructions>',
        ),
      ),
      user(
        blocks(
          '# AGENTS.md instructions for {ROOT}/repo\n\n<INSTRUCTIONS>\nBe brief.\n</INSTRUCTIONS>',
        ),
      ),
      user(blocks('hello')),
    ],
  },
  'claude-code': {
    system: blocks('Prose.'),
    messages: [
      user(
        blocks(
          '<system-reminder>\nProse.\n\nContents of {ROOT}/repo/a (1).md (a kind):\n\nBe brief.\n</system-reminder>',
          'hello',
        ),
      ),
      system(
        '- agent: Prose.\n\nThe following skills are available:\n\n- tides (Tide): Use for tides.\n- shipped\n\n- later: Prose.',
      ),
    ],
  },
  gemini: {
    systemInstruction: {
      parts: blocks(
        `${xml('/m/@google/gemini-cli/SKILL.md')}\nProse.\n${geminiFile('home/G.md', 'Be kind.')}`,
      ),
    },
    contents: [
      {
        role: 'user',
        parts: blocks(`Prose.\n${geminiFile('repo/G.md', 'Be brief.')}\nProse.`, 'hello'),
      },
    ],
  },
  opencode: {
    messages: [
      {
        role: 'system',
        content: `Prose.\nInstructions from: {ROOT}/repo/AGENTS.md\nBe brief.\n\nSkills provide Prose.\n${xml('&lt;built-in&gt;')}`,
      },
      user('hello'),
    ],
  },
};

const SHIPPED = {
  dsh: [{ name: 'shipped', text: '- `shipped`: Prose.\n' }],
  'claude-code': [{ name: 'shipped', text: '- shipped: Prose.' }],
};

/** The request of a harness as the recorder reads it, after an optional edit of its JSON. */
export function observed(harness, edit = (json) => json) {
  const driver = driverOf(harness);
  const probe = {
    harness,
    cwd: 'repo/web',
    files: {
      ...gitFiles('repo'),
      'home/.dsh/cordis.patch.yml':
        '- id: system-prompt\n  config:\n    persona: You work in {{cwd}}.\n',
      'repo/s/tides/SKILL.md': 'name: tides\ndescription: Use for tides.',
      'repo/s/currents/SKILL.md': 'name: currents\ndescription: Use for currents.',
    },
  };
  const request = JSON.parse(edit(JSON.stringify(REQUESTS[harness])));
  return { driver, probe, request, real: observe(driver, probe, request, SHIPPED[harness] ?? []) };
}
