// Runs inside the extension host. The runner follows the report file, since a host has no stdout.
import fs from 'node:fs';
import Mocha from 'mocha';

export interface Plan {
  files: string[];
  grep?: string;
  report: string;
  timeout: number;
}

export async function run() {
  const { files, grep, report, timeout } = JSON.parse(process.env.PREAMBLE_TEST_PLAN!) as Plan;
  const say = (line: string) => fs.appendFileSync(report, `${line}\n`);
  try {
    const mocha = new Mocha({ ui: 'tdd', timeout, grep, reporter: Mocha.reporters.Base });
    files.forEach((file) => mocha.addFile(file));
    const { passes, failures } = await new Promise<Mocha.Stats>((resolve) => {
      const runner = mocha.run(() => resolve(runner.stats!));
      runner.on('pass', (test) => say(`  ✓ ${test.fullTitle()} (${test.duration} ms)`));
      runner.on('fail', (test, error) => say(`  ✗ ${test.fullTitle()}\n${error.stack}`));
    });
    say(`${failures === 0 && passes > 0 ? 'PASS' : 'FAIL'}: ${passes} passed, ${failures} failed`);
  } catch (error) {
    say(`${(error as Error).stack}\nFAIL: the tests did not load`);
  }
}
