// The tests over the memory disk again, under the rules of macOS and of Windows.
import { defineConfig } from 'vitest/config';
import base from '../vitest.config.mjs';

/** These use the real disk, or none. */
const ELSEWHERE = [
  'test/{cli,host,l10n,library,record,syntax}/**',
  'test/client/editor-runner.test.ts',
  'test/docs.test.ts',
  'test/features/{diff,verify}/**',
  'test/features/preview/tokens.test.ts',
  'test/features/shared/{patch,privacy}.test.ts',
  'test/lsp/{stdio,watcher}.test.ts',
  'test/lsp/proof/**',
  'test/properties/{editor,parsers}.test.ts',
  'test/rules/every-rule.test.ts',
  'test/scripts/agent-files.test.ts',
];

export default defineConfig({
  test: {
    isolate: base.test?.isolate,
    maxWorkers: base.test?.maxWorkers,
    projects: ['darwin', 'win32'].map((platform) => ({
      test: {
        ...base.test,
        name: platform,
        root: process.cwd(),
        exclude: [...(base.test?.exclude ?? []), ...ELSEWHERE],
        env: { PREAMBLE_TEST_PLATFORM: platform },
      },
    })),
  },
});
