// The layers of docs/architecture.md. Each imports only from those before it.
const LAYERS = ['files', 'syntax', 'model', 'prompt', 'harnesses', 'rules', 'engine', 'features'];
const FRONT_ENDS = ['lsp', 'cli', 'library'];

const inServer = (...folders) => `^server/src/(${folders.join('|')})/`;
const rule = (name, from, to) => ({ name, severity: 'error', from, to });

module.exports = {
  forbidden: [
    rule('no-circle', {}, { circular: true }),
    rule('no-unresolved-file', {}, { couldNotResolve: true, path: '^\\.' }),
    ...LAYERS.map((layer, index) =>
      rule(
        `${layer}-imports-no-later-layer`,
        { path: inServer(layer) },
        { path: inServer(...LAYERS.slice(index + 1), ...FRONT_ENDS) },
      ),
    ),
    rule(
      'engine-has-one-door',
      { path: '^server/src/', pathNot: inServer('engine') },
      { path: inServer('engine'), pathNot: '^server/src/engine/index\\.ts$' },
    ),
    rule(
      'host-imports-only-files-and-model',
      { path: inServer('host') },
      { path: inServer(...LAYERS, ...FRONT_ENDS), pathNot: inServer('files', 'model') },
    ),
    rule(
      'host-only-for-git-logs-and-front-ends',
      {
        path: '^server/src/',
        pathNot: inServer(
          'host',
          'features/connect',
          'features/diff',
          'features/verify',
          ...FRONT_ENDS,
        ),
      },
      { path: inServer('host') },
    ),
    rule(
      'front-ends-stay-apart',
      { path: inServer(...FRONT_ENDS) },
      { path: inServer(...FRONT_ENDS), pathNot: '^server/src/$1/' },
    ),
    rule(
      'machine-only-in-host-and-front-ends',
      { path: '^server/src/', pathNot: inServer('host', ...FRONT_ENDS) },
      { path: '^(node:)?(fs|os|process|child_process)(/|$)' },
    ),
    rule(
      'library-has-no-harness',
      { path: inServer('library') },
      { path: inServer('harnesses', 'rules', 'engine', 'features'), reachable: true },
    ),
    rule(
      'harness-folders-stay-apart',
      { path: '^server/src/harnesses/([^/]+)/' },
      { path: '^server/src/harnesses/', pathNot: '^server/src/harnesses/($1|kit)/' },
    ),
    rule(
      'only-the-list-names-a-harness',
      { path: '^server/src/', pathNot: '^server/src/harnesses/' },
      { path: '^server/src/harnesses/(?!kit/)[^/]+/' },
    ),
    rule(
      'client-imports-only-the-protocol',
      { path: '^client/' },
      { path: '^server/', pathNot: '^server/src/protocol\\.ts$' },
    ),
  ],
  options: {
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
    doNotFollow: { path: 'node_modules' },
  },
};
