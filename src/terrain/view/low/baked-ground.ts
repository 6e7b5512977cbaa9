// The ground while the picture moves. Each patch has a tile in an atlas, which is a picture of it from above, taken with
// the ground's full material and light. So a pixel costs three taps, whatever that material does.
import { Fog, InstancedBufferAttribute, Light, Mesh, OrthographicCamera, type IUniform, type Material } from 'three';
import { createDisplayTarget } from '../../../render/display-target';
import type { Stage } from '../../../render/stage';
import { placeOfVertex, type Terrain } from '../../core';
import { BRUSH_RING_GLSL } from '../brush-ring';
import { createPatchGeometry, PATCH_ATTRIBUTES_GLSL, placeInPatchGlsl } from '../patch-geometry';
import { rangeInSquare } from '../patch-heights';
import { PATCH_CELLS, quartersOf, type Patch } from '../patches';
import { createLitGroundMaterial } from './sun-shadow';
import type { TilePlan } from './tile-cache';

const TILE_TEXELS = 128;
const TILES_A_SIDE = 16;
export const TILE_COUNT = TILES_A_SIDE ** 2;
/** A patch spans the centres of its tile's outermost texels, and this much more so that they are surely drawn. */
const OVERHANG_TEXELS = 0.25;
/** A texel is about a pixel from this many times its size away. The ground's look softens its borders to suit. */
const EYE_TEXELS = 400;
/** The baking camera sees only this layer. */
const BAKE_LAYER = 31;

const PLACE = /* glsl */ `
  ${placeInPatchGlsl('vertexHeight')}
  vec2 shareOfTile = (grid - patchStart.xy) / min(vec2(${PATCH_CELLS}.0 * patchStart.z), lastVertex - patchStart.xy);
  vec2 tileCorner = vec2(mod(tileSlot, ${TILES_A_SIDE}.0), floor(tileSlot / ${TILES_A_SIDE}.0));
  vAtlas = (tileCorner + (0.5 + ${TILE_TEXELS - 1}.0 * shareOfTile) / ${TILE_TEXELS}.0) / ${TILES_A_SIDE}.0;
  vPlace = vec3(placeOf(grid), height).xzy;
  float eyeMeters = distance(vPlace, cameraPosition);
  vGrain = smoothstep(150.0, 20.0, eyeMeters);

  // As on the full ground, the outer ring of vertices is the side of the table, or a skirt. This one is only a few
  // pixels deep, since hidden pixels cost as much as the rest.
  vec2 unclampedGrid = patchStart.xy + position.xy * patchStart.z;
  bool isOffLevel = any(lessThan(unclampedGrid, vec2(0.0))) || any(greaterThanEqual(unclampedGrid - patchStart.z, lastVertex));
  vWall = float(isOffLevel);
  if (isOffLevel) vPlace.y = floorMeters;
  else if (inPatch != position.xy) vPlace.y -= 0.002 * eyeMeters;`;

// Near the camera a texel is many pixels wide, so flecks of noise stand in for the detail that it lacks.
const COLOUR = /* glsl */ `
  vec3 colour = textureLod(tileAtlas, vAtlas, 0.0).rgb;
  vec4 noise = textureLod(noiseMap, vPlace.xz / 9.0, 0.0);
  colour *= (1.0 + vGrain * (0.06 * (noise.a - 0.5) + 0.05 * saturate(30.0 * noise.b - 15.0) - 0.025)) * (1.0 - darkening);
  if (vWall > 1e-4) colour = vec3(0.36, 0.27, 0.2) * skyTint;
  #ifdef RING
    colour = withBrushRing(colour, vPlace.xz);
  #endif
  #ifdef OVERLAYS
    colour = withOverlays(colour, vPlace, saturate(2.5 * (vShadowLoss.g - darkening.g)), true);
  #endif
  gl_FragColor = vec4(colour, 1.0);`;

export interface BakedGround {
  readonly mesh: Mesh<Mesh['geometry'], Material>;
  show(terrain: Terrain, patches: readonly Patch[], plan: TilePlan): void;
}

