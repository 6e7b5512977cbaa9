import { defineConfig } from '@playwright/test';
import { findBrowser, SOFTWARE_WEBGL_FLAGS } from './scripts/find-browser.js';

export default defineConfig({
  testDir: 'tests/browser',
  snapshotPathTemplate: 'tests/fixtures/pictures/{arg}{ext}',
  reporter: 'list',
  // A test spends part of its time waiting for frames and timers, so it takes three to keep two cores busy.
  workers: 3,
  fullyParallel: true,
  timeout: 180_000,
  expect: { timeout: 30_000 },
  forbidOnly: true,
  use: {
    viewport: { width: 1280, height: 720 },
    // Routes do not see the requests that a service worker answers.
    serviceWorkers: 'block',
    launchOptions: {
      executablePath: findBrowser(),
      // Laying out the page through software WebGL too would cost ten times what the processor needs for it.
      args: [...SOFTWARE_WEBGL_FLAGS, '--disable-gpu-compositing'],
    },
  },
});
