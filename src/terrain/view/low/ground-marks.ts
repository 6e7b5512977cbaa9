// What changes on the ground while its picture is kept: the shadows of moving things, and the brush ring. They are
// blended onto small blocks of the ground's own triangles, since software WebGL pays for every pixel that is covered.
import {
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  Mesh,
  PlaneGeometry,
  type IUniform,
  type Sphere,
  type Vector3,
} from 'three';
import type { Place } from '../../../common/maths';
import { setFeatures } from '../../../render/materials';
import { PRESETS } from '../../../render/quality';
import { groundAt, type Terrain } from '../../core';
import { BRUSH_RING_GLSL } from '../brush-ring';
import { PATCH_ATTRIBUTES_GLSL, placeInPatchGlsl } from '../patch-geometry';
import { PATCH_CELLS, PATCH_TRIANGLES, stepsAround, type Patch } from '../patches';
import { createLitGroundMaterial } from './sun-shadow';

const BLOCK_CELLS = 2;
const BLOCKS_A_SIDE = PATCH_CELLS / BLOCK_CELLS;
/** The patch's start and step, the steps around it, and the block's corner in the patch. */
const FLOATS_PER_BLOCK = 3 + 4 + 2;
const MIN_STRIDE_METERS = 1;
const MAX_STRIDES = 200;

export interface Disc extends Place {
  readonly radiusMeters: number;
}

// The ring scales the colour under it and adds its own, which is what blending does too. Fog is linear in the colour,
// so blending a fogged mark onto fogged ground is exact.
const COLOUR = /* glsl */ `
  gl_FragColor = vec4(0.0, 0.0, 0.0, darkening.g);
  #ifdef RING
    vec3 overBlack = withBrushRing(vec3(0.0), vPlace.xz);
    float shareKept = withBrushRing(vec3(1.0), vPlace.xz).r - overBlack.r;
    float alpha = 1.0 - shareKept * (1.0 - darkening.g);
    gl_FragColor = vec4(overBlack / max(alpha, 1e-4), alpha);
  #endif`;

/** Discs that cover the shadow of a sphere: it is moved away from the sun until it is under the ground. */
export function discsUnderShadow(terrain: Terrain, { center, radius }: Sphere, sunDirection: Vector3): Disc[] {
  const strideMeters = Math.max(radius / 2, MIN_STRIDE_METERS);
  const radiusMeters = radius + strideMeters / 2;
  const point = center.clone();
  const discs: Disc[] = [];
  for (let stride = 0; stride < MAX_STRIDES; stride++) {
    const clearanceMeters = point.y - groundAt(terrain, point);
    // The margin is for a slope, which meets the sphere's side before its foot.
    if (clearanceMeters < 1.5 * radiusMeters) discs.push({ x: point.x, z: point.z, radiusMeters });
    if (clearanceMeters < -radiusMeters) break;
    point.addScaledVector(sunDirection, -strideMeters);
  }
  return discs;
}

/** The blocks of a patch that the squares around these discs touch, as indices row by row. */
function blocksUnder(terrain: Terrain, { firstColumn, firstRow, step }: Patch, discs: readonly Disc[]): Set<number> {
  const blockMeters = BLOCK_CELLS * step * terrain.cellMeters;
  const westX = (firstColumn - (terrain.columns - 1) / 2) * terrain.cellMeters;
  const southZ = ((terrain.rows - 1) / 2 - firstRow) * terrain.cellMeters;
  const first = (meters: number): number => Math.max(Math.floor(meters / blockMeters), 0);
  const last = (meters: number): number => Math.min(Math.floor(meters / blockMeters), BLOCKS_A_SIDE - 1);
  const blocks = new Set<number>();
  for (const { x, z, radiusMeters } of discs) {
    for (let row = first(southZ - z - radiusMeters); row <= last(southZ - z + radiusMeters); row++)
      for (let column = first(x - westX - radiusMeters); column <= last(x - westX + radiusMeters); column++)
        blocks.add(row * BLOCKS_A_SIDE + column);
  }
  return blocks;
}

export interface GroundMarks {
  readonly mesh: Mesh;
  cover(terrain: Terrain, patches: readonly Patch[], shadows: readonly Disc[], rings: readonly Disc[]): void;
}

export function createGroundMarks(uniforms: Record<string, IUniform>): GroundMarks {
  const mostBlocks = Math.ceil(PRESETS.low.terrainTriangles / PATCH_TRIANGLES) * BLOCKS_A_SIDE ** 2;
  const blocks = new InstancedInterleavedBuffer(new Float32Array(mostBlocks * FLOATS_PER_BLOCK), FLOATS_PER_BLOCK);
  const plane = new PlaneGeometry(BLOCK_CELLS, BLOCK_CELLS, BLOCK_CELLS, BLOCK_CELLS);
  const geometry = new InstancedBufferGeometry()
    .setIndex(plane.index)
    .setAttribute('position', plane.translate(BLOCK_CELLS / 2, BLOCK_CELLS / 2, 0).getAttribute('position'))
    .setAttribute('patchStart', new InterleavedBufferAttribute(blocks, 3, 0))
    .setAttribute('patchAround', new InterleavedBufferAttribute(blocks, 4, 3))
    .setAttribute('blockCorner', new InterleavedBufferAttribute(blocks, 2, 7));
  const material = createLitGroundMaterial(
    uniforms,
    { depthWrite: false, polygonOffset: true, polygonOffsetFactor: -1, polygonOffsetUnits: -4 },
    {
      declarations: '',
      attributes: `${PATCH_ATTRIBUTES_GLSL} attribute vec2 blockCorner;`,
      place: `${placeInPatchGlsl('vertexHeight', 'blockCorner + position.xy')} vPlace = vec3(placeOf(grid), height).xzy;`,
      functions: BRUSH_RING_GLSL,
      colour: COLOUR,
    },
  );
  // Before the water and all else that is see-through.
  const mesh = Object.assign(new Mesh(geometry, material), {
    frustumCulled: false,
    receiveShadow: true,
    renderOrder: -10,
  });

  return {
    mesh,
    cover(terrain, patches, shadows, rings) {
      const discs = [...shadows, ...rings];
      const around = stepsAround(patches);
      let count = 0;
      for (const [index, patch] of patches.entries()) {
        for (const block of blocksUnder(terrain, patch, discs)) {
          const corner = [(block % BLOCKS_A_SIDE) * BLOCK_CELLS, Math.floor(block / BLOCKS_A_SIDE) * BLOCK_CELLS];
          const start = [patch.firstColumn, patch.firstRow, patch.step];
          blocks.set([...start, ...around[index]!, ...corner], FLOATS_PER_BLOCK * count++);
        }
      }
      geometry.instanceCount = count;
      blocks.needsUpdate = true;
      setFeatures(material, { RING: rings.length > 0 });
    },
  };
}
