import { createVSIX } from '@vscode/vsce';
import fs from 'node:fs';
import path from 'node:path';
import type { Bench, Row } from './measure';

export async function packageSize(bench: Bench): Promise<Row[]> {
  const packagePath = path.join(bench.folder('package'), 'preamble.vsix');
  const flags = { dependencies: false, allowMissingRepository: true, rewriteRelativeLinks: false };
  await createVSIX({ packagePath, ...flags });
  const megabytes = fs.statSync(packagePath).size / 1e6;
  const measured = `${megabytes.toFixed(2)} MB`;
  return [{ what: 'the .vsix', measured, target: 'under 3 MB', holds: megabytes < 3 }];
}
