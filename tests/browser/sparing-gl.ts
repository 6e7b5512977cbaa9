/**
 * Runs in the page. A whole frame costs software WebGL two seconds of processor time, and most tests never look at it.
 * So the app does all of its work and compiles every shader, but the scene is only rasterised inside
 * `window.drawnBlock`: left, top, width and height in pixels. What is baked into a texture is always drawn, since later
 * frames depend on it; such a target has no depth buffer.
 */
export function drawSparingly() {
  const gl = WebGL2RenderingContext.prototype;
  const hasDepth = (context) =>
    context.getFramebufferAttachmentParameter(
      gl.FRAMEBUFFER,
      gl.DEPTH_ATTACHMENT,
      gl.FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE,
    ) !== gl.NONE;

  for (const name of ['drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced']) {
    const draw = gl[name];
    gl[name] = function (...values) {
      const isOffscreen = this.getParameter(gl.FRAMEBUFFER_BINDING) !== null;
      if (!window.drawnBlock && (!isOffscreen || hasDepth(this))) return;
      if (isOffscreen || this.isEnabled(gl.SCISSOR_TEST)) return draw.apply(this, values);
      const [left, top, width, height] = window.drawnBlock;
      this.enable(gl.SCISSOR_TEST);
      this.scissor(left, this.drawingBufferHeight - top - height, width, height);
      draw.apply(this, values);
      this.disable(gl.SCISSOR_TEST);
    };
  }

  /** Draws a block of the view, and gives its red, green, blue and alpha. */
  window.readBlock = (left, top, width, height) => {
    const before = window.drawnBlock;
    window.drawnBlock = [left, top, width, height];
    window.sandtable.step(0);
    window.drawnBlock = before;
    const copy = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
    copy.drawImage(document.querySelector('canvas#view'), -left, -top);
    return copy.getImageData(0, 0, width, height).data;
  };
}
