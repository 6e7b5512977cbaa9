// A map's own picture on the GPU. Its tiles are DXT1 already, so they go up as they are wherever the device takes that.
import {
  CompressedTexture,
  DataTexture,
  LinearFilter,
  LinearMipmapLinearFilter,
  RGB_S3TC_DXT1_Format,
  Vector4,
} from 'three';
import type { IUniform, Texture, WebGLRenderer } from 'three';
import type { Preset } from '../../render/quality';
import {
  columnAt,
  halfExtentOf,
  overviewColourAt,
  PICTURE_LEVEL_STARTS,
  PICTURE_TILE_PIXELS,
  pictureBlocksOf,
  picturePixelsOf,
  rowAt,
  TINT_UNIT,
  type GroundPicture,
  type Terrain,
} from '../core';

/** The longest side in pixels. Software WebGL, which Low is for, unpacks a compressed texture to eight times its size. */
const MAX_SIDES = { fine: 8192, plain: 4096, unpacked: 2048 };

const EDGE_SAMPLES = 256;

export const PICTURE_GLSL = /* glsl */ `
  #ifdef PICTURE
    uniform sampler2D pictureMap;
    // The column and row of its north-west corner, and how much of it a cell spans along each.
    uniform vec4 pictureFrame;
    // The usual colour along the level's edge, which the land around it has.
    uniform vec3 pictureSurround;

    vec3 pictureColour(GroundPoint point) {
      vec2 uv = (point.grid - pictureFrame.xy) * pictureFrame.zw;
      vec2 perMeter = abs(pictureFrame.zw) / cellMeters;
      #ifdef FINE_GROUND
        vec3 colour = textureGrad(pictureMap, uv, point.right.xz * perMeter, point.up.xz * perMeter).rgb;
      #else
        float texels = point.pixelMeters * perMeter.x * float(textureSize(pictureMap, 0).x);
        vec3 colour = textureLod(pictureMap, uv, log2(texels)).rgb;
      #endif
      vec4 tint = blendIn(tileMap, tilePages, point.grid);
      colour = colour * (1.0 - tint.a) + dot(colour, vec3(1.0 / 3.0)) * tint.rgb * 255.0 / ${TINT_UNIT}.0;
      vec2 halfSize = 0.5 * lastVertex * cellMeters;
      float outside = smoothstep(0.0, 0.08 * min(halfSize.x, halfSize.y), length(max(abs(point.place.xz) - halfSize, 0.0)));
      colour = mix(colour, pictureSurround * (1.0 + 0.12 * point.tone + 0.3 * point.farScatter.r), outside);
      // Near the camera a texel is many pixels wide, so the soil's pattern stands in for the detail that it lacks.
      return pow(min(colour, 1.0), vec3(2.2)) * (1.0 + 0.6 * point.fine.g * smoothstep(0.3, 0.6, point.normal.y));
    }
  #endif
`;

/** The levels of the picture that fit, finest first. The coarsest is always among them. */
function levelsWithin({ columns, rows }: GroundPicture, maxSide: number): number[] {
  const levels = [...PICTURE_LEVEL_STARTS.keys()];
  const fitting = levels.filter((level) => Math.max(columns, rows) * (PICTURE_TILE_PIXELS >> level) <= maxSide);
  return fitting.length > 0 ? fitting : levels.slice(-1);
}

function compressedTextureOf(picture: GroundPicture, maxSide: number): Texture {
  const mipmaps = levelsWithin(picture, maxSide).map((level) => ({
    data: pictureBlocksOf(picture, level),
    width: picture.columns * (PICTURE_TILE_PIXELS >> level),
    height: picture.rows * (PICTURE_TILE_PIXELS >> level),
  }));
  return new CompressedTexture(mipmaps, mipmaps[0]!.width, mipmaps[0]!.height, RGB_S3TC_DXT1_Format);
}

function unpackedTextureOf(picture: GroundPicture): Texture {
  const { data, width, height } = picturePixelsOf(picture, levelsWithin(picture, MAX_SIDES.unpacked)[0]!);
  return Object.assign(new DataTexture(data, width, height), { generateMipmaps: true });
}

/** The median of each channel, as displayed, so that a metal spot or a cliff on the edge does not count. */
function edgeColourOf(terrain: Terrain, picture: GroundPicture): number[] {
  const half = halfExtentOf(terrain);
  const colours = Array.from({ length: EDGE_SAMPLES }, (_, index) => {
    const along = (2 * (index + 0.5)) / EDGE_SAMPLES - 1;
    const side = index & 1 ? 1 : -1;
    const [east, south] = index & 2 ? [along, side] : [side, along];
    return overviewColourAt(picture, { x: east * half.x, z: south * half.z });
  });
  return [0, 1, 2].map(
    (channel) => Uint8Array.from(colours, (colour) => colour[channel]!).sort()[EDGE_SAMPLES / 2]! / 255,
  );
}

export interface PictureMap {
  readonly uniforms: Record<string, IUniform>;
  sync(terrain: Terrain, preset: Preset): void;
}

export function createPictureMap({ extensions, capabilities }: WebGLRenderer): PictureMap {
  const map: IUniform<Texture | null> = { value: null };
  const frame = new Vector4();
  const surround = { value: [0, 0, 0] };
  let shown: { picture: GroundPicture | undefined; preset: Preset } | undefined;

  function textureOf(picture: GroundPicture, { hasFineGround, groundAnisotropy }: Preset): Texture {
    const maxSide = Math.min(hasFineGround ? MAX_SIDES.fine : MAX_SIDES.plain, capabilities.maxTextureSize);
    const takesDxt = extensions.has('WEBGL_compressed_texture_s3tc');
    const texture = takesDxt ? compressedTextureOf(picture, maxSide) : unpackedTextureOf(picture);
    texture.setValues({ minFilter: LinearMipmapLinearFilter, magFilter: LinearFilter, anisotropy: groundAnisotropy });
    texture.needsUpdate = true;
    return texture;
  }

  return {
    uniforms: { pictureMap: map, pictureFrame: { value: frame }, pictureSurround: surround },
    sync(terrain, preset) {
      const { picture } = terrain;
      if (shown && shown.picture === picture && shown.preset === preset) return;
      shown = { picture, preset };
      map.value?.dispose();
      map.value = picture ? textureOf(picture, preset) : null;
      if (!picture) return;
      surround.value = edgeColourOf(terrain, picture);
      const west = columnAt(terrain, picture.northWest.x);
      const north = rowAt(terrain, picture.northWest.z);
      const columns = columnAt(terrain, picture.southEast.x) - west;
      const rows = rowAt(terrain, picture.southEast.z) - north;
      frame.set(west, north, 1 / columns, 1 / rows);
    },
  };
}
