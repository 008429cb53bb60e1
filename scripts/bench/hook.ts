import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { ms, percentile, type Bench, type Row } from './measure';

const ROUNDS = 21;

export function hook({ folder, env }: Bench): Row[] {
  const cwd = folder('hook');
  const input = JSON.stringify({ cwd, tool_input: { file_path: 'docs/notes.md' } });
  const args = [path.resolve('dist/preamble-hook.js'), 'claude-code'];
  const samples = Array.from({ length: ROUNDS }, () => {
    const start = performance.now();
    execFileSync(process.execPath, args, { env, input });
    return performance.now() - start;
  });
  const time = percentile(samples, 0.5);
  const what = "a connected agent's edit to a file that is no agent file";
  return [{ what, measured: ms(time), target: 'under 100 ms', holds: time < 100 }];
}
