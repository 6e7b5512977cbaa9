// Brings back the ground from the mesh that `writeGlb` wrote, whose vertices are the grid, south row first.
import { byteReader, viewOf, type ByteReader, type NamedBytes } from '../../../common/bytes';
import { unpackGlb } from '../../../common/glb';
import { checkShape, integerIn, parseJson, v } from '../../../common/schema';
import { checkGridSize, MAX_HEIGHT_METERS } from '../terrain';
import type { TerrainImport } from './format';
import { importHeightmap } from './heightmap';

const VERTEX_BYTES = 12;
/** Enough to tell any two 32-bit floats apart. */
const FLOAT_DIGITS = 9;

const byteCount = integerIn({ min: 0, max: 2 ** 31 });
const gltfSchema = v.object({
  bufferViews: v.looseTuple([v.object({ byteOffset: byteCount, byteLength: byteCount })]),
});

/** The cell size with the fewest digits that puts the edge where the mesh has it. */
function cellMetersOf(halfMeters: number, vertices: number): number {
  const meters = (2 * halfMeters) / (vertices - 1);
  const rounded = Array.from({ length: FLOAT_DIGITS }, (_, index) => Number(meters.toPrecision(index + 1)));
  return rounded.find((cell) => Math.fround((cell * (vertices - 1)) / 2) === halfMeters) ?? meters;
}

export function readGroundMesh(file: NamedBytes): TerrainImport {
  const { name } = file;
  const chunks = unpackGlb(file);
  const binary: ByteReader = byteReader({ name, bytes: chunks.binary ?? new Uint8Array() });
  const [view] = checkShape(name, gltfSchema, parseJson({ name, bytes: chunks.json })).bufferViews;
  const positions = viewOf(binary.slice('the positions', view.byteOffset, view.byteLength));
  const count = Math.floor(view.byteLength / VERTEX_BYTES);
  const coordinate = (vertex: number, axis: number): number =>
    positions.getFloat32(VERTEX_BYTES * vertex + 4 * axis, true);

  let columns = 1;
  while (columns < count && coordinate(columns, 2) === coordinate(0, 2)) columns++;
  const rows = count / columns;
  if (!Number.isInteger(rows) || Math.min(columns, rows) < 2) binary.fail('its vertices make no grid');
  checkGridSize(name, { columns, rows });
  const values = Float32Array.from({ length: count }, (_, vertex) => coordinate(vertex, 1));
  if (!values.every((meters) => Math.abs(meters) <= MAX_HEIGHT_METERS)) binary.fail('one of its heights is no height');

  const eastMeters = cellMetersOf(-coordinate(0, 0), columns);
  const northMeters = cellMetersOf(coordinate(0, 2), rows);
  // Only a mesh with less detail than its level has cells that are not square.
  const isSquare = Math.abs(eastMeters / northMeters - 1) < 1e-6;
  const cell = { eastMeters, northMeters: isSquare ? eastMeters : northMeters };
  const warnings = [`${name} is an exported mesh, so only its heights came back.`];
  return importHeightmap(name, { columns, rows, values, cell, stated: { firstRow: 'south' }, warnings }, {});
}
