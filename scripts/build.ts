import { build, context, type BuildOptions, type Metafile, type Plugin } from 'esbuild';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import picomatch from 'picomatch';
import agentFiles from '../client/src/agent-files.json';
import { writeLibraryFaces } from './build/library';
import { noticesOf } from './build/notices';

const LIBRARY = 'server/src/library/index.ts';
/** Those of server/src/packages.ts, by the name of their bundle. */
const PACKAGES = {
  anthropic: '@anthropic-ai/sdk',
  'gray-matter': 'gray-matter',
  'json-schema': '@cfworker/json-schema',
  'markdown-it': 'markdown-it',
  openai: 'openai',
  tokenizer: 'gpt-tokenizer/encoding/o200k_base',
  toml: 'toml-eslint-parser',
  'write-file-atomic': 'write-file-atomic',
  yaml: 'yaml',
};

const isWatching = process.argv.includes('--watch');
const common: BuildOptions = {
  bundle: true,
  minify: !isWatching,
  sourcemap: isWatching && 'inline',
  logLevel: 'warning',
};
const forNode: BuildOptions = {
  ...common,
  platform: 'node',
  target: 'node20',
  format: 'cjs',
  mainFields: ['module', 'main'],
  supported: { 'dynamic-import': false },
};

/** Leaves a module that is imported lazily to a bundle of its own, beside the importing one. */
function apart(name: string, file: string): Plugin {
  return {
    name,
    setup: ({ onResolve }) =>
      onResolve({ filter: new RegExp(`^${name}$`) }, () => ({ path: `./${file}`, external: true })),
  };
}

async function bundle(options: BuildOptions): Promise<Metafile> {
  const { metafile } = await build({ ...options, metafile: true });
  if (isWatching) await (await context(options)).watch();
  return metafile;
}

/** Made here, since the hook has no time to load a matcher. A plugin's files may lie anywhere. */
function agentFilesPattern(): string {
  const globs = [agentFiles.files, agentFiles.misnamed, '**/{agents,commands}/**/*.md'];
  return globs.map((glob) => picomatch.makeRe(glob, { dot: true }).source).join('|');
}

async function main(): Promise<void> {
  const packages = Object.entries(PACKAGES);
  const program = {
    ...forNode,
    plugins: packages.map(([file, name]) => apart(name, `${file}.js`)),
  };
  const launcher = { ...forNode, plugins: [apart('./main', 'command.js')] };
  const entries: [string, BuildOptions][] = [
    ['server/src/cli/launch.ts', { ...launcher, outfile: 'dist/cli.js' }],
    [
      'server/src/cli/hook-launch.ts',
      {
        ...launcher,
        define: { AGENT_FILES: JSON.stringify(agentFilesPattern()) },
        outfile: 'dist/preamble-hook.js',
      },
    ],
    ['server/src/cli/main.ts', { ...program, outfile: 'dist/command.js' }],
    ['server/src/lsp/main.ts', { ...program, outfile: 'dist/server.js' }],
    ...packages.map(([file, name]): [string, BuildOptions] => [
      createRequire(import.meta.url).resolve(name),
      { ...forNode, outfile: `dist/${file}.js` },
    ]),
    [
      LIBRARY,
      {
        ...forNode,
        alias: { yaml: './node_modules/yaml/browser/index.js' },
        outfile: 'dist/prompt.js',
      },
    ],
    ['client/src/extension.ts', { ...forNode, external: ['vscode'], outfile: 'dist/extension.js' }],
    [
      'client/src/webview/main.tsx',
      { ...common, target: 'es2022', loader: { '.ttf': 'dataurl' }, outfile: 'dist/webview.js' },
    ],
  ];
  const bundles = await Promise.all(
    entries.map(([entry, options]) => bundle({ ...options, entryPoints: [entry] })),
  );
  fs.writeFileSync('dist/THIRD-PARTY-NOTICES.txt', noticesOf(bundles));
  writeLibraryFaces(LIBRARY);
  fs.chmodSync('dist/cli.js', 0o755);
  // Harnesses take the nearest .git for a project's root, and git cannot store one.
  for (const name of fs.readdirSync('examples')) {
    if (fs.existsSync(`examples/${name}/preamble.yaml`))
      fs.mkdirSync(`examples/${name}/.git`, { recursive: true });
  }
  if (isWatching) console.log('Built. Watching for changes.');
}

void main();
