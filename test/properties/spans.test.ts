import { expect, test } from 'vitest';
import { randomProbe } from '../../scripts/record/random/workspace';
import type { Probe } from '../../scripts/record/probe';
import { HARNESSES } from '../../server/src/harnesses';
import { isSent, partsOf } from '../../server/src/model/assembly';
import { probeWorkspace, recordedCases } from '../support/cases';
import { assembliesOf, assertSoundAssembly } from './invariants';

const generated = ['dsh', 'codex', 'claude-code', 'gemini', 'opencode'].flatMap((harness) =>
  Array.from({ length: 20 }, (_, seed) => randomProbe(harness, seed)),
);

/** A case is made for one harness, so the others take the cases in turn. */
const ownAndNext = (probe: Probe, index: number) =>
  HARNESSES.filter(({ id }, turn) => id === probe.harness || turn === index % HARNESSES.length);

test.each([
  ['recorded', recordedCases().map(({ probe }): Probe => probe), ownAndNext],
  ['seeded random', generated, () => HARNESSES],
])(
  'in %s workspaces, every span maps back to the text that it came from',
  (_, probes, harnessesFor) => {
    let exactSpans = 0;
    for (const [index, probe] of probes.entries()) {
      const { project, files, folder } = probeWorkspace(probe);
      for (const assembly of assembliesOf(project, folder, harnessesFor(probe, index))) {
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
  },
);
