// The grids that each engine takes.
import { halfExtentOf, type Lattice } from '../terrain';
import type { GridSize } from '../grid';
import { coveredBy, spacingWithin, type Fit } from './fit';

const UNITY_SIDES = [33, 65, 129, 257, 513, 1025, 2049, 4097];

const unitySideFor = (samples: number): number => UNITY_SIDES.find((side) => side >= samples) ?? UNITY_SIDES.at(-1)!;

/**
 * A square level fills the terrain if that only divides its cells, or if it is a picture of 2ⁿ pixels, whose single row
 * of padding would show as a lip.
 */
function unitySpacingOf(level: Lattice): number {
  const { columns, rows, cellMeters } = level;
  const cells = unitySideFor(columns) - 1;
  const fills = columns === rows && (cells === columns || cells % (columns - 1) === 0);
  return fills ? cellMeters * ((columns - 1) / cells) : spacingWithin(level, UNITY_SIDES.at(-1)! - 1);
}

/** Unity's terrains are square, with 2ⁿ + 1 samples a side. */
export function unityFit(level: Lattice): Fit {
  const spacingMeters = unitySpacingOf(level);
  const covered = coveredBy(level, spacingMeters);
  const side = unitySideFor(Math.max(covered.columns, covered.rows));
  return { columns: side, rows: side, firstRow: 'south', spacingMeters, covered };
}

function paddedToBlocks({ columns, rows }: GridSize, blockCells: number): GridSize {
  const padded = (samples: number): number => blockCells * Math.ceil((samples - 1) / blockCells) + 1;
  return { columns: padded(columns), rows: padded(rows) };
}

/** Epic advises no more than 1024 components. */
const MAX_COMPONENTS_A_SIDE = 32;
const UNREAL_COMPONENTS = [
  { sectionQuads: 63, sectionsASide: 1, quads: 63 },
  { sectionQuads: 63, sectionsASide: 2, quads: 126 },
  { sectionQuads: 127, sectionsASide: 2, quads: 254 },
] as const;

/** The smallest component that will do, since it needs the least padding. */
export function unrealComponentFor({ columns, rows }: GridSize): (typeof UNREAL_COMPONENTS)[number] {
  return UNREAL_COMPONENTS.find(({ quads }) => quads * MAX_COMPONENTS_A_SIDE >= Math.max(columns, rows) - 1)!;
}

/** A landscape is a whole number of components each way. */
export function unrealFit(level: Lattice): Fit {
  const spacingMeters = spacingWithin(level, UNREAL_COMPONENTS[2].quads * MAX_COMPONENTS_A_SIDE);
  const covered = coveredBy(level, spacingMeters);
  return { ...paddedToBlocks(covered, unrealComponentFor(covered).quads), firstRow: 'north', spacingMeters, covered };
}

const MAX_SPRING_SQUARES = 4096;

/** A square is a metre unless the map would be too large, and each side is a multiple of 128 squares. */
export function springFit(level: Lattice): Fit {
  const half = halfExtentOf(level);
  const spacingMeters = Math.max((2 * Math.max(half.x, half.z)) / MAX_SPRING_SQUARES, 1);
  const covered = coveredBy(level, spacingMeters);
  return { ...paddedToBlocks(covered, 128), firstRow: 'north', spacingMeters, covered };
}

export function godotFit({ columns, rows, cellMeters }: Lattice): Fit {
  return { columns, rows, firstRow: 'north', spacingMeters: cellMeters, covered: { columns, rows } };
}

export interface Terrain3dLayout {
  /** It is 1, unless the level's cell is not a vertex spacing that Terrain3D allows. */
  readonly unitsPerMeter: number;
  readonly regionSize: number;
  /** The north-west corner's X and Z, in vertices. */
  readonly importPosition: readonly [number, number];
  /** The X and Z of the level's centre, in Godot's units. */
  readonly centre: readonly [number, number];
}

const VERTEX_SPACING_RANGE = { min: 0.25, max: 100 };
const USUAL_REGION_SIZE = 256;
const REGIONS_FROM_ORIGIN = 16;

/** Terrain3D 1.0 moves an import to a region's corner, so the level is centred only where its own corner is one. */
export function terrain3dLayoutOf({ columns, rows, cellMeters }: Lattice): Terrain3dLayout {
  let exponent = 0;
  while (cellMeters * 10 ** exponent < VERTEX_SPACING_RANGE.min) exponent++;
  while (cellMeters * 10 ** exponent > VERTEX_SPACING_RANGE.max) exponent--;
  const unitsPerMeter = Number(`1e${exponent}`);
  const across = (columns - 1) / 2;
  const down = (rows - 1) / 2;
  const centres = (size: number): boolean =>
    across % size === 0 && down % size === 0 && Math.max(across, down) < REGIONS_FROM_ORIGIN * size;
  const regionSize = [USUAL_REGION_SIZE, 128, 64].find(centres) ?? USUAL_REGION_SIZE;
  const cornerOf = (cells: number): number => 0 - regionSize * Math.round(cells / regionSize);
  const centreOf = (cells: number): number => (cornerOf(cells) + cells) * cellMeters * unitsPerMeter;
  return {
    unitsPerMeter,
    regionSize,
    importPosition: [cornerOf(across), cornerOf(down)],
    centre: [centreOf(across), centreOf(down)],
  };
}
