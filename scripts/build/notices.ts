import type { Metafile } from 'esbuild';
import fs from 'node:fs';
import path from 'node:path';

const PACKAGE_FOLDER = /^(.*node_modules\/(?:@[^/]+\/)?[^/]+)\//;
const RULE = '-'.repeat(80);

interface Manifest {
  readonly name: string;
  readonly version: string;
  readonly license?: string;
  readonly author?: string | { readonly name: string };
}

/** The licence of each package that has code in a bundle. */
export function noticesOf(metafiles: readonly Metafile[]): string {
  const folders = metafiles
    .flatMap(({ outputs }) => Object.values(outputs))
    .flatMap(({ inputs }) => Object.entries(inputs))
    .filter(([, { bytesInOutput }]) => bytesInOutput > 0)
    .flatMap(([file]) => PACKAGE_FOLDER.exec(file)?.[1] ?? []);
  const notices = [...new Set([...new Set(folders)].map(noticeOf))].sort();
  return ['Preamble bundles the packages below.\n', ...notices].join(`\n${RULE}\n`);
}

function noticeOf(folder: string): string {
  const read = (name: string): string => fs.readFileSync(path.join(folder, name), 'utf8').trim();
  const { name, version, license, author } = JSON.parse(read('package.json')) as Manifest;
  const texts = fs
    .readdirSync(folder)
    .filter((file) => /^(?:licen[cs]e|copying|notice)/i.test(file))
    .map(read);
  if (texts.length === 0 && !license) throw new Error(`${name} states no licence.`);
  const by = typeof author === 'object' ? author.name : author;
  const body = texts.length > 0 ? texts.join('\n\n') : `By ${by}. It ships no licence file.`;
  return `${name} ${version}${license ? ` (${license})` : ''}\n\n${body}\n`;
}
