import { expect, test } from 'vitest';
import { randomProbe } from '../../scripts/record/random/workspace';
import type { Probe } from '../../scripts/record/probe';
import { isSent, partsOf } from '../../server/src/model/assembly';
import { probeWorkspace, recordedCases } from '../support/cases';
import { assembliesOf, assertSoundAssembly } from './invariants';

const generated = ['dsh', 'codex', 'claude-code', 'gemini', 'opencode'].flatMap((harness) =>
  Array.from({ length: 20 }, (_, seed) => randomProbe(harness, seed)),
);

test.each<[string, Probe[]]>([
  ['recorded', recordedCases().map(({ probe }) => probe)],
  ['seeded random', generated],
])('in %s workspaces, every span maps back to the text that it came from', (_, probes) => {
  let exactSpans = 0;
  for (const probe of probes) {
    const { project, files, folder } = probeWorkspace(probe);
    for (const assembly of assembliesOf(project, folder)) {
      exactSpans += assertSoundAssembly(files, assembly);
      const unmapped = partsOf(assembly).filter(
        (part) =>
          isSent(part) &&
          part.kind === 'file' &&
          part.text.text.trim() &&
          part.text.spans.length === 0,
      );
      expect(unmapped).toEqual([]);
    }
  }
  expect(exactSpans).toBeGreaterThan(probes.length);
});
