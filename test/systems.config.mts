// The tests over the memory disk again, under the rules of macOS and of Windows.
import { defineConfig } from 'vitest/config';
import base from '../vitest.config.mjs';

/** These use the real disk, or none. */
const ELSEWHERE = [
  'test/{cli,l10n,library,record}/**',
  'test/properties/parsers.test.ts',
  'test/syntax/toml.test.ts',
  'test/features/diff/**',
  'test/features/shared/privacy.test.ts',
  'test/features/verify/verify-command.test.ts',
  'test/host/revision.test.ts',
  'test/lsp/proof/{changes-request,unchecked}.test.ts',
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
