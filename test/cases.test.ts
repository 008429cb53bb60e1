import { describe, expect, test } from 'vitest';
import type { Rendered } from '../scripts/record/compare';
import { driverOf } from '../scripts/record/drivers';
import { drift, type Case } from '../scripts/record/expectation';
import { observe } from '../scripts/record/observe';
import { inWorkspace } from '../scripts/record/probe';
import { render } from '../scripts/record/render';
import REFUSALS from './cases-refusals.json';
import { recordedCases, releaseOf, renderInMemory, withSlashes } from './support/cases';
import { CASE_BLIND } from './support/system';

const CASES = recordedCases();
/** Between them: each recorded harness, every flag, a variable, a link, bytes and a refusal. */
const THROUGH_THE_COMMAND = [
  'claude-code/home-moved-project-inside.json',
  'claude-code/home-is-a-link.json',
  'codex/roles.json',
  'dsh/preset-two-personas.json',
  'dsh/roles.json',
  'gemini/roles.json',
  'hermes/profile-by-flag.json',
  'opencode/roles.json',
  'prompt/hand-built-last-turn.json',
  'prompt/scope-hotels.json',
  'qwenpaw/current-requirements.json',
  'qwenpaw/gbk.json',
];

function assertAsRecorded(title: string, probe: Case, rendered: Rendered) {
  const { channels, instructionFiles: files, skills: entries, errors, request } = rendered;
  if (probe.expect.error) {
    // A case holds only that the harness refused. Each was made to show one reason.
    expect(errors).toEqual([expect.stringContaining(REFUSALS[title])]);
    return;
  }
  expect(errors).toEqual([]);
  const roles = probe.expect.roles
    ? observe(driverOf(probe.harness), probe, request, [], channels).roles
    : [];
  expect(
    drift(withSlashes(probe.expect), {
      channels,
      files,
      entries,
      roles,
      whole: Object.values(channels).join('\n'),
    }),
  ).toEqual([]);
}

/** What Linux made of such a name says nothing of a disk that ignores letter case. */
const hasLowerCaseName = ({ files }: Case) =>
  Object.keys(files).some((path) => /\/(?:agents|claude|gemini|skill)\.md$/.test(path));

const isOnlyForLinux = (probe: Case) =>
  hasLowerCaseName(probe) || /platforms: \[(?:linux|macos)/.test(JSON.stringify(probe.files));

test.each(CASES.filter(({ probe }) => !CASE_BLIND || !isOnlyForLinux(probe)))(
  '$title',
  ({ title, probe }) => {
    assertAsRecorded(title, probe, renderInMemory(probe));
  },
);

test('every case of a harness names its release', () => {
  const unpinned = CASES.filter(({ probe }) => probe.harness !== 'prompt' && !releaseOf(probe));
  expect(unpinned.map(({ title }) => title)).toEqual([]);
});

test('the cases that are refused are those with a reason', () => {
  const refused = CASES.filter(({ probe }) => probe.expect.error).map(({ title }) => title);
  expect(Object.keys(REFUSALS).sort()).toEqual(refused.sort());
});

// The cases were recorded on Linux, with its paths, links and case-sensitive names.
describe.runIf(process.platform === 'linux' && !CASE_BLIND)(
  'through the command, on the real disk',
  () => {
    test.each(THROUGH_THE_COMMAND)('%s', async (title) => {
      const { probe } = CASES.find((each) => each.title === title)!;
      const output = await inWorkspace(probe, async (workspace) =>
        render(probe.harness, workspace, releaseOf(probe)),
      );
      if ('crash' in output) throw new Error(output.crash);
      assertAsRecorded(title, probe, output);
    });
  },
);
