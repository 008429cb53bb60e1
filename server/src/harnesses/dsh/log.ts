import * as paths from '../../files/paths';
import { t } from '../../i18n';
import { distinctBy } from '../../lists';
import type { LogFormat, LoggedSkill, LogHeader, LogReader, Transcript } from '../../model/log';
import type { Sign } from '../../model/release';
import type { Options } from '../../model/session';
import { plainJson } from '../../plain-json';
import { words } from '../kit/facts';
import { between, fieldAt, listAt, textAt, textsAt, timeAt } from '../kit/log-fields';
import { Loads } from '../kit/log-loads';
import { InstructionHistory } from './log-instructions';
import { SystemHistory } from './log-system';
import { FIRST, RELEASES, SINCE } from './releases';
import { AUTHORING_PRESET, authoringSkills } from './shipped';

export const NEWEST_FORMAT = 4;
const FORMATS: readonly unknown[] = [0, 3, NEWEST_FORMAT];
/** From its presets, its optional bundles and its Python package. */
const SHIPPED_SKILLS = new Set([
  ...authoringSkills(RELEASES[0]),
  ...words('dsh-badge dsh-doc office office-docx office-export-pdf office-pptx'),
  ...words('office-recalculate office-render office-xlsx'),
]);

/** The format that a log's name states; nothing for another file. */
export function formatOf(name: string): number | undefined {
  const match = /^session(?:\.v(\d+))?\.jsonl(?:\.zstd)?$/.exec(name);
  return match ? Number(match[1] ?? 0) : undefined;
}

export function signOfFormat(format: number): Sign | undefined {
  const what = t('a session log in format {0}', format);
  if (format >= NEWEST_FORMAT) return { what, from: SINCE.lostRows };
  if (format === 3) return { what, from: SINCE.logV3, before: SINCE.lostRows };
  return format === 0 ? { what, from: FIRST, before: SINCE.logV3 } : undefined;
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
  private readonly system = new SystemHistory();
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
      // From format 3 on.
      case 'system/message':
        this.system.accept(fieldAt(data, 'message'));
        this.texts.system = this.system.text ?? this.texts.system;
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
    const { hasRequest, texts } = this;
    const [model, provider] = [textAt(this.config, 'model'), textAt(this.config, 'provider')];
    const [options, ...otherOptions] = this.setUps();
    const isSent = hasRequest || this.instructions.hasBaseline;
    return {
      options,
      otherOptions,
      variables: { cwd: this.header.cwd, ...(model && { model }), ...(provider && { provider }) },
      model,
      hasRequest,
      texts,
      trimsSections: this.system.hasSections,
      instructions: isSent ? () => this.instructions.files() : undefined,
      skills: this.skills ?? (hasRequest ? [] : undefined),
      loads: this.loads.all(),
    };
  }

  /** A log does not name its profile. These are the ones that would write it, the likeliest first. */
  private setUps(): Options[] {
    const { preset, skills, header } = this;
    const isFirstFormat = header.sign?.from === FIRST;
    if (preset === undefined) {
      const profiles = isFirstFormat || header.parent ? ['headless'] : profilesNaming(header.id);
      return profiles.map((profile) => ({ profile, preset }));
    }
    const build = preset === AUTHORING_PRESET && skills ? { build: 'npm' } : {};
    return (isFirstFormat ? ['web'] : ['web', 'desktop']).map((profile) => ({
      profile,
      preset,
      ...build,
    }));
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
          return name ? [{ name, description, isShipped: SHIPPED_SKILLS.has(name) }] : [];
        });
        break;
      case 'skill-invocation':
        return this.acceptResult(textAt(source, 'name'), { content: text });
      case 'runtime-context':
        this.texts.context = text;
        break;
      case 'plugin':
        if (text.startsWith('Current runtime context.')) this.texts.context = text;
    }
  }

  private acceptResult(name: string | undefined, result: unknown): void {
    if (name === undefined || fieldAt(result, 'isError') === true) return;
    this.loads.add({ name, body: instructionsIn(textsAt(result, 'content').join('')) });
  }
}

/** Of the profiles without presets, those that may give a session this id. */
function profilesNaming(id = ''): string[] {
  if (/^[\da-f-]{36}$/.test(id)) return ['acp'];
  if (/^session-[\da-f-]{36}$/.test(id)) return ['headless'];
  // The Python package makes up one of this form. Any other is the caller's own.
  return [...(/^session-[\da-f]{32}$/.test(id) ? [] : ['headless']), 'sdk', 'sdk-minimal'];
}

/** Nothing for a long result, which is stored with its middle left out and a note after it. */
function instructionsIn(result: string): string | undefined {
  if (!result.endsWith('</skill_content>')) return undefined;
  return between(result, '<skill_instructions>\n', '\n</skill_instructions>');
}

function skillCalled(data: unknown): string | undefined {
  if (textAt(data, 'name') !== 'skill') return undefined;
  return textAt(plainJson(fieldAt(data, 'arguments')), 'name');
}
