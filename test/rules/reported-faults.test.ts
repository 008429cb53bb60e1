// Each input is made from a public report. With no flag and no config it warns, and once mended it does not.
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { filesUnder } from '../../server/src/engine';
import { findingsOf } from '../../server/src/features/check/findings';
import { probeWorkspace } from '../support/cases';

const FOLDER = path.join(__dirname, '..', 'fixtures', 'reports');

function warningsIn(entries: Record<string, string>) {
  const { workspace, files } = probeWorkspace({ harness: '', files: entries, cwd: 'repo' });
  return [...filesUnder(workspace, workspace.settings.folders)]
    .flatMap(([file, project]) => findingsOf(project, file))
    .filter(({ severity }) => severity !== 'info')
    .map(({ at, rule }) => ({
      rule,
      path: at.path.replaceAll('\\', '/'),
      line: (files.tryRead(at.path)?.positionAt(at.start).line ?? 0) + 1,
    }));
}

test.each(fs.readdirSync(FOLDER))('%s', (name) => {
  const fault = JSON.parse(fs.readFileSync(path.join(FOLDER, name), 'utf8'));
  const { path: file, line = expect.any(Number) } = fault.expect;
  expect(warningsIn(fault.files)).toContainEqual(
    expect.objectContaining({ path: expect.stringContaining(file), line }),
  );
  if (fault.mended) expect(warningsIn({ ...fault.files, ...fault.mended })).toEqual([]);
});
