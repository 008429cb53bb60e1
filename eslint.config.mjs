import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import tseslint from 'typescript-eslint';

export default defineConfig(
  { ignores: ['dist', '.cache', '.vscode-test'] },
  js.configs.recommended,
  tseslint.configs.recommended,
  { files: ['*.cjs'], languageOptions: { sourceType: 'commonjs' } },
  {
    files: ['{client,server}/src/**', 'scripts/**'],
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-non-null-assertion': 'error',
    },
  },
  {
    // The global is no import, so dependency-cruiser cannot see it.
    files: ['server/src/**'],
    ignores: ['server/src/{host,lsp,cli,library}/**'],
    rules: { 'no-restricted-globals': ['error', 'process'] },
  },
);
