// `vscode-preamble/prompt`. Its declarations are made from this file alone, so its exports name no other module.
import { useLocale } from '../host/locale';
import { LoadedPrompt } from './loaded';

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
}

export interface RenderOptions {
  scope?: string;
  /** Values are data: nothing in them is interpreted. */
  variables?: Readonly<Record<string, string | number | boolean | undefined>>;
  /** They join the file's own, and replace those of the same name. */
  tools?: readonly object[];
}

export interface RequestOptions extends RenderOptions {
  model: string;
  message?: string;
  maxTokens?: number;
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
    format: 'openai' | 'anthropic',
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
  return new LoadedPrompt({ path, ...options }, PromptError);
}

/** The same for text in memory. `include` and `tools` are read from the folder of `path`. */
export function parsePrompt(
  text: string,
  options: LoadOptions & { path?: string | URL } = {},
): Prompt {
  return new LoadedPrompt(
    { ...options, path: options.path ?? 'prompt.system.md', text },
    PromptError,
  );
}

/** Gives the problems of prompts loaded from now on in Chinese, for `zh-CN` or `zh-TW`. */
export function setLanguage(locale: string): void {
  useLocale(locale);
}
