import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/editor/browser/*.test.ts'],
    fileParallelism: false,
    testTimeout: 360_000,
    hookTimeout: 360_000,
    expect: { poll: { timeout: 120_000, interval: 100 } },
  },
});
