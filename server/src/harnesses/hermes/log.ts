// Hermes keeps its sessions in SQLite. This reads its export of them, which has one on each line.
import * as paths from '../../files/paths';
import { t } from '../../i18n';
import type {
  LogFormat,
  LoggedFile,
  LoggedSkill,
  LogHeader,
  SentFile,
  SkillLoad,
  Transcript,
} from '../../model/log';
import { plainJson } from '../../plain-json';
import { between, fieldAt, listAt, textAt } from '../kit/log-fields';
import { Loads } from '../kit/log-loads';
import { OWN_NAMES } from './context-kinds';
import { LATER } from './releases';

const CONTEXT_FILES = '\n\n# Project Context\n\n';
/** What may follow them: the skills, a block of memory or the date. */
const AFTER_FILES = /\n\n(?:## Skills\n[^]*\n<available_skills>\n|═{8}|Conversation started: )/;
const HEADING =
  /\n\n## ((?:\.\.[\\/])*(?:agents(?:\.override)?|claude|\.?hermes)\.md|\.cursor(?:rules|\/rules\/.*))(?:\n\n|$)/gi;
const ENTRY = /^ {4}- (.*?)(?:: ([^]*))?$/;

export const log: LogFormat = {
  folder: 'sessions',
  depth: 0,
  takes: () => false,
  exportCommand: 'hermes sessions export --session-id ID run.jsonl',

  headerOf(record): LogHeader | undefined {
    const cwd = textAt(record, 'cwd');
    if (cwd === undefined || fieldAt(record, 'system_prompt') === undefined) return undefined;
    const isEarly = textAt(record, 'system_prompt')?.includes('\n## Skills (mandatory)\n');
    return {
      id: textAt(record, 'id'),
      cwd,
      startedAt: Number(fieldAt(record, 'started_at')) * 1000 || undefined,
      sign: isEarly ? { what: t('the log'), before: LATER } : undefined,
    };
  },

  reader(header) {
    let transcript: Transcript = { hasRequest: false, texts: {}, loads: [] };
    return {
      accept(record) {
        if (textAt(record, 'id') === header.id) transcript = transcriptOf(record, header.cwd);
      },
      finish: () => transcript,
    };
  },
  comparableBody: (body) => (/\$\{HERMES_|!`/.test(body) ? undefined : body),
};

function transcriptOf(session: unknown, cwd: string): Transcript {
  const loads = loadsIn(listAt(session, 'messages'));
  const prompt = textAt(session, 'system_prompt');
  if (!prompt) return { hasRequest: false, texts: {}, loads };
  const start = prompt.indexOf(CONTEXT_FILES);
  const [files = ''] = start < 0 ? [] : prompt.slice(start).split(AFTER_FILES, 1);
  const rest = files ? prompt.slice(0, start) + prompt.slice(start + files.length) : prompt;
  const list = between(rest, '\n<available_skills>\n', '\n</available_skills>');
  return {
    hasRequest: true,
    model: textAt(session, 'model'),
    options: { profile: /^Active Hermes profile: ([\w-]+)/m.exec(rest)?.[1] },
    texts: { system: rest, ...(files && { instructions: files.trimStart() }) },
    instructions: (now) => filesIn(files, cwd, now),
    skills: skillsIn(list ?? ''),
    loads,
  };
}

/** Only a deeper AGENTS.md or a further rule of Cursor's can follow a file. Other headings are its own. */
function follows(label: string, previous: string): boolean {
  if (previous.startsWith('.cursor')) return label.startsWith('.cursor/');
  return /agents/i.test(label) && label.split('..').length < previous.split('..').length;
}

function filesIn(block: string, cwd: string, now: readonly SentFile[]): LoggedFile[] {
  const headings: { label: string; start: number; end: number }[] = [];
  for (const { 0: line, 1: label = '', index: start } of block.matchAll(HEADING)) {
    const previous = headings.at(-1);
    if (!previous || follows(label, previous.label))
      headings.push({ label, start, end: start + line.length });
  }
  return headings.flatMap(({ label, end }, index): LoggedFile[] => {
    const text = block.slice(end, headings[index + 1]?.start);
    if (text.startsWith(`[BLOCKED: ${label} `)) return [];
    // Hermes's own file goes by its name alone, wherever it lies.
    const own = OWN_NAMES.includes(label) && now.find(({ path }) => paths.basename(path) === label);
    const place = own ? { standsFor: own.path } : { path: paths.resolve(cwd, label) };
    return [
      { ...place, text, status: text.includes('\n\n[...truncated ') ? 'truncated' : 'loaded' },
    ];
  });
}

function skillsIn(list: string): LoggedSkill[] {
  return list.split(/\n(?= {4}- | {2}[^\s-].*:)/).flatMap((entry) => {
    const [, name, description] = ENTRY.exec(entry) ?? [];
    return name === undefined ? [] : { name, description };
  });
}

function loadsIn(messages: readonly unknown[]): SkillLoad[] {
  const loads = new Loads();
  for (const message of messages) {
    for (const call of listAt(message, 'tool_calls')) {
      const input = plainJson(fieldAt(call, 'function', 'arguments'));
      const isLoad =
        textAt(call, 'function', 'name') === 'skill_view' && !textAt(input, 'file_path');
      if (isLoad) loads.ask(textAt(call, 'id') ?? '', { name: textAt(input, 'name') });
    }
    const asked = loads.answer(textAt(message, 'tool_call_id'));
    // A result that was cut is no longer JSON.
    const result = asked && plainJson(textAt(message, 'content'));
    if (asked && fieldAt(result, 'success') !== false)
      loads.add({ name: textAt(result, 'name') ?? asked.name, body: textAt(result, 'content') });
  }
  return loads.all();
}
