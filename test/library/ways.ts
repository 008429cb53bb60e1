// The four ways to render a prompt file: the command, the library and the two generated modules.
import { transformSync } from 'esbuild';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { vi } from 'vitest';
import { generate } from '../../server/src/cli/generate';
import { render } from '../../server/src/cli/render';
import { keywordOf } from '../../server/src/features/generate/python';

export const library = createRequire(path.resolve('package.json'))(
  'vscode-preamble/prompt',
) as typeof import('../../server/src/library');

type Scalar = string | number | boolean;

export interface Call {
  scope?: string;
  variables?: Record<string, Scalar | Scalar[]>;
  tools?: object[];
}

/** Tools stand as JSON, so that the order of their keys counts. */
export type Outcome = { system: string; context: string; tools: string } | 'error';

function captured(command: () => number) {
  let stdout = '';
  const spies = [
    vi.spyOn(process.stdout, 'write').mockImplementation((text) => !!(stdout += text)),
    vi.spyOn(process.stderr, 'write').mockReturnValue(true),
  ];
  try {
    return { status: command(), stdout };
  } finally {
    for (const spy of spies) spy.mockRestore();
  }
}

function outcomeOf(
  failure: new (...args: never[]) => Error,
  get: () => { system: string; context: string; tools: unknown },
): Outcome {
  try {
    const { system, context, tools } = get();
    return { system, context, tools: JSON.stringify(tools) };
  } catch (error) {
    if (error instanceof failure) return 'error';
    throw error;
  }
}

/** `toolsFile` holds the call's tools. */
export function byCommand(
  file: string,
  { scope, variables = {}, tools }: Call,
  toolsFile?: string,
): Outcome {
  const vars = `${file}.vars.json`;
  fs.writeFileSync(vars, JSON.stringify(variables));
  const flags = { json: true, home: false, scope, vars, tools: tools && toolsFile };
  const { status, stdout } = captured(() => render(file, flags));
  const { system, context, tools: sent } = JSON.parse(stdout).channels;
  return status === 0
    ? { system: system ?? '', context: context ?? '', tools: sent ?? '[]' }
    : 'error';
}

export async function byLibrary(file: string, calls: Call[]): Promise<Outcome[]> {
  const prompt = await library.loadPrompt(file).catch((error) => error as Error);
  return calls.map((call) =>
    outcomeOf(library.PromptError, () => {
      if (prompt instanceof Error) throw prompt;
      return prompt.render(call);
    }),
  );
}

/** Nothing if it is refused. */
export function generated(file: string, lang: 'python' | 'typescript') {
  const { status, stdout } = captured(() => generate(file, { lang }));
  return status === 0 ? stdout : undefined;
}

export function byTypeScript(code: string, calls: Call[]): Outcome[] {
  const module = { exports: {} as { render(call: Call): never; PromptError: new () => Error } };
  new Function('module', transformSync(code, { loader: 'ts', format: 'cjs' }).code)(module);
  return calls.map((call) =>
    outcomeOf(module.exports.PromptError, () => module.exports.render(call)),
  );
}

const PYTHON = `
import json, sys, types
def run(code, calls):
    module = sys.modules["prompt"] = types.ModuleType("prompt")
    exec(code, module.__dict__)
    for call in calls:
        try: yield module.render(**call)
        except module.PromptError: yield None
print(json.dumps([list(run(*job)) for job in json.load(sys.stdin.buffer)]))`;

/** One process for all the modules. */
export function byPython(jobs: { code: string; calls: Call[] }[]): Outcome[][] {
  const keywords = ({ variables = {}, ...rest }: Call) => ({
    ...rest,
    ...Object.fromEntries(
      Object.entries(variables).map(([name, value]) => [keywordOf(name), value]),
    ),
  });
  const input = JSON.stringify(jobs.map(({ code, calls }) => [code, calls.map(keywords)]));
  const output = execFileSync('python3', ['-c', PYTHON], { input, maxBuffer: Infinity });
  return (
    JSON.parse(`${output}`) as ({ system: string; context: string; tools: unknown } | null)[][]
  ).map((results) =>
    results.map((result) =>
      result ? { ...result, tools: JSON.stringify(result.tools) } : 'error',
    ),
  );
}
