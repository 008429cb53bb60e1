import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import tseslint from 'typescript-eslint';

// A layer may import only from the layers before it (docs/architecture.md).
const layers = [
  ['files'],
  ['documents'],
  ['assembly'],
  ['harnesses'],
  ['rules'],
  ['analysis'],
  ['lsp', 'cli'],
];

const diskModules = {
  regex: '^(node:)?(fs|fs/promises|path)$',
  message: 'Read through the `files` door, and build paths with files/paths.',
};
const harnessFolders = {
  regex: '/harnesses/(?!shared/)[^/]+/',
  message: 'Ask the assembly or the `Harness` interface, never one harness.',
};

function restrictionsOf(layer, rank) {
  const later = layers.slice(rank + 1).flat();
  const patterns = [];
  if (later.length > 0) {
    patterns.push({
      regex: `^(\\.\\./)+(${later.join('|')})/`,
      message: `${layer}/ must not import from a later layer.`,
    });
    if (layer !== 'files') patterns.push(diskModules);
  }
  if (layer !== 'harnesses') patterns.push(harnessFolders);
  return {
    files: [`server/src/${layer}/**`],
    rules: { 'no-restricted-imports': ['error', { patterns }] },
  };
}

export default defineConfig(
  { ignores: ['dist', '.cache', '.vscode-test'] },
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    files: ['{client,server}/src/**', 'scripts/**'],
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-non-null-assertion': 'error',
    },
  },
  layers.flatMap((names, rank) => names.map((name) => restrictionsOf(name, rank))),
  {
    files: ['client/src/**'],
    rules: {
      'no-restricted-imports': [
        'error',
        {
          patterns: [
            {
              regex: '/server/src/(?!protocol$)',
              message: 'The client imports protocol.ts and nothing else of the server.',
            },
          ],
        },
      ],
    },
  },
);
