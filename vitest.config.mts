import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    exclude: ['test/editor/**', 'test/install/**'],
    pool: 'forks',
    isolate: false,
    maxWorkers: '100%',
    // Generous on purpose: a slow machine is no failure, and speed is the benchmark's business.
    testTimeout: 600_000,
    hookTimeout: 600_000,
  },
});
