import { chromium } from '@playwright/test';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { findBrowser, SOFTWARE_WEBGL_FLAGS } from '../scripts/find-browser.js';

/** Serves the built app, and gives `use` a page in which it is ready. */
export async function inBuiltApp(use, root = '.', initScript = undefined) {
  const server = spawn(process.execPath, [`${root}/dist/cli/main.js`, '--no-open', '--port', '0']);
  const [url] = /http:\S+/.exec(await once(server.stdout, 'data'));
  const browser = await chromium.launch({ executablePath: findBrowser(), args: SOFTWARE_WEBGL_FLAGS });
  try {
    const page = await browser.newPage();
    if (initScript) await page.addInitScript(initScript);
    await page.goto(url);
    await page.evaluate(() => window.sandtable.ready);
    return await use(page);
  } finally {
    await browser.close();
    server.kill();
  }
}
