import { expect, test } from 'vitest';
import { drift } from '../scripts/record/expectation';
import { driverOf } from '../scripts/record/drivers';
import { observe } from '../scripts/record/observe';
import { inWorkspace } from '../scripts/record/probe';
import { render } from '../scripts/record/render';
import { recordedCases } from './support/cases';

// The cases were recorded on Linux, with its paths, links and case-sensitive names.
test.runIf(process.platform === 'linux').each(recordedCases())('$title', ({ probe }) =>
  inWorkspace(probe, async (workspace) => {
    const output = render(probe.harness, workspace);
    if ('crash' in output) throw new Error(output.crash);
    const { channels, instructionFiles: files, skills: entries, errors, request } = output;
    const roles = probe.expect.roles
      ? observe(driverOf(probe.harness), probe, request, [], channels).roles
      : [];
    const sent =
      errors.length > 0 ? { refusal: errors.join() } : { channels, files, entries, roles };
    expect(drift(probe.expect, sent)).toEqual([]);
  }),
);
