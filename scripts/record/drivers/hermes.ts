import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { DUMMY_KEY, PROMPT, type Driver, type Entry } from '../driver';
import { chatCompletions } from '../protocols';
import { FLAGS } from '../steps';
import { lastBlock, textsOf } from './texts';

const CONTEXT_FILES = '# Project Context\n\n';
const DATE = 'Conversation started: ';
/** The vendor's text that follows SOUL.md, in a request and in `render`. */
const GUIDANCE = /\n\n(?:You run on Hermes Agent|\[vendor text: guidance)[^]*/;
const OWN_IDENTITY = /^(?:You are Hermes Agent, |\[vendor text: identity\])/;
const LIST = /\n<available_skills>\n([^]*)\n<\/available_skills>/;

/** A category's heading counts as the start of its first entry. */
function entries(skills: string): Entry[] {
  const lines = (LIST.exec(skills)?.[1] ?? '').split(/\n(?= {4}- | {2}[^\s-].*:)/);
  let heading = '';
  return lines.flatMap((line) => {
    const [, name, description] = /^ {4}- (.*?)(?:: ([^]*))?$/.exec(line) ?? [];
    const text = heading + line;
    heading = name === undefined ? `${text}\n` : '';
    return name === undefined ? [] : { name, text, description };
  });
}

export const hermes: Driver = {
  id: 'hermes',
  package: 'hermes-agent',
  registry: 'pypi',
  version: '0.19.0',
  protocol: chatCompletions,
  launch({ modules, mockUrl, workspace: { args, home } }) {
    const { profile } = parseArgs({ args, options: FLAGS }).values;
    const flags = ['--provider', 'custom', '-m', 'mock', '-z', PROMPT];
    const program = [join(modules, 'bin/hermes'), ...(profile ? ['-p', profile] : [])];
    return {
      command: [...program, ...flags],
      exportLog: [...program, 'sessions', 'export', join(home, 'run.jsonl')],
      env: {
        CUSTOM_BASE_URL: `${mockUrl}/v1`,
        OPENAI_BASE_URL: `${mockUrl}/v1`,
        OPENAI_API_KEY: DUMMY_KEY,
        HERMES_DISABLE_LAZY_INSTALLS: '1',
      },
    };
  },
  call(event) {
    if ('read' in event) return { name: 'read_file', input: { path: event.read } };
    return 'invoke' in event ? { name: 'skill_view', input: { name: event.invoke } } : undefined;
  },
  split(request) {
    const [whole = ''] = textsOf(request.messages);
    const end = whole.lastIndexOf(`\n\n${DATE}`);
    const start = whole.indexOf(`\n\n${CONTEXT_FILES}`, whole.search(GUIDANCE));
    const system = whole.slice(0, start < 0 ? end : start);
    return {
      system,
      context: whole.slice(end + 2),
      instructions: start < 0 ? null : whole.slice(start + 2, end),
      skills: lastBlock(system, '## Skills (mandatory)\n', '\n</available_skills>'),
    };
  },
  instructionsFrom: '\n\n## ',
  systemPieces: (system) => (OWN_IDENTITY.test(system) ? [] : [system.replace(GUIDANCE, '')]),
  entries,
  log: {
    file: /^home\/run\.jsonl$/,
    framing:
      /^(?:# Project Context$|## Skills \(mandatory\)$|Active Hermes profile: [\w-]+\.|Conversation started:)/,
    loadSkill: ({ name }) => ({ name: 'skill_view', input: { name } }),
  },
};
