// One grid, drawn once for each tile, which takes its shape from the atlas.
import { BufferAttribute, InstancedBufferAttribute, InstancedBufferGeometry, type Vector3 } from 'three';
import { TILE_CELLS, tileMetersAt, type DrawnTile } from '../../core';
import { SLOT_TEXELS, SLOTS_ACROSS } from './atlas';

const ATLAS_TEXELS = (SLOTS_ACROSS * SLOT_TEXELS).toFixed(1);

/** The grain's coordinates start again after this far, which keeps them exact to a millimetre or two. */
const GRAIN_PERIOD_METERS = 16_384;

const SHARED_GLSL = /* glsl */ `
  const float CELLS = ${TILE_CELLS}.0, TEXEL = 1.0 / ${ATLAS_TEXELS};
  // With multisampling a pixel's centre may lie far outside a sliver, and so in another tile's slot.
  centroid varying vec3 vPoint, vUp, vClarity, vAirlight;
  centroid varying vec2 vTexel;
  centroid varying float vDepth;
  varying vec2 vGrain;`;

export const TILE_VERTEX_GLSL = /* glsl */ `
  ${SHARED_GLSL}
  uniform highp sampler2D vertexMap;
  // The slot's column and row, the texels along the tile, and its face.
  attribute vec4 slot, strides;
  // Where the grain starts on the tile, and the metres across it.
  attribute vec3 origin, grain;

  vec4 vertexAt(vec2 corner) { return texelFetch(vertexMap, ivec2(slot.xy * (CELLS + 1.0) + corner), 0); }
  vec3 upAt(vec3 point) { return normalize(eyeUp * (radius + eyeAltitude) + point); }

  // The cells from one shared vertex to the next: more than 1 along a side that has a coarser neighbour.
  vec2 strideAt(vec2 corner) {
    return vec2(
      corner.y == 0.0 ? strides.z : corner.y == CELLS ? strides.w : 1.0,
      corner.x == 0.0 ? strides.x : corner.x == CELLS ? strides.y : 1.0);
  }

  // Sets the varyings and the position. The point is relative to the eye.
  void emitVertex(vec2 corner, vec3 point, vec3 up, float altitude) {
    vTexel = (slot.xy * ${SLOT_TEXELS}.0 + 0.5 + corner / CELLS * slot.z) * TEXEL;
    vGrain = grain.xy + corner / CELLS * grain.z;
    vPoint = point;
    vUp = up;
    vClarity = clarity(point, up, altitude);
    vAirlight = airlight(up, normalize(point)) * (1.0 - vClarity);
    gl_Position = projectionMatrix * vec4(mat3(viewMatrix) * point, 1.0);
    vDepth = gl_Position.w;
    // A near plane at 5 cm, and no far one. The depth that counts is written for each pixel.
    gl_Position.z = -0.05;
  }`;

export const TILE_FRAGMENT_GLSL = /* glsl */ `
  ${SHARED_GLSL}
  uniform highp sampler2D reliefMap;
  uniform sampler2D colourMap, cloudMap, noiseMap;

  // Logarithmic depth: 24 bits resolve 1.5 millionths of the distance, from a metre away out to far orbit.
  float depthOf(float meters) { return log2(1.0 + meters) / 34.0; }

  // Noise around 0, with about this period. Two scales are crossfaded, and each steps to its next size while hidden.
  vec4 grainAt(vec2 place, float periodMeters) {
    float band = clamp(0.25 * log2(periodMeters), 0.5, 3.5);
    float crossfade = abs(2.0 * fract(band + 0.5) - 1.0);
    vec4 first = texture(noiseMap, place / exp2(4.0 * floor(band + 0.4999)), -1.0);
    vec4 second = texture(noiseMap, place.yx / exp2(4.0 * floor(band) + 2.0), -1.0);
    return (mix(first, second, crossfade) - 0.5) * smoothstep(60000.0, 16000.0, periodMeters);
  }`;

export interface TileMesh {
  readonly geometry: InstancedBufferGeometry;
  /** Origins are taken from the eye here, in double precision, so that nothing jitters. */
  show(
    tiles: readonly (readonly [drawn: DrawnTile, slot: number])[],
    eye: Vector3,
    radiusMeters: number,
    prefersCoarse: boolean,
  ): void;
}

const SIDE = TILE_CELLS + 3;

/** Over every vertex or every second one. A rim is one more ring of cells all round, out to −1 and one past the last. */
function trianglesOf(step: number, hasRim: boolean): number[] {
  const inner = Array.from({ length: TILE_CELLS / step + 1 }, (_, index) => 1 + index * step);
  const lines = hasRim ? [0, ...inner, SIDE - 1] : inner;
  return lines.slice(1).flatMap((top, row) =>
    lines.slice(1).flatMap((right, column) => {
      const left = lines[column]!;
      const below = SIDE * lines[row]!;
      const above = SIDE * top;
      return [below + left, below + right, above + right, below + left, above + right, above + left];
    }),
  );
}

export function createTileMesh(hasRim: boolean): TileMesh {
  const corners = Array.from({ length: SIDE * SIDE }, (_, at) => [(at % SIDE) - 1, Math.floor(at / SIDE) - 1, 0]);
  const fine = trianglesOf(1, hasRim);
  const coarse = trianglesOf(2, hasRim);
  const geometry = new InstancedBufferGeometry();
  geometry.setAttribute('position', new BufferAttribute(new Float32Array(corners.flat()), 3));
  geometry.setIndex([...fine, ...coarse]);
  const perTile = (size: number): InstancedBufferAttribute =>
    new InstancedBufferAttribute(new Float32Array(size * SLOTS_ACROSS * SLOTS_ACROSS), size);
  const attributes = { origin: perTile(3), grain: perTile(3), slot: perTile(4), strides: perTile(4) };
  for (const [name, attribute] of Object.entries(attributes)) geometry.setAttribute(name, attribute);

  const show: TileMesh['show'] = (tiles, eye, radiusMeters, prefersCoarse) => {
    const isCoarse = prefersCoarse && tiles.every(([{ strides }]) => Math.max(...strides) < TILE_CELLS);
    geometry.setDrawRange(isCoarse ? fine.length : 0, (isCoarse ? coarse : fine).length);
    tiles.forEach(([{ tile, strides }, slot], index) => {
      const [x, y, z] = tile.originMeters;
      const { level, column, row } = tile.address;
      const meters = tileMetersAt(level, radiusMeters);
      attributes.grain.setXYZ(
        index,
        (column * meters) % GRAIN_PERIOD_METERS,
        (row * meters) % GRAIN_PERIOD_METERS,
        meters,
      );
      attributes.origin.setXYZ(index, x - eye.x, y - eye.y, z - eye.z);
      attributes.slot.setXYZW(
        index,
        slot % SLOTS_ACROSS,
        Math.floor(slot / SLOTS_ACROSS),
        tile.texels,
        tile.address.face,
      );
      attributes.strides.set(isCoarse ? strides.map((stride) => 2 * stride) : strides, 4 * index);
    });
    for (const attribute of Object.values(attributes)) attribute.needsUpdate = true;
    geometry.instanceCount = tiles.length;
  };
  return { geometry, show };
}
