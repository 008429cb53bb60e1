import * as paths from '../../files/paths';
import { t } from '../../i18n';
import { distinctBy } from '../../lists';
import type { LogFormat, LoggedSkill, LogHeader, LogReader, Transcript } from '../../model/log';
import type { Sign } from '../../model/release';
import { argumentsOf, between, fieldAt, listAt, textAt, textsAt, timeAt } from '../kit/log-fields';
import { Loads } from '../kit/log-loads';
import { InstructionHistory } from './log-instructions';
import { SINCE } from './releases';
import { AUTHORING_PRESET } from './shipped';

export const NEWEST_FORMAT = 4;
const FORMATS: readonly unknown[] = [0, 3, NEWEST_FORMAT];
const SHIPPED_SKILLS = [...AUTHORING_PRESET.skills, 'dsh-badge'];

/** The format that a log's name states; nothing for another file. */
export function formatOf(name: string): number | undefined {
  const match = /^session(?:\.v(\d+))?\.jsonl(?:\.zstd)?$/.exec(name);
  return match ? Number(match[1] ?? 0) : undefined;
}

export function signOfFormat(format: number): Sign | undefined {
  const what = t('a session log in format {0}', format);
  if (format >= NEWEST_FORMAT) return { what, from: SINCE.logV4 };
  return format === 3 ? { what, from: SINCE.logV3, before: SINCE.logV4 } : undefined;
}

export const log: LogFormat = {
  folder: 'sessions',
  depth: 2,
  takes: (name) => formatOf(name) !== undefined,

  // An upgrade writes a session again in its own format, and leaves the old file beside it.
  current(found) {
    const format = (path: string): number => formatOf(paths.basename(path)) ?? 0;
    return distinctBy(
      found.toSorted((a, b) => format(b) - format(a)),
      paths.dirname,
    );
  },

  headerOf(record): LogHeader | undefined {
    const version = fieldAt(record, 'version');
    if (textAt(record, 'type') !== 'session' || version === undefined) return undefined;
    const isDelegated = Number(fieldAt(record, 'delegationDepth')) > 0;
    return {
      id: textAt(record, 'id'),
      cwd: textAt(record, 'cwd') ?? '',
      startedAt: timeAt(record, 'createdAt'),
      sign: signOfFormat(Number(version)),
      unknownFormat: FORMATS.includes(version) ? undefined : JSON.stringify(version),
      parent: isDelegated ? { id: textAt(record, 'parentSession') } : undefined,
    };
  },

  reader: (header) => new DshReader(header),
  comparableBody: instructionsIn,
};

class DshReader implements LogReader {
  private readonly instructions: InstructionHistory;
  private readonly loads = new Loads();
  private readonly texts: Transcript['texts'] = {};
  private skills?: LoggedSkill[];
  private preset?: string;
  private config?: unknown;
  private hasRequest = false;

  constructor(private readonly header: LogHeader) {
    this.instructions = new InstructionHistory(header.cwd);
  }

  accept(record: unknown): void {
    const data = fieldAt(record, 'data');
    switch (textAt(record, 'type')) {
      case 'session':
        this.preset = textAt(record, 'agentPreset');
        break;
      case 'agent-preset/selected':
        this.preset = textAt(data, 'agentPreset') ?? this.preset;
        break;
      case 'request/header':
        this.hasRequest = true;
        this.config = fieldAt(data, 'header', 'config');
        this.texts.system = textAt(data, 'header', 'system') ?? this.texts.system ?? '';
        this.texts.tools = JSON.stringify(listAt(data, 'header', 'tools'), undefined, 2);
        break;
      // From format 3 on. An empty one only clears an earlier message.
      case 'system/message':
        this.texts.system = textsAt(data, 'message', 'content').join('') || this.texts.system;
        break;
      case 'user/message':
        return this.acceptMessage(fieldAt(data, 'source'), textsAt(data, 'content'));
      case 'tool/call': {
        const name = skillCalled(data);
        return name ? this.loads.ask(textAt(data, 'callId') ?? name, { name }) : undefined;
      }
      case 'tool/result': {
        // From format 4 on, the message is the result itself.
        const message = fieldAt(data, 'message');
        const result = textAt(message, 'toolCallId') ? message : fieldAt(message, 'content', 0);
        return this.acceptResult(this.loads.answer(textAt(result, 'toolCallId'))?.name, result);
      }
      // Under the `code` or `ptc` preset, the model calls its tools from a script.
      case 'tool/code-dispatch':
      case 'tool/ptc-dispatch':
        return this.acceptResult(skillCalled(data), data);
    }
  }

  finish(): Transcript {
    const { preset, hasRequest, texts } = this;
    const [model, provider] = [textAt(this.config, 'model'), textAt(this.config, 'provider')];
    const isSent = hasRequest || this.instructions.hasBaseline;
    return {
      options: { profile: preset === undefined ? 'headless' : 'web', preset },
      otherOptions: preset && this.header.sign ? [{ profile: 'desktop', preset }] : [],
      variables: { cwd: this.header.cwd, ...(model && { model }), ...(provider && { provider }) },
      model,
      hasRequest,
      texts,
      instructions: isSent ? () => this.instructions.files() : undefined,
      skills: this.skills ?? (hasRequest ? [] : undefined),
      loads: this.loads.all(),
    };
  }

  private acceptMessage(source: unknown, texts: readonly string[]): void {
    const [text = ''] = texts;
    switch (textAt(source, 'kind')) {
      case 'agent-instructions':
        if (this.instructions.accept(source, texts)) this.texts.instructions = text;
        break;
      case 'skill-catalog':
        if (!fieldAt(source, 'update')) this.texts.skills = text;
        this.skills = listAt(source, 'entries').flatMap((entry) => {
          const [name, description] = [textAt(entry, 'name'), textAt(entry, 'description')];
          return name ? [{ name, description, isShipped: SHIPPED_SKILLS.includes(name) }] : [];
        });
        break;
      case 'skill-invocation':
        return this.acceptResult(textAt(source, 'name'), { content: text });
      case 'plugin':
      case 'runtime-context':
        if (text.startsWith('Current runtime context.')) this.texts.context = text;
    }
  }

  private acceptResult(name: string | undefined, result: unknown): void {
    if (name === undefined || fieldAt(result, 'isError') === true) return;
    this.loads.add({ name, body: instructionsIn(textsAt(result, 'content').join('')) });
  }
}

/** Nothing for a long result, which is stored with its middle left out and a note after it. */
function instructionsIn(result: string): string | undefined {
  if (!result.endsWith('</skill_content>')) return undefined;
  return between(result, '<skill_instructions>\n', '\n</skill_instructions>');
}

function skillCalled(data: unknown): string | undefined {
  if (textAt(data, 'name') !== 'skill') return undefined;
  return textAt(argumentsOf(fieldAt(data, 'arguments')), 'name');
}
