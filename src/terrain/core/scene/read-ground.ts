// Brings back the ground of a scene that Sandtable wrote, by reading its triangles at each of the level's vertices.
import { byteReader, viewOf, type ByteReader, type NamedBytes } from '../../../common/bytes';
import { FLOAT, unpackGlb, UNSIGNED_INT, UNSIGNED_SHORT } from '../../../common/glb';
import { checkShape, integerIn, parseJson, v } from '../../../common/schema';
import type { TerrainImport } from '../formats/format';
import { buildLayer, type OnProgress } from '../layer';
import { checkGridSize, columnAt, createTerrain, DRY_METERS, MAX_HEIGHT_METERS, rowAt } from '../terrain';
import type { Lattice } from '../terrain';
import { eachPointIn } from './raster';
import { GROUND_NODE_NAME, groundExtrasSchema } from './scene-file';

/** The boxes around a true mesh's triangles cover the level a few times. Far more would take for ever to read. */
const MAX_COVERINGS = 300;

const index = integerIn({ min: 0, max: 2 ** 31 });
const anyList = v.array(v.unknown());
const gltfSchema = v.object({ nodes: anyList, meshes: anyList, accessors: anyList, bufferViews: anyList });
const groundSchema = v.object({
  name: v.literal(GROUND_NODE_NAME),
  children: v.array(index),
  extras: groundExtrasSchema,
});
const chunkSchema = v.object({ mesh: index });
const meshSchema = v.object({
  primitives: v.tuple([v.object({ attributes: v.object({ POSITION: index }), indices: index })]),
});
const accessorSchema = v.object({
  bufferView: index,
  componentType: v.picklist([FLOAT, UNSIGNED_SHORT, UNSIGNED_INT]),
});
const viewSchema = v.object({ byteOffset: index, byteLength: index });

type Gltf = v.InferOutput<typeof gltfSchema>;

function numbersOf(name: string, gltf: Gltf, binary: ByteReader, accessor: number): Float64Array {
  const field = `accessors[${accessor}]`;
  const { bufferView, componentType } = checkShape(`${name}, ${field}`, accessorSchema, gltf.accessors[accessor]);
  const { byteOffset, byteLength } = checkShape(`${name}, ${field}`, viewSchema, gltf.bufferViews[bufferView]);
  const view = viewOf(binary.slice(field, byteOffset, byteLength));
  if (componentType === UNSIGNED_SHORT)
    return new Float64Array(byteLength >> 1).map((_, at) => view.getUint16(2 * at, true));
  const read = componentType === FLOAT ? 'getFloat32' : 'getUint32';
  return new Float64Array(byteLength >> 2).map((_, at) => view[read](4 * at, true));
}

/** Returns how many vertices were looked at, or Infinity if that is more than `most` or a triangle is off the level. */
function drawTriangles(
  lattice: Lattice,
  heights: Float32Array,
  positions: Float64Array,
  indices: Float64Array,
  most: number,
): number {
  const { columns, rows } = lattice;
  let count = 0;
  for (let first = 0; first < indices.length; first += 3) {
    const along = (axis: number): number[] =>
      [0, 1, 2].map((corner) => positions[3 * indices[first + corner]! + axis] ?? NaN);
    const xs = along(0).map((x) => Math.round(columnAt(lattice, x)));
    const ys = along(2).map((z) => Math.round(rowAt(lattice, z)));
    const [a = 0, b = 0, c = 0] = along(1);
    const isOnLevel = xs.every((x) => x >= 0 && x < columns) && ys.every((y) => y >= 0 && y < rows);
    count += (Math.max(...xs) - Math.min(...xs) + 1) * (Math.max(...ys) - Math.min(...ys) + 1);
    if (!isOnLevel || count > most) return Infinity;
    eachPointIn([xs[0]!, ys[0]!, xs[1]!, ys[1]!, xs[2]!, ys[2]!], (column, row, second, third) => {
      heights[row * columns + column] = a + second * (b - a) + third * (c - a);
    });
  }
  return count;
}

export function readSceneGround(file: NamedBytes, onProgress?: OnProgress): TerrainImport {
  const { name } = file;
  const chunks = unpackGlb(file);
  const binary: ByteReader = byteReader({ name, bytes: chunks.binary ?? new Uint8Array() });
  const gltf = checkShape(name, gltfSchema, parseJson({ name, bytes: chunks.json }));
  const { children, extras } = checkShape(`${name}, nodes[0]`, groundSchema, gltf.nodes[0]);
  checkGridSize(name, extras);
  const {
    columns,
    rows,
    cellMeters,
    errorMeters,
    seaMeters = DRY_METERS,
    climate,
    valleyMeters,
    summitMeters,
  } = extras;
  if (summitMeters <= valleyMeters) binary.fail("its ground's summitMeters is not above its valleyMeters");

  const heights = new Float32Array(columns * rows).fill(NaN);
  let allowed = MAX_COVERINGS * heights.length;
  for (const [done, child] of children.entries()) {
    const { mesh } = checkShape(`${name}, nodes[${child}]`, chunkSchema, gltf.nodes[child]);
    const [primitive] = checkShape(`${name}, meshes[${mesh}]`, meshSchema, gltf.meshes[mesh]).primitives;
    const positions = numbersOf(name, gltf, binary, primitive.attributes.POSITION);
    const indices = numbersOf(name, gltf, binary, primitive.indices);
    allowed -= positions.length + drawTriangles(extras, heights, positions, indices, allowed);
    if (allowed < 0) binary.fail(`meshes[${mesh}] does not fit the level's grid`);
    onProgress?.(done / children.length);
  }
  if (!heights.every((meters) => Math.abs(meters) <= MAX_HEIGHT_METERS)) binary.fail('its ground has holes');

  const layer = buildLayer({ columns, rows }, (column, row) => heights[row * columns + column]!);
  return {
    terrain: { ...createTerrain(layer, cellMeters, { seaMeters }), shading: { climate, valleyMeters, summitMeters } },
    warnings: [
      `${name} is an exported scene, so only its ground came back, within ${errorMeters} m. Its paint, lakes, paths and props are in the .sandtable that it was made from.`,
    ],
  };
}
