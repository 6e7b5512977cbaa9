import { ARRAY_BUFFER, ELEMENT_ARRAY_BUFFER, FLOAT, packGlb, UNSIGNED_BYTE, UNSIGNED_INT } from '../../../common/glb';
import { length } from '../../../common/maths';
import { gradientAt } from '../cover';
import type { GridSize } from '../grid';
import { valueAt } from '../layer';
import { sampleGround } from '../materials/ground-colour';
import { resampled, scalesBetween, sizeAtMost } from '../reshape';
import { layerStatistics } from '../statistics';
import { halfExtentOf, placeOfVertex, type Terrain } from '../terrain';
import type { ExportOptions, TerrainExport } from './format';
import { hasWater, noPlaceWarnings } from './samples';

/** Two million triangles. */
const DEFAULT_VERTICES_PER_SIDE = 1025;

function triangleIndices({ columns, rows }: GridSize): Uint32Array {
  const indices = new Uint32Array(6 * (columns - 1) * (rows - 1));
  for (let row = 0, at = 0; row < rows - 1; row++) {
    for (let vertex = row * columns; vertex < (row + 1) * columns - 1; vertex++, at += 6) {
      indices.set([vertex, vertex + 1, vertex + columns + 1, vertex, vertex + columns + 1, vertex + columns], at);
    }
  }
  return indices;
}

/** One mesh in the level's own axes and metres, which are glTF's too, with normals and the ground's colours. */
export function writeGlb(
  terrain: Terrain,
  name: string,
  { size = sizeAtMost(terrain, DEFAULT_VERTICES_PER_SIDE), onProgress }: ExportOptions = {},
): TerrainExport {
  const heights = resampled(terrain.heightMeters, size);
  const [across, up] = scalesBetween(terrain, size);
  const half = halfExtentOf(terrain);
  const count = size.columns * size.rows;
  const positions = new Float32Array(3 * count);
  const normals = new Float32Array(3 * count);
  const colours = new Uint8Array(4 * count).fill(255);
  const resized = { ...terrain, ...size, heightMeters: heights };
  for (let row = 0, vertex = 0; row < size.rows; row++) {
    for (let column = 0; column < size.columns; column++, vertex++) {
      const [east, north] = gradientAt(resized, column, row);
      const normalLength = length(east / across, north / up, 1);
      positions.set(
        [
          half.x * ((2 * column) / (size.columns - 1) - 1),
          valueAt(heights, column, row),
          half.z * (1 - (2 * row) / (size.rows - 1)),
        ],
        3 * vertex,
      );
      normals.set([-east / across / normalLength, 1 / normalLength, north / up / normalLength], 3 * vertex);
      const place = placeOfVertex(terrain, Math.round(column * across), Math.round(row * up));
      // glTF's vertex colours are linear.
      const { colour } = sampleGround(terrain, place, across * terrain.cellMeters);
      colours.set(
        colour.map((value) => Math.min(Math.round(255 * value), 255)),
        4 * vertex,
      );
    }
    if (row % 64 === 0) onProgress?.(row / size.rows);
  }
  const indices = triangleIndices(size);
  const { min, max } = layerStatistics(heights);
  const views = [
    { data: positions, target: ARRAY_BUFFER },
    { data: normals, target: ARRAY_BUFFER },
    { data: colours, target: ARRAY_BUFFER },
    { data: indices, target: ELEMENT_ARRAY_BUFFER },
  ];
  const json = {
    scene: 0,
    scenes: [{ nodes: [0] }],
    nodes: [{ name: 'Terrain', mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0, NORMAL: 1, COLOR_0: 2 }, indices: 3, material: 0 }] }],
    materials: [{ name: 'Ground', pbrMetallicRoughness: { metallicFactor: 0 } }],
    accessors: [
      {
        bufferView: 0,
        componentType: FLOAT,
        type: 'VEC3',
        count,
        min: [-half.x, min, -half.z].map(Math.fround),
        max: [half.x, max, half.z].map(Math.fround),
      },
      { bufferView: 1, componentType: FLOAT, type: 'VEC3', count },
      { bufferView: 2, componentType: UNSIGNED_BYTE, type: 'VEC4', count, normalized: true },
      { bufferView: 3, componentType: UNSIGNED_INT, type: 'SCALAR', count: indices.length },
    ],
  };
  return {
    bytes: packGlb(json, views),
    warnings: noPlaceWarnings(name, [hasWater(terrain) && 'the water']),
    figures: [
      ['Vertices', `${size.columns} × ${size.rows}`],
      ['Triangles', (indices.length / 3).toLocaleString('en')],
    ],
  };
}
