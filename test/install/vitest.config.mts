import { defineConfig } from 'vitest/config';
import editor from '../editor/vitest.config.mjs';

export default defineConfig({
  test: { ...editor.test, include: ['test/install/*.test.ts'], testTimeout: 900_000 },
});
