import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: ['test/support/build-first.ts'],
    setupFiles: ['test/support/clean-environment.ts'],
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
