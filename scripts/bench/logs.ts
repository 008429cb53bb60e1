import { writeLargeLog } from './large-log';
import { CLI, ms, runOnce, type Bench, type Row } from './measure';

export function largeLogs(bench: Bench): Row[] {
  return (['plain', 'zstd'] as const).map((kind) => {
    const cwd = bench.folder(`log-${kind}`);
    const { args, home } = writeLargeLog(cwd, kind, 200 * 2 ** 20);
    const env = { ...bench.env, HOME: home, USERPROFILE: home };
    const { status, time, megabytes } = runOnce({ ...bench, env }, { cwd, args: [CLI, ...args] });
    return {
      what: `\`verify\` of a 200 MiB log, ${kind}`,
      measured: `${megabytes} MB, in ${ms(time)}`,
      target: 'under 200 MB',
      holds: status === 0 && megabytes < 200,
    };
  });
}
