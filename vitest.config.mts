import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    exclude: ['test/editor/**', 'test/install/**'],
    pool: 'forks',
    isolate: false,
    maxWorkers: '100%',
    // Generous on purpose: a slow machine is no failure, and speed is the benchmark's business.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
