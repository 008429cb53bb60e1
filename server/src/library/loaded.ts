import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Files } from '../files/files';
import * as paths from '../files/paths';
import { contentOfBytes, SourceFile } from '../files/source-file';
import { fileDisk } from '../host/file-disk';
import { thisMachine } from '../host/machine';
import { excerpt, msg } from '../i18n';
import { textIn, type Assembly, type ChannelId, type Refusal } from '../model/assembly';
import { requestBody, type RequestFields, type RequestFormat } from '../model/request-body';
import type { Session } from '../model/session';
import { render } from '../prompt/assemble';
import { refusalsOf } from '../prompt/causes';
import { promptOf } from '../prompt/prompt';

interface Origin {
  readonly path: string | URL;
  readonly text?: string;
  readonly template?: boolean;
}

interface Call {
  readonly scope?: string;
  readonly variables?: Readonly<Record<string, unknown>>;
  readonly tools?: readonly object[];
}

type Failure = new (
  problems: { message: string; file: string; line: number; column: number }[],
) => Error;

const CALLER_TOOLS = 'tools.json';

export class LoadedPrompt {
  private readonly session: Session;

  constructor(
    { path, text, template }: Origin,
    private readonly failure: Failure,
  ) {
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

  render(call: Call = {}): { system: string; context: string; tools: Record<string, unknown>[] } {
    const assembly = this.assemble(call);
    const textOf = (id: ChannelId): string | undefined => textIn(assembly, id);
    const tools = JSON.parse(textOf('tools') ?? '[]') as Record<string, unknown>[];
    return { system: textOf('system') ?? '', context: textOf('context') ?? '', tools };
  }

  request<Body>(format: RequestFormat, call: Call & RequestFields): Body {
    // Through JSON, so that what was not given is absent and not `undefined`.
    return JSON.parse(JSON.stringify(requestBody(this.assemble(call), format, call).body)) as Body;
  }

  private assemble({ scope, variables = {}, tools }: Call): Assembly {
    const given = Object.entries(variables).filter(
      ([, value]) => value !== undefined && value !== null,
    );
    this.refuse(
      given
        .filter(([, value]) => typeof value === 'object' || typeof value === 'function')
        .map(([name]) => ({
          message: msg('`{0}` must be one value. Put it in quotes if it is text.', excerpt(name)),
        })),
    );
    const assembly = render({
      ...this.session,
      ...thisMachine(),
      cwd: process.cwd(),
      options: { ...this.session.options, scope },
      variables: new Map(given.map(([name, value]) => [name, String(value)])),
      callerTools:
        tools && new SourceFile(CALLER_TOOLS, contentOfBytes(Buffer.from(JSON.stringify(tools)))),
    });
    this.refuse(assembly.refusals ?? []);
    return assembly;
  }

  /** What lies in no file is laid at the top of the prompt file. */
  private refuse(refusals: readonly Refusal[]): void {
    if (refusals.length === 0) return;
    const { files, key } = this.session;
    throw new this.failure(
      refusals.map(({ message, at }) => {
        const { path, start } = at && at.path !== CALLER_TOOLS ? at : { path: key, start: 0 };
        const { line, character } = files.tryRead(path)?.positionAt(start) ?? {
          line: 0,
          character: 0,
        };
        return { message: String(message), file: path, line: line + 1, column: character + 1 };
      }),
    );
  }
}
