import type { LogFormat, LoggedFile, LogHeader, LogReader, Transcript } from '../../model/log';
import { REMINDER } from '../kit/facts';
import { between, fieldAt, listAt, textAt, textsAt, timeAt } from '../kit/log-fields';
import { SkillHistory } from './log-skills';

/** The other types are Claude Code's own memory, or an organisation's policy. */
const USERS_FILE = /^(?:User|Project|Local)$/;
/** Arguments, variables and the output of commands are put into a skill as it loads. */
const FILLED_IN = /\$[\w{]|!`|```!|\nARGUMENTS: /;

export const log: LogFormat = {
  folder: 'projects',
  depth: 3,
  skipsFolder: (name) => name === 'tool-results' || name === 'memory',
  takes: (name) => name.endsWith('.jsonl'),

  headerOf(record): LogHeader | undefined {
    const [cwd, session] = [textAt(record, 'cwd'), textAt(record, 'sessionId')];
    const isTurn = /^(?:user|assistant|attachment|system)$/.test(textAt(record, 'type') ?? '');
    if (cwd === undefined || !isTurn) return undefined;
    const isSubagent = fieldAt(record, 'isSidechain') === true;
    return {
      id: isSubagent ? textAt(record, 'agentId') : session,
      cwd,
      startedAt: timeAt(record, 'timestamp'),
      version: textAt(record, 'version'),
      parent: isSubagent ? { id: session } : undefined,
    };
  },

  reader: (header) => new ClaudeReader(header),
  comparableBody: (body) => (FILLED_IN.test(body) ? undefined : body),
};

class ClaudeReader implements LogReader {
  private readonly texts: Transcript['texts'] = {};
  private readonly skills = new SkillHistory();
  private readonly files = new Map<string, LoggedFile>();
  private hasInstructions = false;
  private hasSnapshot = false;
  private hasAnswer = false;
  /** After a compaction, the files are all sent afresh. */
  private startsOver = false;
  private model?: string;

  constructor(private readonly header: LogHeader) {}

  accept(record: unknown): void {
    const type = textAt(record, 'type');
    if (type === 'assistant' || type === 'user') {
      this.hasAnswer ||= type === 'assistant';
      return this.skills.acceptMessage(record);
    }
    // A sub-agent's loads count for the run, but it is sent other text.
    if (fieldAt(record, 'isSidechain') === true && !this.header.parent) return;
    if (textAt(record, 'subtype') === 'compact_boundary') this.startsOver = true;
    if (type !== 'attachment') return;
    const rendered = textAt(record, 'rendered', 0, 'content');
    const attachment = fieldAt(record, 'attachment');
    switch (textAt(attachment, 'type')) {
      case 'instructions':
        this.texts.instructions ??= rendered;
        return this.acceptInstructions(attachment);
      case 'nested_memory':
        return this.acceptFile(fieldAt(attachment, 'content'), true);
      case 'skill_listing':
        this.texts.skills ??= between(rendered ?? '', REMINDER.open, REMINDER.close);
        return this.skills.acceptListing(attachment);
      case 'prompt_snapshot':
        this.hasSnapshot = true;
        this.texts.system = listAt(attachment, 'systemPrompt')
          .flatMap((section) => textsAt(section))
          .join('\n\n');
        if (!fieldAt(attachment, 'tools')) break;
        this.texts.tools = JSON.stringify(fieldAt(attachment, 'tools'), undefined, 2);
        break;
      case 'model':
        this.model = textAt(attachment, 'identity', 'modelId');
    }
  }

  finish(): Transcript {
    const skills = this.skills.listed();
    // Older versions log neither the files nor that there were none.
    const showsFiles = this.hasInstructions || (this.hasSnapshot && !!skills);
    return {
      model: this.model,
      hasRequest: this.hasSnapshot || this.hasAnswer,
      texts: this.texts,
      instructions: showsFiles ? () => [...this.files.values()] : undefined,
      skills,
      loads: this.skills.loads.all(),
    };
  }

  private acceptInstructions(attachment: unknown): void {
    if (this.startsOver && !fieldAt(attachment, 'changed')) this.files.clear();
    this.startsOver = false;
    this.hasInstructions = true;
    for (const gone of listAt(attachment, 'removed')) {
      this.files.delete(textAt(gone) ?? textAt(gone, 'path') ?? '');
    }
    for (const file of listAt(attachment, 'files')) this.acceptFile(file, false);
  }

  private acceptFile(file: unknown, isLate: boolean): void {
    const [path, text] = [textAt(file, 'path'), textAt(file, 'content')];
    if (!path || text === undefined || !USERS_FILE.test(textAt(file, 'type') ?? 'Project')) return;
    if (isLate && this.files.get(path)?.isLate === false) return;
    const inHome = textAt(file, 'type') === 'User' ? inHomeOf(path) : undefined;
    this.files.set(path, { path, inHome, text: text.trim(), status: 'loaded', isLate });
  }
}

/** A file that the home's CLAUDE.md imports has the same type, and may lie anywhere. */
function inHomeOf(path: string): string | undefined {
  return /\/\.claude\/(.+)$/.exec(path.replaceAll('\\', '/'))?.[1];
}
