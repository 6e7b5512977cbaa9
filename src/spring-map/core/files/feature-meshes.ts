// The mesh and the texture of each kind of prop, as a feature needs them.
import { length } from '../../../common/maths';
import { normalsOf } from '../../../common/scene/surface-frames';
import { countsByMaterial, type PropModel } from '../../../placement/core';
import { ELMOS_PER_METER } from '../elmos';
import { atlasOf, looksIn, MAX_ATLAS_PICTURES, type Atlas, type AtlasCell, type Look } from './atlas';
import { VERTEX_FLOATS, type FeatureMesh } from './s3o';

/** A model with more than this is written as its far copies are drawn, since the engine has no levels of detail. */
export const MAX_FEATURE_TRIANGLES = 50_000;
const PLAIN_LOOK: Look = { colour: [1, 1, 1, 1], cutoff: 0, isDoubleSided: false };

/** Lists that it does not have are absent or empty. Colours are linear, with three or four numbers a vertex. */
export interface Geometry {
  readonly positions: Float32Array;
  readonly normals?: Float32Array | undefined;
  readonly colours?: Float32Array | undefined;
  readonly uvs?: Float32Array | undefined;
}

/** Triangles of one look. With a cell they show its picture, and otherwise each has one colour. */
interface Surface {
  readonly indices: ArrayLike<number>;
  readonly look: Look;
  readonly cell?: AtlasCell;
}

/** In elmos at scale 1. Each triangle has vertices of its own. */
function meshOf(geometry: Geometry, surfaces: readonly Surface[], atlas: Atlas, metersPerUnit = 1): FeatureMesh {
  const { positions, normals, colours, uvs } = geometry;
  const colourWidth = (3 * (colours?.length ?? 0)) / positions.length;
  const vertices: number[] = [];
  for (const { indices, look, cell } of surfaces) {
    for (let start = 0; start < indices.length; start += 3) {
      const corners = [indices[start]!, indices[start + 1]!, indices[start + 2]!];
      const meanOf = (channel: number): number =>
        colourWidth > 0 ? corners.reduce((sum, corner) => sum + colours![colourWidth * corner + channel]!, 0) / 3 : 1;
      const plainUv = atlas.uvOfColour([0, 1, 2].map((channel) => look.colour[channel]! * meanOf(channel)));
      const places = corners.map((corner) => [...positions.subarray(3 * corner, 3 * corner + 3)]);
      const flat = normals?.length ? undefined : normalsOf(Float32Array.from(places.flat()), Uint32Array.of(0, 1, 2));
      for (const facing of look.isDoubleSided ? [1, -1] : [1]) {
        for (const at of facing > 0 ? [0, 1, 2] : [0, 2, 1]) {
          const corner = corners[at]!;
          const [x = 0, y = 1, z = 0] = flat ?? normals!.subarray(3 * corner);
          vertices.push(
            ...places[at]!.map((units) => units * metersPerUnit * ELMOS_PER_METER),
            ...[x, y, z].map((part) => (facing * part) / (length(x, y, z) || 1)),
            ...(cell ? atlas.uvInCell(cell, uvs![2 * corner]!, uvs![2 * corner + 1]!) : plainUv),
          );
        }
      }
    }
  }
  const indices = new Uint32Array(vertices.length / VERTEX_FLOATS).map((_, index) => index);
  return { vertices: Float32Array.from(vertices), indices };
}

/** For what has only colours. `palette` is an atlas without cells. */
export function colouredMeshOf(geometry: Geometry, indices: ArrayLike<number>, palette: Atlas): FeatureMesh {
  return meshOf(geometry, [{ indices, look: PLAIN_LOOK }], palette);
}

function cellOf(look: Look, uvs: Float32Array, indices: Uint32Array): AtlasCell {
  const extreme = (pick: (a: number, b: number) => number, axis: number): number =>
    indices.reduce((found, index) => pick(found, uvs[2 * index + axis]!), uvs[2 * indices[0]! + axis]!);
  return { look, min: [extreme(Math.min, 0), extreme(Math.min, 1)], max: [extreme(Math.max, 0), extreme(Math.max, 1)] };
}

export interface ModelMesh {
  readonly mesh: FeatureMesh;
  /** Undefined if the palette is all that it needs. */
  readonly atlas: Atlas | undefined;
  readonly warnings: readonly string[];
}

export async function modelMeshOf({ name, content, metersPerUnit }: PropModel, palette: Atlas): Promise<ModelMesh> {
  const looks = await looksIn(content.materials);
  const isCoarse = content.indices.length > 3 * MAX_FEATURE_TRIANGLES && content.coarseIndices.length > 0;
  const allIndices = isCoarse ? content.coarseIndices : content.indices;
  const surfaces: Surface[] = [];
  const cells: AtlasCell[] = [];
  let lacksPictures = false;
  let end = 0;
  for (const [material, count] of (isCoarse ? content.coarseCounts : countsByMaterial(content.parts)).entries()) {
    end += count;
    if (count === 0) continue;
    const indices = allIndices.subarray(end - count, end);
    const look = looks[material] ?? PLAIN_LOOK;
    const hasPicture = look.picture !== undefined && content.uvs.length > 0;
    const cell = hasPicture && cells.length < MAX_ATLAS_PICTURES ? cellOf(look, content.uvs, indices) : undefined;
    if (look.lacksPicture || (hasPicture && !cell)) lacksPictures = true;
    if (cell) cells.push(cell);
    surfaces.push({ indices, look, ...(cell && { cell }) });
  }
  const atlas = cells.length > 0 ? atlasOf(cells) : undefined;
  const warnings = [
    isCoarse && `${name} has over ${MAX_FEATURE_TRIANGLES.toLocaleString('en')} triangles, so it is simplified.`,
    lacksPictures && `${name} is plain in parts: a feature takes ${MAX_ATLAS_PICTURES} pictures, as PNG or JPEG.`,
  ].filter((warning) => typeof warning === 'string');
  return { mesh: meshOf(content, surfaces, atlas ?? palette, metersPerUnit), atlas, warnings };
}

/** The engine neither scales nor lifts a feature, so each size and height needs a model of its own. */
export function posedMesh(
  { vertices, indices }: FeatureMesh,
  scales: readonly number[],
  liftElmos: number,
): FeatureMesh {
  const posed = vertices.map((value, at) => {
    const field = at % VERTEX_FLOATS;
    return field < 3 ? value * scales[field]! + (field === 1 ? liftElmos : 0) : value;
  });
  return { vertices: posed, indices };
}
