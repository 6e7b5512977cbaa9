import { SRGBColorSpace, WebGLRenderTarget, type RenderTargetOptions } from 'three';

/**
 * A texture that is drawn into exactly as the canvas is: in display colour, with the same fog and the same programs.
 * three does that only for a headset's target, so this one poses as such.
 */
export function createDisplayTarget(side: number, options: RenderTargetOptions = {}): WebGLRenderTarget {
  const target = new WebGLRenderTarget(side, side, { colorSpace: SRGBColorSpace, ...options });
  // The bytes are to be stored and read as they are, with no conversion by the GPU.
  target.texture.internalFormat = 'RGBA8';
  return Object.assign(target, { isXRRenderTarget: true });
}
