// Its log holds the system prompt whole. The files in that have no names, so today's show which is which.
import type {
  LogFormat,
  LoggedFile,
  LoggedSkill,
  LogHeader,
  LogReader,
  SentFile,
  SkillLoad,
  Transcript,
} from '../../model/log';
import { between, fieldAt, textAt, timeAt } from '../kit/log-fields';
import { REST } from './skills';

const BLOCK = /<custom_instruction>\n([^]*?)\n<\/custom_instruction>\n+(?=[^\n]|$)/g;
const ENTRY =
  /<skill>\n {2}<name>(.*)<\/name>\n {2}<description>([^]*?)<\/description>\n {2}<location>(.*)<\/location>/g;
const TABLE = /^Here is a list of (?:instruction|nested AGENTS\.md) files[^]*/m;
const SIGNS: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };

export const log: LogFormat = {
  folder: 'session-state',
  depth: 1,
  takes: (name) => name === 'events.jsonl',

  headerOf(record): LogHeader | undefined {
    const cwd = textAt(record, 'data', 'context', 'cwd');
    if (textAt(record, 'type') !== 'session.start' || cwd === undefined) return undefined;
    const data = fieldAt(record, 'data');
    return {
      id: textAt(data, 'sessionId'),
      cwd,
      startedAt: timeAt(data, 'startTime'),
      version: textAt(data, 'copilotVersion'),
    };
  },

  reader(): LogReader {
    let [system, model]: (string | undefined)[] = [];
    const loads = new Map<string | undefined, SkillLoad>();
    return {
      accept(record): void {
        const [type, data] = [textAt(record, 'type'), fieldAt(record, 'data')];
        if (type === 'session.start') model = textAt(data, 'selectedModel');
        // A subagent has a system prompt of its own.
        if (type === 'system.message' && !fieldAt(record, 'agentId'))
          system = textAt(data, 'content');
        if (type !== 'skill.invoked') return;
        const [name, path, body] = ['name', 'path', 'content'].map((key) => textAt(data, key));
        loads.set(name, { name, path, body });
      },
      finish: () => ({ model, loads: [...loads.values()], ...transcriptOf(system) }),
    };
  },

  comparableBody: (body) => body,
};

function transcriptOf(system: string | undefined): Omit<Transcript, 'loads'> {
  if (system === undefined) return { hasRequest: false, texts: {} };
  const instructions = between(system, '\n</tools>\n', '<system_notifications>');
  const skills = between(
    system.slice(0, system.indexOf('\n</tools>\n')),
    '<available_skills>\n',
    '</available_skills>',
  );
  return {
    hasRequest: true,
    texts: { system, instructions, skills },
    instructions: instructions === undefined ? undefined : (now) => filesIn(instructions, now),
    skills: skills === undefined ? undefined : skillsIn(skills),
  };
}

function skillsIn(list: string): LoggedSkill[] {
  const described = [...list.matchAll(ENTRY)].map(([, name = '', description = '', location]) => ({
    name,
    description: description.replace(/&(\w+);/g, (whole, sign: string) => SIGNS[sign] ?? whole),
    isShipped: location === 'builtin' || location === 'plugin',
  }));
  const line = list.split('\n').find((each) => each.startsWith(REST));
  const rest = line?.slice(REST.length).split(', ') ?? [];
  return [...described, ...rest.map((name) => ({ name, isShortened: true, isShipped: true }))];
}

/** Texts that are as they were anchor the rest: those between two stand for the files between them. */
function filesIn(instructions: string, now: readonly SentFile[]): LoggedFile[] {
  const sent = now.filter(({ text }) => text !== '');
  const texts = [...instructions.matchAll(BLOCK)].map(([, text = '']) => text);
  let rules = instructions.replace(BLOCK, '').replace(TABLE, '');
  for (const { text } of sent.filter((file) => !texts.includes(file.text))) {
    const at = rules.indexOf(text);
    if (at < 0) continue;
    texts.push(rules.slice(0, at).trim(), text);
    rules = rules.slice(at + text.length);
  }
  const logged = [...texts, rules.trim()].filter(Boolean);
  let next = 0;
  return logged.map((text) => {
    const same = sent.findIndex((file, index) => index >= next && file.text === text);
    const isChanged = same < 0 && !logged.includes(sent[next]?.text ?? text);
    const file = same >= 0 ? sent[same] : isChanged ? sent[next] : undefined;
    if (file) next = sent.indexOf(file) + 1;
    return { standsFor: file?.path, text, status: 'loaded' };
  });
}
