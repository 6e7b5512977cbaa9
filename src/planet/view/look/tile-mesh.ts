// One grid, drawn once for each tile, which takes its shape from the atlas.
import { BufferAttribute, InstancedBufferAttribute, InstancedBufferGeometry, type Vector3 } from 'three';
import { TILE_CELLS, type DrawnTile } from '../../core';
import { SLOT_TEXELS, SLOTS_ACROSS } from './atlas';

const ATLAS_TEXELS = (SLOTS_ACROSS * SLOT_TEXELS).toFixed(1);

/** The grain's coordinates start again after this far, which keeps them exact to a millimetre or two. */
export const GRAIN_PERIOD_METERS = 16_384;

const SHARED_GLSL = /* glsl */ `
  const float CELLS = ${TILE_CELLS}.0, TEXEL = 1.0 / ${ATLAS_TEXELS};
  varying vec3 vPoint, vUp, vClarity, vAirlight;
  varying vec2 vTexel, vGrain;
  varying float vDepth;`;

export const TILE_VERTEX_GLSL = /* glsl */ `
  ${SHARED_GLSL}
  uniform highp sampler2D vertexMap;
  uniform vec3 grainOrigin;
  // The slot's column and row, the texels along the tile, and its face.
  attribute vec4 slot, strides;
  attribute vec3 origin;

  vec4 vertexAt(vec2 corner) { return texelFetch(vertexMap, ivec2(slot.xy * (CELLS + 1.0) + corner), 0); }
  vec3 upAt(vec3 point) { return normalize(eyeUp * (radius + eyeAltitude) + point); }
  vec2 onFace(vec3 vector) { return slot.w < 1.5 ? vector.yz : slot.w < 3.5 ? vector.zx : vector.xy; }

  // Along a side that has a coarser neighbour, only every so many vertices are the neighbour's too.
  vec2 strideAt(vec2 corner) {
    return vec2(
      corner.y == 0.0 ? strides.z : corner.y == CELLS ? strides.w : 1.0,
      corner.x == 0.0 ? strides.x : corner.x == CELLS ? strides.y : 1.0);
  }

  void finish(vec2 corner, vec3 point, vec3 up, float altitude) {
    vTexel = (slot.xy * ${SLOT_TEXELS}.0 + 0.5 + corner / CELLS * slot.z) * TEXEL;
    vGrain = onFace(point + grainOrigin);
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

  // Logarithmic: 24 bits tell apart a millionth and a half of the distance, from a step away to far orbit.
  float depthOf(float meters) { return log2(1.0 + meters) / 34.0; }

  // Noise around zero whose size follows the distance. Of its two scales, each changes only while the other shows.
  vec4 grainAt(vec2 place, float periodMeters) {
    float band = clamp(0.25 * log2(periodMeters), 0.5, 3.5), odd = abs(2.0 * fract(band + 0.5) - 1.0);
    vec4 first = texture(noiseMap, place / exp2(4.0 * floor(band + 0.4999)));
    vec4 second = texture(noiseMap, place.yx / exp2(4.0 * floor(band) + 2.0));
    return (mix(first, second, odd) - 0.5) * smoothstep(60000.0, 16000.0, periodMeters);
  }`;

export interface TileMesh {
  readonly geometry: InstancedBufferGeometry;
  /** Origins are taken from the eye here, in double precision, so that nothing jitters. */
  show(tiles: readonly (readonly [drawn: DrawnTile, slot: number])[], eye: Vector3): void;
}

/** With a rim, the grid has one more ring of vertices all round, at −1 and one past its cells. */
export function createTileMesh(hasRim: boolean): TileMesh {
  const [side, first] = hasRim ? [TILE_CELLS + 3, -1] : [TILE_CELLS + 1, 0];
  const corners = Array.from({ length: side * side }, (_, at) => [
    first + (at % side),
    first + Math.floor(at / side),
    0,
  ]);
  const cells = corners.map((_, at) => at).filter((at) => at % side < side - 1 && at < side * (side - 1));
  const geometry = new InstancedBufferGeometry();
  geometry.setAttribute('position', new BufferAttribute(new Float32Array(corners.flat()), 3));
  geometry.setIndex(cells.flatMap((at) => [at, at + 1, at + side + 1, at, at + side + 1, at + side]));
  const perTile = (size: number): InstancedBufferAttribute =>
    new InstancedBufferAttribute(new Float32Array(size * SLOTS_ACROSS * SLOTS_ACROSS), size);
  const attributes = { origin: perTile(3), slot: perTile(4), strides: perTile(4) };
  for (const [name, attribute] of Object.entries(attributes)) geometry.setAttribute(name, attribute);

  function show(tiles: readonly (readonly [DrawnTile, number])[], eye: Vector3): void {
    tiles.forEach(([{ tile, strides }, slot], index) => {
      const [x, y, z] = tile.originMeters;
      attributes.origin.setXYZ(index, x - eye.x, y - eye.y, z - eye.z);
      attributes.slot.setXYZW(
        index,
        slot % SLOTS_ACROSS,
        Math.floor(slot / SLOTS_ACROSS),
        tile.texels,
        tile.address.face,
      );
      attributes.strides.set(strides, 4 * index);
    });
    for (const attribute of Object.values(attributes)) attribute.needsUpdate = true;
    geometry.instanceCount = tiles.length;
  }
  return { geometry, show };
}