export function createBakedGround(
  { renderer, scene }: Stage,
  fullMaterial: Material,
  uniforms: Record<string, IUniform>,
  overlaysGlsl: string,
): BakedGround {
  const atlas = createDisplayTarget(TILE_TEXELS * TILES_A_SIDE);
  atlas.scissorTest = true;
  const drawn = createPatchGeometry();
  const slots = new InstancedBufferAttribute(new Float32Array(TILE_COUNT), 1);
  const material = createLitGroundMaterial(
    { ...uniforms, tileAtlas: { value: atlas.texture } },
    { transparent: false },
    {
      declarations: /* glsl */ `
        uniform sampler2D tileAtlas;
        uniform float floorMeters;
        uniform vec3 skyTint;
        varying vec2 vAtlas;
        varying float vGrain, vWall;`,
      attributes: `${PATCH_ATTRIBUTES_GLSL} attribute float tileSlot;`,
      place: PLACE,
      functions: BRUSH_RING_GLSL + overlaysGlsl,
      colour: COLOUR,
    },
  );
  const mesh = new Mesh(drawn.geometry.setAttribute('tileSlot', slots), material);
  Object.assign(mesh, { frustumCulled: false, receiveShadow: true, renderOrder: 5 });

  const sitting = createPatchGeometry();
  const model = Object.assign(new Mesh(sitting.geometry, fullMaterial), { frustumCulled: false });
  const camera = new OrthographicCamera();
  model.layers.set(BAKE_LAYER);
  camera.layers.set(BAKE_LAYER);
  camera.rotation.x = -Math.PI / 2;
  /** With Oni's fog, this is none at all. Unlike no fog, it needs no other program. */
  const clearFog = new Fog(0, 0, 0);

  function aimAt(terrain: Terrain, { firstColumn, firstRow, step }: Patch): void {
    const columns = Math.min(step * PATCH_CELLS, terrain.columns - 1 - firstColumn);
    const rows = Math.min(step * PATCH_CELLS, terrain.rows - 1 - firstRow);
    const { min, max } = rangeInSquare(terrain.heightMeters, firstColumn, firstRow, step * PATCH_CELLS);
    const eyeMeters = (EYE_TEXELS * step * PATCH_CELLS * terrain.cellMeters) / TILE_TEXELS;
    const centre = placeOfVertex(terrain, firstColumn + columns / 2, firstRow + rows / 2);
    const halfMetersPerCell = (0.5 * terrain.cellMeters * TILE_TEXELS) / (TILE_TEXELS - 1 + 2 * OVERHANG_TEXELS);
    camera.position.set(centre.x, max + eyeMeters, centre.z);
    camera.right = columns * halfMetersPerCell;
    camera.left = -camera.right;
    camera.top = rows * halfMetersPerCell;
    camera.bottom = -camera.top;
    camera.near = eyeMeters / 2;
    camera.far = max - min + 2 * eyeMeters;
    camera.updateProjectionMatrix();
  }

  function bake(terrain: Terrain, patch: Patch, slot: number): void {
    // A finer mesh than the one drawn gives finer shores and facets.
    sitting.show(patch.step > 1 ? quartersOf(terrain, patch) : [patch]);
    aimAt(terrain, patch);
    atlas.viewport.set(slot % TILES_A_SIDE, Math.floor(slot / TILES_A_SIDE), 1, 1).multiplyScalar(TILE_TEXELS);
    atlas.scissor.copy(atlas.viewport);
    renderer.setRenderTarget(atlas);
    renderer.render(scene, camera);
  }

  function bakeAll(terrain: Terrain, patches: readonly Patch[], plan: TilePlan): void {
    const { fog } = scene;
    const { autoUpdate } = renderer.shadowMap;
    for (const child of scene.children) if (child instanceof Light) child.layers.enable(BAKE_LAYER);
    scene.add(model);
    scene.fog = fog && clearFog;
    renderer.shadowMap.autoUpdate = false;
    for (const index of plan.toBake) bake(terrain, patches[index]!, plan.slots[index]!);
    renderer.shadowMap.autoUpdate = autoUpdate;
    renderer.setRenderTarget(null);
    scene.fog = fog;
    scene.remove(model);
  }

  return {
    mesh,
    show(terrain, patches, plan) {
      if (plan.toBake.length > 0) bakeAll(terrain, patches, plan);
      drawn.show(patches);
      slots.set(plan.slots).needsUpdate = true;
    },
  };
}
