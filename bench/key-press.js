// Presses W in the built app, and counts the frames until its speed gauge moves. Gives the worst of five.
import { inBuiltApp } from './built-app.js';

export function framesUntilKeyShows() {
  return inBuiltApp(async (page) => {
    await page.evaluate(() => window.sandtable.set('mode', 'ride'));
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
  });
}
