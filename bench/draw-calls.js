import { inBuiltApp } from './built-app.js';

/** Runs in the page. The calls are counted and not made, since software WebGL would take seconds over them. */
async function countCalls(base64) {
  const gl = WebGL2RenderingContext.prototype;
  let count = 0;
  for (const name of ['drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced'])
    gl[name] = () => count++;
  await window.sandtable.open([new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], 'a.sandtable')]);
  window.sandtable.set('clock.paused', true);
  // The first frame of a level also bakes its light.
  window.sandtable.step(0);
  count = 0;
  window.sandtable.step(0);
  return count;
}

/** Of one whole frame of each level file, with its shadows. */
export function drawCallsOf(levelFiles) {
  return inBuiltApp(async (page) => {
    const counts = [];
    for (const bytes of levelFiles) counts.push(await page.evaluate(countCalls, Buffer.from(bytes).toString('base64')));
    return counts;
  });
}
