import { expect, test } from 'vitest';
import { drift } from '../scripts/record/expectation';
import { inWorkspace } from '../scripts/record/probe';
import { render } from '../scripts/record/render';
import { recordedCases } from './support/cases';

// The cases were recorded on Linux, with its paths, links and case-sensitive names.
test.runIf(process.platform === 'linux').each(recordedCases())('$title', ({ probe }) =>
  inWorkspace(probe, async (workspace) => {
    const output = render(probe.harness, workspace);
    if ('crash' in output) throw new Error(output.crash);
    const { channels, instructionFiles: files, skills: entries, errors } = output;
    const sent = errors.length > 0 ? { refusal: errors.join() } : { channels, files, entries };
    expect(drift(probe.expect, sent)).toEqual([]);
  }),
);
