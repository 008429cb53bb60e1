import { build, type BuildOptions, type Metafile } from 'esbuild';
import fs from 'node:fs';
import { writeCodeCache } from './build/code-cache';
import { lazyLibraries, libraryFile } from './build/lazy-libraries';
import { noticesOf } from './build/notices';

const common: BuildOptions = { bundle: true, minify: true, logLevel: 'warning' };
const forNode: BuildOptions = {
  ...common,
  platform: 'node',
  target: 'node20',
  format: 'cjs',
  mainFields: ['module', 'main'],
};

async function bundle(options: BuildOptions): Promise<Metafile> {
  return (await build({ ...options, metafile: true })).metafile;
}

async function main(): Promise<void> {
  // V8 tells a stale code cache only by the length of its source.
  fs.rmSync('dist/lib', { recursive: true, force: true });
  const libraries = new Set<string>();
  const plugins = [lazyLibraries(libraries)];
  const entries: [string, BuildOptions][] = [
    ['server/src/cli/launch.ts', { ...forNode, outfile: 'dist/cli.js' }],
    ['server/src/cli/main.ts', { ...forNode, plugins, outfile: 'dist/lib/command.js' }],
    ['server/src/lsp/main.ts', { ...forNode, plugins, outfile: 'dist/server.js' }],
    ['client/src/extension.ts', { ...forNode, external: ['vscode'], outfile: 'dist/extension.js' }],
    ['client/src/webview/main.tsx', { ...common, target: 'es2022', outfile: 'dist/webview.js' }],
  ];
  const programs = await Promise.all(
    entries.map(([entry, options]) => bundle({ ...options, entryPoints: [entry] })),
  );
  const lazyParts = await Promise.all(
    [...libraries].map((name) =>
      bundle({
        ...forNode,
        stdin: { contents: `export * as library from '${name}';`, resolveDir: '.' },
        outfile: `dist/${libraryFile(name)}`,
      }),
    ),
  );
  fs.writeFileSync('dist/THIRD-PARTY-NOTICES.txt', noticesOf([...programs, ...lazyParts]));
  fs.chmodSync('dist/cli.js', 0o755);
  // Harnesses take the nearest .git for a project's root, and git cannot store one.
  fs.mkdirSync('examples/dsh-project/.git', { recursive: true });
  writeCodeCache();
}

void main();
