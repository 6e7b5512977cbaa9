import { InstancedBufferAttribute, InstancedBufferGeometry, PlaneGeometry } from 'three';
import { PRESETS } from '../../render/quality';
import type { GroundPatches } from '../page-extensions';
import { PATCH_CELLS, PATCH_TRIANGLES, stepsAround, type Patch } from './patches';

export const PATCH_ATTRIBUTES_GLSL = /* glsl */ `
  // The first column and row, and the step.
  attribute vec3 patchStart;
  // The steps of the patches to the west, east, south and north, where those are coarser.
  attribute vec4 patchAround;`;

/**
 * Sets `grid` and `height` for a vertex of a patch. One on the edge of a coarser patch is put on that patch's own
 * edge, so no crack opens between them. The outer ring of vertices repeats the edge, for a skirt.
 */
export function placeInPatchGlsl(heightOf: string, vertex = 'position.xy'): string {
  return /* glsl */ `
    vec2 inPatch = clamp(${vertex}, 0.0, ${PATCH_CELLS}.0);
    vec2 grid = min(patchStart.xy + inPatch * patchStart.z, lastVertex);
    vec2 sides = vec2(
      inPatch.y == 0.0 ? patchAround.z : inPatch.y == ${PATCH_CELLS}.0 ? patchAround.w : 1.0,
      inPatch.x == 0.0 ? patchAround.x : inPatch.x == ${PATCH_CELLS}.0 ? patchAround.y : 1.0);
    vec2 edgeStart = floor(grid / sides) * sides, edgeEnd = min(ceil(grid / sides) * sides, lastVertex);
    float height = ${heightOf}(edgeStart);
    if (edgeStart != grid) height = mix(height, ${heightOf}(edgeEnd), distance(grid, edgeStart) / distance(edgeEnd, edgeStart));`;
}

export interface PatchGeometry extends GroundPatches {
  readonly geometry: InstancedBufferGeometry;
  show(patches: readonly Patch[]): void;
}

/** One small grid, drawn once for each patch and lifted in the vertex shader. */
export function createPatchGeometry(): PatchGeometry {
  const side = PATCH_CELLS + 2;
  const plane = new PlaneGeometry(side, side, side, side).translate(PATCH_CELLS / 2, PATCH_CELLS / 2, 0);
  const most = Math.ceil(PRESETS.high.terrainTriangles / PATCH_TRIANGLES);
  const starts = new InstancedBufferAttribute(new Float32Array(3 * most), 3);
  const around = new InstancedBufferAttribute(new Float32Array(4 * most), 4);
  const geometry = new InstancedBufferGeometry()
    .setIndex(plane.index)
    .setAttribute('patchStart', starts)
    .setAttribute('patchAround', around);
  geometry
    .setAttribute('position', plane.getAttribute('position'))
    .setAttribute('normal', plane.getAttribute('normal'));
  geometry.getAttribute('position').array.forEach((value, index, array) => (array[index] = Math.round(value)));
  return {
    geometry,
    attributesGlsl: PATCH_ATTRIBUTES_GLSL,
    placeVertexGlsl: placeInPatchGlsl,
    show(patches) {
      patches.forEach(({ firstColumn, firstRow, step }, index) => starts.setXYZ(index, firstColumn, firstRow, step));
      around.set(stepsAround(patches).flat());
      starts.needsUpdate = true;
      around.needsUpdate = true;
      geometry.instanceCount = patches.length;
    },
  };
}
