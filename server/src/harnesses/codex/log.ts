import * as paths from '../../files/paths';
import type {
  LogFormat,
  LoggedFile,
  LoggedSkill,
  LogHeader,
  LogReader,
  SentFile,
  Transcript,
} from '../../model/log';
import { between, fieldAt, listAt, textAt, timeAt } from '../kit/log-fields';
import { splitJoined } from '../kit/log-split';
import { SkillReads } from './log-reads';

const INSTRUCTIONS = /^# AGENTS\.md instructions( for .*)?\n\n<INSTRUCTIONS>\n/;
/** A resumed session whose files have changed gets the block again, with one of these first. */
const REPLACED = /^These AGENTS\.md instructions replace .*\n+/;
const WITHDRAWN = /^The previously provided AGENTS\.md instructions .*$/;
const AFTER_HOME = '\n\n--- project-doc ---\n\n';
const FILE_MARK = '(file: ';

export const log: LogFormat = {
  folder: 'sessions',
  depth: 3,
  takes: (name) => /^rollout-.*\.jsonl(?:\.zst)?$/.test(name),

  headerOf(record): LogHeader | undefined {
    if (textAt(record, 'type') !== 'session_meta') return undefined;
    const meta = fieldAt(record, 'payload');
    const subagent = fieldAt(meta, 'source', 'subagent');
    const parent =
      textAt(subagent, 'thread_spawn', 'parent_thread_id') ?? textAt(meta, 'parent_thread_id');
    return {
      id: textAt(meta, 'id'),
      cwd: textAt(meta, 'cwd') ?? '',
      startedAt: timeAt(meta, 'timestamp'),
      version: textAt(meta, 'cli_version'),
      parent: subagent === undefined ? undefined : { id: parent },
    };
  },

  reader: (header) => new CodexReader(header),
  comparableBody: (body) => body,
};

class CodexReader implements LogReader {
  private readonly texts: Transcript['texts'] = {};
  private readonly reads: SkillReads;
  private developerText = '';
  private model?: string;
  /** The working folders of its first turn and its last. */
  private folders: (string | undefined)[] = [];
  private hasRequest = false;

  constructor(header: LogHeader) {
    this.reads = new SkillReads(header.cwd);
  }

  accept(record: unknown): void {
    const payload = fieldAt(record, 'payload');
    switch (textAt(record, 'type')) {
      case 'session_meta':
        this.texts.system ??= textAt(payload, 'base_instructions', 'text');
        break;
      case 'turn_context':
        this.hasRequest = true;
        this.model = textAt(payload, 'model');
        this.folders = [this.folders[0] ?? textAt(payload, 'cwd'), textAt(payload, 'cwd')];
        break;
      case 'response_item':
        this.acceptMessage(payload);
        return this.reads.acceptItem(payload);
      case 'compacted':
        return listAt(payload, 'replacement_history').forEach((item) => this.acceptMessage(item));
      case 'event_msg':
        return this.reads.acceptEvent(payload);
    }
  }

  finish(): Transcript {
    const { hasRequest, model, texts } = this;
    const block = texts.instructions ?? (hasRequest ? '' : undefined);
    const body = between(block ?? '', '<INSTRUCTIONS>\n', '\n</INSTRUCTIONS>') ?? '';
    const text = body.replace(REPLACED, '').replace(WITHDRAWN, '');
    const hasProjectFiles = INSTRUCTIONS.exec(block ?? '')?.[1] !== undefined;
    const system = texts.system && hasRequest ? texts.system + this.developerText : undefined;
    const list = texts.skills ?? (hasRequest ? '' : undefined);
    const [first, last] = this.folders;
    return {
      model,
      movedTo: first === last ? undefined : last,
      hasRequest,
      texts: { ...texts, system },
      instructions:
        block === undefined ? undefined : (now) => splitInstructions(text, hasProjectFiles, now),
      skills: list === undefined ? undefined : skillsIn(list),
      loads: this.reads.all(),
    };
  }

  private acceptMessage(item: unknown): void {
    if (textAt(item, 'type') !== 'message') return;
    if (textAt(item, 'role') === 'assistant') return void (this.hasRequest = true);
    const kinds = listAt(item, 'internal_chat_message_metadata_passthrough', 'content_item_kinds');
    listAt(item, 'content').forEach((block, index) => {
      // What the user typed is conversation, whatever it looks like.
      const text = kinds[index] === 'user.text' ? '' : (textAt(block, 'text') ?? '');
      if (kinds[index] === 'generic.developer_instructions') this.developerText = `\n\n${text}`;
      else if (INSTRUCTIONS.test(text)) this.texts.instructions = text;
      else if (text.startsWith('<skills_instructions>')) this.texts.skills = text;
      else if (text.startsWith('<environment_context>')) this.texts.context ??= text;
      else if (text.startsWith('<skill>\n')) this.reads.acceptMention(text);
    });
  }
}

function skillsIn(list: string): LoggedSkill[] {
  const aliases = list.matchAll(/^- `(r\d+)` = `(.*)`$/gm);
  const roots = new Map([...aliases].map(([, alias, root]) => [alias, root]));
  return list.split('\n').flatMap((line) => {
    const [colon, mark] = [line.indexOf(': '), line.lastIndexOf(FILE_MARK)];
    if (!line.startsWith('- ') || !line.endsWith(')') || colon < 0 || mark < colon) return [];
    const file = line.slice(mark + FILE_MARK.length, -1);
    const path = paths.resolve(file.replace(/^r\d+/, (alias) => roots.get(alias) ?? alias));
    return {
      name: line.slice(2, colon),
      path,
      description: line.slice(colon + 2, mark).trim() || undefined,
      isShipped: /[\\/](?:skills[\\/]\.system|plugins[\\/]cache)[\\/]/.test(path),
    };
  });
}

/** The home's file comes first, with a mark after it. The project's follow without names. */
function splitInstructions(
  text: string,
  hasProjectFiles: boolean,
  now: readonly SentFile[],
): LoggedFile[] {
  const home = now.find(({ isInHome }) => isInHome);
  const others = now.filter((file) => file !== home);
  const mark = text.indexOf(AFTER_HOME);
  // The mark may be the user's own text.
  const isMarked = mark >= 0 && (!!home || !others.some((file) => file.text.includes(AFTER_HOME)));
  const isHomeAlone = !hasProjectFiles || text === home?.text;
  const homeEnd = home && text.startsWith(home.text + AFTER_HOME) ? home.text.length : mark;
  const homeText = isHomeAlone ? text : isMarked ? text.slice(0, homeEnd) : '';
  const rest = homeText ? text.slice(homeText.length + AFTER_HOME.length) : text;
  const place = home ? { standsFor: home.path } : { inHome: 'AGENTS.md' };
  const first: LoggedFile[] = homeText ? [{ ...place, text: homeText, status: 'loaded' }] : [];
  return [...first, ...splitJoined(rest, others)];
}
