import { defineConfig } from '@playwright/test';
import { findBrowser, SOFTWARE_WEBGL_FLAGS } from './scripts/find-browser.js';

export default defineConfig({
  testDir: 'tests/browser',
  reporter: 'list',
  // A page, its workers and software WebGL already fill two cores.
  workers: 1,
  timeout: 180_000,
  expect: { timeout: 30_000 },
  forbidOnly: true,
  use: {
    viewport: { width: 1280, height: 720 },
    // Routes do not see the requests that a service worker answers.
    serviceWorkers: 'block',
    launchOptions: {
      executablePath: findBrowser(),
      args: SOFTWARE_WEBGL_FLAGS,
    },
  },
});
