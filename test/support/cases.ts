import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Case } from '../../scripts/record/expectation';
import { readProbe, type Content, type Probe } from '../../scripts/record/probe';
import type { MemoryEntry } from './memory-disk';
import { memoryWorkspace } from './workspace';

const FOLDER = join(__dirname, '..', 'cases');
const TOP = '/case';

export function recordedCases() {
  return readdirSync(FOLDER).flatMap((harness) =>
    readdirSync(join(FOLDER, harness)).map((name) => ({
      title: `${harness}/${name}`,
      probe: readProbe<Case>(join(FOLDER, harness, name)),
    })),
  );
}

const fill = (text: string) => text.replaceAll('{ROOT}', TOP);

function entryOf(content: Content): MemoryEntry {
  if (content === null) return null;
  if (typeof content === 'string') return fill(content);
  if ('symlink' in content) return { symlink: fill(content.symlink) };
  if ('base64' in content) return Buffer.from(content.base64, 'base64');
  return fill(content.repeat).repeat(content.times);
}

/** A case's files in memory, with its working folder open. */
export function probeWorkspace({ files, cwd = '.', env = {} }: Probe) {
  const folder = cwd === '.' ? TOP : `${TOP}/${cwd}`;
  const entries = Object.entries(files).map(([name, each]) => [`${TOP}/${name}`, entryOf(each)]);
  const machine = {
    home: `${TOP}/home`,
    env: Object.fromEntries(Object.entries(env).map(([name, value]) => [name, fill(value)])),
    platform: 'linux' as const,
    date: '2026-01-02',
  };
  const all = { [folder]: null, ...Object.fromEntries(entries) };
  const memory = memoryWorkspace(all, { machine, folders: [folder] });
  return { ...memory, folder, project: memory.workspace.projectOf(folder) };
}
