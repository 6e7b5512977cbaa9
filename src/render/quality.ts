import type { Quality, UiState } from '../store';

export interface Preset {
  readonly maxPixelRatio: number;
  /** The share of that resolution while the camera or the ground is moving. */
  readonly movingScale: number;
  /** Whether the scenery is drawn once and kept while the camera rests. It then stands still: no wind, no drifting clouds. */
  readonly keepsScenery: boolean;
  readonly terrainTriangles: number;
  /** The share of those while the picture moves. */
  readonly movingTriangleShare: number;
  /** Whether there are far shadows, contact shade, the shade of clouds, and haze. */
  readonly hasRichLight: boolean;
  readonly shadowTexels: number;
  readonly lightMapTexels: number;
  /** How sharp the ground's patterns stay where it is seen at a low angle. */
  readonly groundAnisotropy: number;
  /** Whether the ground has its finest detail, such as small stones on the large slabs of rock. */
  readonly hasFineGround: boolean;
  /** The share of the view's resolution at which water mirrors the land. At 0 it mirrors only the sky. */
  readonly mirrorScale: number;
}

export const PRESETS: Readonly<Record<Quality, Preset>> = {
  low: {
    maxPixelRatio: 1,
    movingScale: 0.65,
    keepsScenery: true,
    terrainTriangles: 60_000,
    movingTriangleShare: 0.45,
    hasRichLight: false,
    shadowTexels: 1024,
    lightMapTexels: 512,
    groundAnisotropy: 1,
    hasFineGround: false,
    mirrorScale: 0,
  },
  medium: {
    maxPixelRatio: 1.5,
    movingScale: 1,
    keepsScenery: false,
    terrainTriangles: 180_000,
    movingTriangleShare: 1,
    hasRichLight: true,
    shadowTexels: 2048,
    lightMapTexels: 2048,
    groundAnisotropy: 4,
    hasFineGround: true,
    mirrorScale: 0.35,
  },
  high: {
    maxPixelRatio: 2,
    movingScale: 1,
    keepsScenery: false,
    terrainTriangles: 480_000,
    movingTriangleShare: 1,
    hasRichLight: true,
    shadowTexels: 4096,
    lightMapTexels: 4096,
    groundAnisotropy: 8,
    hasFineGround: true,
    mirrorScale: 0.5,
  },
};

/** The pixels drawn for each of the page's, along one side, while the picture rests. */
export function pixelRatioOf(ui: UiState, quality: Quality, isMultisampled: boolean): number {
  const step = ui.quality === 'auto' ? ui.automaticStep : null;
  const { maxPixelRatio } = step ?? PRESETS[quality];
  // Without multisampling, the better presets smooth edges by drawing larger.
  return isMultisampled || step ? Math.min(devicePixelRatio, maxPixelRatio) : maxPixelRatio;
}

function rendererName(attributes: WebGLContextAttributes): string | undefined {
  const gl = document.createElement('canvas').getContext('webgl2', attributes);
  if (!gl) return undefined;
  const isMasked = gl.getParameter(gl.RENDERER) === 'WebKit WebGL';
  const unmasked = isMasked ? gl.getExtension('WEBGL_debug_renderer_info') : null;
  const name = String(gl.getParameter(unmasked?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER));
  gl.getExtension('WEBGL_lose_context')?.loseContext();
  return name;
}

/**
 * The quality of the first frames, or undefined if there is no WebGL 2. Multisampling must be chosen before any frame can
 * be timed, so software is known by its name, or by the browser's warning where it hides names.
 */
export function detectQuality(): Quality | undefined {
  const name = rendererName({ failIfMajorPerformanceCaveat: true });
  if (name === undefined) return rendererName({}) === undefined ? undefined : 'low';
  return /swiftshader|llvmpipe|softpipe|software|basic render/i.test(name) ? 'low' : 'high';
}
