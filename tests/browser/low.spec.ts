import { expect, test } from './table';

test.use({ viewport: { width: 640, height: 400 } });

/** Runs in the page. Compares the frames that the loop draws on Low with a whole frame of the same state. */
async function compareWithWholeFrame() {
  const { sandtable } = window;
  const canvas = document.querySelector('canvas#view');
  const gl = canvas.getContext('webgl2');
  const nextFrame = () => new Promise(requestAnimationFrame);
  function pixels(shrink) {
    const copy = new OffscreenCanvas(canvas.clientWidth / shrink, canvas.clientHeight / shrink).getContext('2d');
    copy.imageSmoothingQuality = 'high';
    copy.drawImage(canvas, 0, 0, copy.canvas.width, copy.canvas.height);
    return copy.getImageData(0, 0, copy.canvas.width, copy.canvas.height).data;
  }
  const shareApart = (a, b) => a.filter((byte, at) => Math.abs(byte - b[at]) > 20).length / a.length;
  let triangles = 0;
  gl.drawElementsInstanced = (mode, count, type, offset, copies) => {
    triangles += (count / 3) * copies;
    WebGL2RenderingContext.prototype.drawElementsInstanced.call(gl, mode, count, type, offset, copies);
  };
  async function redraw() {
    triangles = 0;
    window.dispatchEvent(new Event('resize'));
    while (triangles === 0) await nextFrame();
    return triangles;
  }

  window.drawnBlock = [0, 0, 8192, 8192];
  sandtable.step(0);
  const whole = { sharp: pixels(1), small: pixels(8), triangles };
  await redraw();
  const keptTriangles = await redraw();
  const kept = shareApart(pixels(1), whole.sharp);
  for (let turn = 0.01; canvas.width === canvas.clientWidth; turn = -turn) {
    sandtable.set('camera.yaw', sandtable.get('camera.yaw') + turn);
    await nextFrame();
  }
  const rough = shareApart(pixels(8), whole.small);
  window.drawnBlock = undefined;
  while (canvas.width < canvas.clientWidth) await nextFrame();
  return { kept, rough, keptTriangleShare: keptTriangles / whole.triangles };
}

test("Low's kept and rough frames look like whole ones, in fog and after a lost context", async ({ page, table }) => {
  async function expectAlike() {
    await page.mouse.move(200, 280);
    const { kept, rough, keptTriangleShare } = await page.evaluate(compareWithWholeFrame);
    expect(kept).toBeLessThan(0.001);
    expect(rough).toBeLessThan(0.02);
    expect(keptTriangleShare).toBeLessThan(0.2);
  }
  await expectAlike();

  await table.set({ 'fog.start': 0.99, 'fog.end': 1 });
  await page.evaluate(async () => {
    const canvas = document.querySelector('canvas#view');
    const switches = canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
    canvas.addEventListener('webglcontextlost', () => setTimeout(() => switches.restoreContext()));
    switches.loseContext();
    await new Promise((resolve) => canvas.addEventListener('webglcontextrestored', resolve));
  });
  await expectAlike();
});
