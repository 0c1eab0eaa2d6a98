import { defineConfig } from 'vitest/config';
import type { Reporter } from 'vitest/node';

const failOnSkips: Reporter = {
  onTestRunEnd(modules) {
    const skipped = modules.flatMap((module) => [...module.children.allTests('skipped')]);
    for (const test of skipped) console.error(`Skipped, which CI does not allow: ${test.fullName}`);
    if (skipped.length > 0) process.exitCode = 1;
  },
};

export default defineConfig({
  test: {
    reporters: process.env.CI ? ['default', failOnSkips] : ['default'],
    maxWorkers: 3, // the slow tests mostly wait
    projects: [
      { test: { name: 'unit', include: ['test/unit/**/*.test.ts'], testTimeout: 30_000 } },
      ...['hub', 'e2e'].map((name) => ({
        test: {
          name,
          include: [`test/${name}/**/*.test.ts`],
          globalSetup: name === 'e2e' ? ['test/support/provision.ts'] : [],
          testTimeout: 90_000,
          hookTimeout: 30_000,
          expect: { poll: { timeout: 15_000, interval: 40 } },
        },
      })),
    ],
  },
});
