// Which kinds of file the recorded cases hold, for each release. No release can be called recorded without them.
import fs from 'node:fs';
import path from 'node:path';
import picomatch from 'picomatch';
import { releaseAt } from '../../server/src/engine/project/releases';
import { HARNESSES } from '../../server/src/harnesses';
import type { Harness } from '../../server/src/model/harness';
import { DRIVERS } from '../record/drivers';
import type { Case } from '../record/expectation';
import { readProbe } from '../record/probe';

type KindsByRelease = Record<string, string[]>;

export function readCases(folder: string): Case[] {
  return fs
    .readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.json'))
    .sort()
    .map((name) => readProbe<Case>(path.join(folder, name)));
}

/** Nothing for a case that was not taken from a package which the recorder runs. */
function versionOf({ harness, recordedFrom }: Case): string | undefined {
  const isReal = DRIVERS.filter(({ id }) => id === harness)
    .flatMap((driver) => [driver, ...(driver.earlier ?? [])])
    .some((driver) => recordedFrom.includes(`${driver.package} `));
  return isReal ? /\d+\.\d+\.\d[\w.-]*/.exec(recordedFrom)?.[0] : undefined;
}

function kindsByRelease(harness: Harness, cases: readonly Case[]): KindsByRelease {
  const names: KindsByRelease = {};
  for (const each of cases) {
    const version = each.harness === harness.id && versionOf(each);
    if (version)
      (names[releaseAt(harness, version).version] ??= []).push(...Object.keys(each.files));
  }
  const kindsAmong = (files: string[]): string[] =>
    Object.entries(harness.patterns)
      .filter(([, patterns]) => {
        const matches = picomatch(
          patterns.map((pattern) => `**/${pattern}`),
          { dot: true },
        );
        return files.some((file) => matches(file));
      })
      .map(([kind]) => kind);
  const releases = Object.keys(names).sort();
  return Object.fromEntries(releases.map((version) => [version, kindsAmong(names[version] ?? [])]));
}

export function recordedKinds(cases: readonly Case[]): Record<string, KindsByRelease> {
  return Object.fromEntries(HARNESSES.map((each) => [each.id, kindsByRelease(each, cases)]));
}
