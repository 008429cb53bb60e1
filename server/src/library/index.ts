// `vscode-preamble/prompt`. Its declarations are made from this file alone, so its exports name no other module.
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Files } from '../files/files';
import * as paths from '../files/paths';
import { contentOfBytes, SourceFile } from '../files/source-file';
import { fileDisk } from '../host/file-disk';
import { useLocale } from '../host/locale';
import { thisMachine } from '../host/machine';
import { textIn, type Assembly, type Refusal } from '../model/assembly';
import { requestBody } from '../model/request-body';
import { REQUEST_FORMATS, type RequestFormat } from '../model/request-tools';
import type { Session } from '../model/session';
import { notAValue } from '../model/values';
import { render } from '../prompt/assemble';
import { refusalsOf } from '../prompt/causes';
import { promptOf } from '../prompt/prompt';
import { unknownNames } from '../prompt/variable-causes';
import { notAllowed } from '../prompt/variables';

/** A function has `name`, `description` and `parameters`. A provider's own tool has a `type`. */
export interface Tool {
  name?: string;
  description?: string;
  parameters?: Record<string, unknown>;
  [key: string]: unknown;
}

export interface LoadOptions {
  /** Its variables need no declaration, as for a file under `templates` in preamble.yaml. */
  template?: boolean;
  /** What `strict` is in a call that does not set it. */
  strict?: boolean;
}

export type Scalar = string | number | boolean;

export interface RenderOptions {
  scope?: string;
  /** Values are data: nothing in them is interpreted. A list fills in as one `- item` line each. */
  variables?: Readonly<Record<string, Scalar | readonly Scalar[] | undefined>>;
  /** Refuses a variable that the prompt does not have, where it would be ignored. */
  strict?: boolean;
  /** They join the file's own, and replace those of the same name. */
  tools?: readonly object[];
}

export interface RequestOptions extends RenderOptions {
  model: string;
  message?: string;
  maxTokens?: number;
  /** Is told of each tool, or key of one, that the format cannot carry. By default, a process warning says so once. */
  onWarning?: (message: string) => void;
}

export interface Rendered {
  system: string;
  context: string;
  tools: Tool[];
}

export interface Prompt {
  render(options?: RenderOptions): Rendered;
  /** A request body. Name your SDK's type of it as `Body`. */
  request<Body = Record<string, unknown>>(
    format: 'openai' | 'openai-responses' | 'anthropic',
    options: RequestOptions,
  ): Body;
}

export interface Problem {
  message: string;
  file: string;
  line: number;
  column: number;
}

/** All that this library throws. */
export class PromptError extends Error {
  override readonly name: string = 'PromptError';
  readonly problems: readonly Problem[];

  constructor(problems: readonly Problem[]) {
    super(
      problems
        .map(({ file, line, column, message }) => `${file}:${line}:${column}: ${message}`)
        .join('\n'),
    );
    this.problems = problems;
  }
}

/** Reads the file and all that it includes, once. */
export async function loadPrompt(path: string | URL, options: LoadOptions = {}): Promise<Prompt> {
  return new LoadedPrompt(path, options);
}

/** The same for text in memory. `include` and `tools` are read from the folder of `path`. */
export function parsePrompt(
  text: string,
  options: LoadOptions & { path?: string | URL } = {},
): Prompt {
  return new LoadedPrompt(options.path ?? 'prompt.system.md', options, text);
}

/** Gives the problems of prompts loaded from now on in Chinese, for `zh-CN` or `zh-TW`. */
export function setLanguage(locale: string): void {
  useLocale(locale);
}

const CALLER_TOOLS = 'tools.json';

function isScalar(value: unknown): boolean {
  return ['string', 'number', 'bigint', 'boolean'].includes(typeof value);
}

class LoadedPrompt implements Prompt {
  private readonly session: Session;
  private readonly isStrict?: boolean;
  private readonly warned = new Set<string>();

  constructor(path: string | URL, { template, strict }: LoadOptions, text?: string) {
    this.isStrict = strict;
    const file = typeof path === 'string' ? resolve(path) : fileURLToPath(path);
    const files = new Files(fileDisk, { live: text !== undefined });
    if (text !== undefined) files.setBuffer(file, text);
    this.session = {
      ...thisMachine(),
      key: file,
      files,
      release: { version: '1', evidence: {} },
      cwd: process.cwd(),
      root: paths.dirname(file),
      options: { file },
      variables: new Map(),
      installs: () => [],
      isTemplate: () => template === true,
    };
    this.refuse(refusalsOf(promptOf(this.session).causes));
  }

  render(call: RenderOptions = {}): Rendered {
    const assembly = this.assemble(call);
    return {
      system: textIn(assembly, 'system') ?? '',
      context: textIn(assembly, 'context') ?? '',
      tools: JSON.parse(textIn(assembly, 'tools') ?? '[]') as Tool[],
    };
  }

  request<Body>(format: RequestFormat, call: RequestOptions): Body {
    if (!REQUEST_FORMATS.includes(format)) {
      this.refuse([{ message: notAllowed('format', format, REQUEST_FORMATS) }]);
    }
    const { body, leftOut } = requestBody(this.assemble(call), format, call);
    for (const message of leftOut) {
      if (call.onWarning) call.onWarning(message);
      else if (!this.warned.has(message)) process.emitWarning(message, 'PreambleWarning');
      this.warned.add(message);
    }
    // Through JSON, so that what was not given is absent and not `undefined`.
    return JSON.parse(JSON.stringify(body)) as Body;
  }

  private assemble(call: RenderOptions): Assembly {
    const { scope, variables = {}, tools, strict = this.isStrict } = call;
    const given = Object.entries(variables).filter(
      ([, value]) => value !== undefined && value !== null,
    );
    const faults = [
      ...(strict ? unknownNames(promptOf(this.session), Object.keys(variables)) : []),
      ...given.flatMap(([name, value]) => ([value].flat().every(isScalar) ? [] : notAValue(name))),
    ];
    this.refuse(faults.map((message) => ({ message })));
    const assembly = render({
      ...this.session,
      ...thisMachine(),
      cwd: process.cwd(),
      options: { ...this.session.options, scope },
      variables: new Map(
        given.map(([name, value]) => [
          name,
          Array.isArray(value) ? value.map(String) : String(value),
        ]),
      ),
      callerTools:
        tools && new SourceFile(CALLER_TOOLS, contentOfBytes(Buffer.from(JSON.stringify(tools)))),
    });
    this.refuse(assembly.refusals ?? []);
    return assembly;
  }

  /** What lies in no file is reported at the top of the prompt file. */
  private refuse(refusals: readonly Refusal[]): void {
    if (refusals.length === 0) return;
    const { files, key } = this.session;
    throw new PromptError(
      refusals.map(({ message, at }) => {
        const { path, start } = at && at.path !== CALLER_TOOLS ? at : { path: key, start: 0 };
        const { line = 0, character = 0 } = files.tryRead(path)?.positionAt(start) ?? {};
        return { message: String(message), file: path, line: line + 1, column: character + 1 };
      }),
    );
  }
}
