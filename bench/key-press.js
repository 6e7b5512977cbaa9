// Presses W in the built app, and counts the frames until its speed gauge moves. Gives the worst of five.
import { chromium } from '@playwright/test';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { findBrowser, SOFTWARE_WEBGL_FLAGS } from '../scripts/find-browser.js';

export async function framesUntilKeyShows() {
  const server = spawn(process.execPath, ['dist/cli/main.js', '--no-open', '--port', '0']);
  const [url] = /http:\S+/.exec(await once(server.stdout, 'data'));
  const browser = await chromium.launch({ executablePath: findBrowser(), args: SOFTWARE_WEBGL_FLAGS });
  try {
    const page = await browser.newPage();
    await page.goto(url);
    await page.evaluate(() => window.sandtable.ready.then(() => window.sandtable.set('mode', 'ride')));
    const gauge = await page.waitForSelector('.ride .speed strong');
    return await gauge.evaluate(async (shown) => {
      const key = (type) => window.dispatchEvent(new KeyboardEvent(type, { code: 'KeyW', key: 'w' }));
      async function framesUntil(isStill) {
        let frames = 0;
        for (; (shown.textContent === '0') !== isStill; frames++) await new Promise(requestAnimationFrame);
        return frames;
      }
      let worst = 0;
      for (let round = 0; round < 5; round++) {
        key('keydown');
        worst = Math.max(worst, await framesUntil(false));
        key('keyup');
        await framesUntil(true);
      }
      return worst;
    });
  } finally {
    await browser.close();
    server.kill();
  }
}
