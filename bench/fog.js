// In the built app: what a change of fog or FOV compiles, and how many frames it takes to show.
import { inBuiltApp } from './built-app.js';

const CHANGES = [
  ['fog.start', 0.9],
  ['fog.end', 0.99],
  ['fog.red', 0.2],
  ['frustum.fov', 70],
  ['fog.end', 0.5],
  ['frustum.far', 500],
];

async function measure(changes) {
  const { sandtable } = window;
  const gl = WebGL2RenderingContext.prototype;
  const nextFrame = () => new Promise(requestAnimationFrame);
  const copy = new OffscreenCanvas(32, 18).getContext('2d', { willReadFrequently: true });
  function picture() {
    copy.drawImage(document.querySelector('canvas#view'), 0, 0, 32, 18);
    return copy.getImageData(0, 0, 32, 18).data.join();
  }
  /** Software WebGL may still be on an earlier frame, and then the app does not queue another. */
  async function settled() {
    for (let frame = 0; frame < 5; frame++) await nextFrame().then(picture);
    return picture();
  }
  sandtable.set('clock.paused', true);
  await sandtable.open([]);
  await settled();
  const { compileShader } = gl;
  let shaders = 0;
  let worstFrames = 0;
  gl.compileShader = function (shader) {
    shaders++;
    compileShader.call(this, shader);
  };
  for (const [id, value] of changes) {
    const before = await settled();
    sandtable.set(id, value);
    let frames = 0;
    for (; picture() === before && frames < 100; frames++) await nextFrame();
    worstFrames = Math.max(worstFrames, frames);
  }
  return { shaders, frames: worstFrames };
}

export const changeFog = () => inBuiltApp((page) => page.evaluate(measure, CHANGES));
