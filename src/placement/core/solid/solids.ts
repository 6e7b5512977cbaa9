// Which props are solid by their triangles, and which of those are near a place.
import { pointAlong, type Place, type Point } from '../../../common/maths';
import { memoByIdentity } from '../../../common/memo';
import type { Terrain } from '../../../terrain/core';
import type { Placement, Prop } from '../placement';
import { pointInWorld, poseOf, type PropPose } from '../pose';
import { isStockKind, radiusOf, shapeOf, type PropShape } from '../shapes';
import { standingProps } from '../standing';

/** The farthest from a place that `solidsNear` can look. */
export const MAX_NEAR_METERS = 5;
/** Boxes are this much too large, so that rounding cannot lose a face that lies on one of their sides. */
export const ROUNDING_METERS = 0.001;
const CELL_METERS = 8;
const CELLS_PER_BLOCK = 16;
/** More squares than lie along any level, so that a column and a row make one key. */
const KEY_STRIDE = 2 ** 24;

/** A prop as it stands in the world. */
export interface Solid {
  readonly prop: Prop;
  readonly shape: PropShape;
  readonly pose: PropPose;
  /** The corners of a box around it, on the world's axes. */
  readonly min: Point;
  readonly max: Point;
}

interface Candidate {
  readonly prop: Prop;
  readonly shape: PropShape;
  /** How far from its place it can reach, however it is turned or tilted. */
  readonly reachMeters: number;
}

/**
 * A grid of two levels, whose squares are filled in when they are first asked for. An edit makes a new one, so it
 * must cost next to nothing until a ride goes somewhere.
 */
export interface Solids {
  readonly terrain: Terrain;
  readonly candidates: readonly Candidate[];
  readonly blocks: Map<number, readonly Candidate[]>;
  readonly cells: Map<number, readonly Solid[]>;
  readonly posed: Map<Prop, Solid>;
}

function candidatesAmong(placement: Pick<Placement, 'models'>, props: readonly Prop[]): Candidate[] {
  // Trees and rocks are met as cylinders, so that a horse passes under their branches.
  const solid = props.filter(({ kind, isHidden, isPassable }) => !isStockKind(kind) && !isHidden && !isPassable);
  const shapes = new Map([...new Set(solid.map(({ kind }) => kind))].map((kind) => [kind, shapeOf(placement, kind)]));
  return solid.map((prop) => {
    const shape = shapes.get(prop.kind)!;
    return { prop, shape, reachMeters: prop.scale * radiusOf(shape) };
  });
}

/** Sculpting keeps the props and the models, and so this list. */
const candidatesOf = memoByIdentity((props: readonly Prop[]) =>
  memoByIdentity((models: Placement['models']) => candidatesAmong({ models }, props)),
);

const solidsByPlacement = memoByIdentity((placement: Placement) =>
  memoByIdentity((terrain: Terrain): Solids | undefined => {
    const candidates = candidatesOf(standingProps({ terrain, placement }))(placement.models);
    return candidates.length === 0
      ? undefined
      : { terrain, candidates, blocks: new Map(), cells: new Map(), posed: new Map() };
  }),
);

/** Undefined on a level that has none. It is the same object for as long as the ground and the props are. */
export function solidsOf({ terrain, placement }: { terrain: Terrain; placement: Placement }): Solids | undefined {
  return solidsByPlacement(placement)(terrain);
}

function solidOf(solids: Solids, { prop, shape }: Candidate): Solid {
  const known = solids.posed.get(prop);
  if (known) return known;
  const pose = poseOf(solids.terrain, prop);
  const { xAxis, yAxis, zAxis, scale } = pose;
  const { min, max } = shape;
  const middle = pointInWorld(pose, (min.x + max.x) / 2, (min.y + max.y) / 2, (min.z + max.z) / 2);
  const sizeAlong = (ofX: number, ofY: number, ofZ: number): number =>
    scale * (Math.abs(ofX) * (max.x - min.x) + Math.abs(ofY) * (max.y - min.y) + Math.abs(ofZ) * (max.z - min.z)) +
    ROUNDING_METERS;
  const size = {
    x: sizeAlong(xAxis.x, yAxis.x, zAxis.x),
    y: sizeAlong(xAxis.y, yAxis.y, zAxis.y),
    z: sizeAlong(xAxis.z, yAxis.z, zAxis.z),
  };
  const solid = { prop, shape, pose, min: pointAlong(middle, size, -0.5), max: pointAlong(middle, size, 0.5) };
  solids.posed.set(prop, solid);
  return solid;
}

/** Those that may come near a square of the grid. */
function reaching(candidates: readonly Candidate[], column: number, row: number, sideMeters: number): Candidate[] {
  const x = (column + 0.5) * sideMeters;
  const z = (row + 0.5) * sideMeters;
  const marginMeters = sideMeters / 2 + MAX_NEAR_METERS;
  return candidates.filter(
    ({ prop, reachMeters }) => Math.max(Math.abs(prop.x - x), Math.abs(prop.z - z)) <= marginMeters + reachMeters,
  );
}

function blockAt({ candidates, blocks }: Solids, column: number, row: number): readonly Candidate[] {
  const key = column * KEY_STRIDE + row;
  if (!blocks.has(key)) blocks.set(key, reaching(candidates, column, row, CELLS_PER_BLOCK * CELL_METERS));
  return blocks.get(key)!;
}

function cellAt(solids: Solids, column: number, row: number): readonly Solid[] {
  const key = column * KEY_STRIDE + row;
  const known = solids.cells.get(key);
  if (known) return known;
  const block = blockAt(solids, Math.floor(column / CELLS_PER_BLOCK), Math.floor(row / CELLS_PER_BLOCK));
  const cell = reaching(block, column, row, CELL_METERS).map((candidate) => solidOf(solids, candidate));
  solids.cells.set(key, cell);
  return cell;
}

/** Whether a place is within a distance of a solid's box, as seen from above. */
export function isNearSolid({ min, max }: Solid, { x, z }: Place, meters: number): boolean {
  return x >= min.x - meters && x <= max.x + meters && z >= min.z - meters && z <= max.z + meters;
}

/** In the order of the level's props, without those that are `excepted`. */
export function solidsNear(solids: Solids, place: Place, meters: number, excepted: readonly Prop[] = []): Solid[] {
  const cell = cellAt(solids, Math.floor(place.x / CELL_METERS), Math.floor(place.z / CELL_METERS));
  return cell.filter((solid) => isNearSolid(solid, place, meters) && !excepted.includes(solid.prop));
}

/** The name that the user gave it, or else its kind's. */
export function nameOfSolid({ prop, shape }: Solid): string {
  return prop.name ?? shape.name;
}
