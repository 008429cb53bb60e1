import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import type { Rendered } from './compare';
import { PROMPT, SYSTEM_PATH } from './driver';
import { ROOT, type Workspace } from './probe';
import { Refusal } from './refusal';

const CLI = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));

export function builtCommand(): string {
  if (!existsSync(CLI)) throw new Refusal(`${CLI} is missing. Run npm run build first.`);
  return CLI;
}

/** What the built product says of a workspace, or how it failed to say anything. */
export function render(
  harness: string,
  workspace: Workspace,
  version?: string,
): Rendered | { crash: string } {
  if (!existsSync(CLI)) throw new Refusal(`${CLI} is missing. Run npm run build first.`);
  const { root, home, cwd, env, args } = workspace;
  const pin = version ? ['--release', `${harness}@${version}`] : [];
  const target = harness === 'prompt' ? [] : ['--harness', harness, '--cwd', cwd, ...pin];
  const run = <T>(...flags: string[]): T | { crash: string } => {
    const { stdout, stderr, status } = spawnSync(
      process.execPath,
      [builtCommand(), 'render', ...target, ...flags, ...args],
      {
        cwd,
        env: { ...env, HOME: home, PATH: SYSTEM_PATH },
        encoding: 'utf8',
        maxBuffer: Infinity,
        timeout: 60_000,
      },
    );
    try {
      return JSON.parse(stdout.replaceAll(root, ROOT));
    } catch {
      return { crash: `render gave no JSON (exit status ${status}): ${stderr.trim()}` };
    }
  };
  const report = run<Omit<Rendered, 'request'>>('--json');
  if ('crash' in report) return report;
  if (report.errors.length > 0) return { ...report, request: {} };
  const request = run<{ messages: unknown }>('--format', 'openai', '--message', PROMPT);
  return 'crash' in request ? request : { ...report, request };
}
