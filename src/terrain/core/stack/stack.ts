// What lies beneath a terrain's own tiles: the base, the sculpt layers on it, and the paths over them.
import { InputError } from '../../../common/errors';
import type { Point } from '../../../common/maths';
import { memoByIdentity } from '../../../common/memo';
import { TILE_BYTES, type Layer } from '../layer';
import type { Path } from '../paths/path';
import type { Terrain } from '../terrain';

export const MAX_SCULPT_LAYERS = 16;
/** Enough for four layers that each cover the largest terrain. */
export const MAX_SCULPT_MEBIBYTES = 300;
/** A stroke on a layer at 1% is stored a hundred times as high as it shows. */
export const MAX_RISE_METERS = 1e9;
export const MAX_DRAINED_LAKES = 1000;
/** Sculpt layers have the ids from 1 up. */
export const BASE_ID = 0;

/** The tools that can start a layer of their own. */
export const LAYER_TOOLS = ['stamp', 'hydraulic', 'thermal'] as const;
export type LayerTool = (typeof LAYER_TOOLS)[number];

/** For each tile of the grid, the metres that each vertex rises. It is null where none does. */
export type Rises = readonly (Float32Array | null)[];

export interface SculptLayer {
  readonly id: number;
  readonly name: string;
  readonly isHidden: boolean;
  /** The share of its rises that shows, from 0 to 1. */
  readonly strength: number;
  readonly startedBy?: LayerTool;
  readonly rises: Rises;
}

export type Surface = Pick<Terrain, 'heightMeters' | 'waterMeters' | 'paint'>;

export interface Stack {
  readonly baseMeters: Layer;
  /** Lowest first. */
  readonly layers: readonly SculptLayer[];
  /** The layer that tools shape, or BASE_ID. */
  readonly chosenId: number;
  /** What the paths are carved into. Its heights are the sum of the base and the layers. */
  readonly beneath: Surface;
  readonly paths: readonly Path[];
  /** A point on the surface of each lake that has fallen because a layer was hidden or faded. */
  readonly drainedLakes?: readonly Point[];
}

const NO_LAYERS: readonly SculptLayer[] = [];
const NO_PATHS: readonly Path[] = [];

export function surfaceOf({ heightMeters, waterMeters, paint }: Surface): Surface {
  return { heightMeters, waterMeters, paint };
}

/** A terrain without a stack is its own base. */
export function stackOf(terrain: Terrain): Stack {
  return (
    terrain.stack ?? {
      baseMeters: terrain.heightMeters,
      layers: NO_LAYERS,
      chosenId: BASE_ID,
      beneath: surfaceOf(terrain),
      paths: NO_PATHS,
    }
  );
}

export function layersOf({ stack }: Terrain): readonly SculptLayer[] {
  return stack?.layers ?? NO_LAYERS;
}

export function pathsOf({ stack }: Terrain): readonly Path[] {
  return stack?.paths ?? NO_PATHS;
}

/** Undefined while the base is chosen. */
export function chosenLayerOf({ stack }: Terrain): SculptLayer | undefined {
  return stack?.layers.find(({ id }) => id === stack.chosenId);
}

export function shownShareOf({ isHidden, strength }: SculptLayer): number {
  return isHidden ? 0 : strength;
}

/** The same ground as one base. A job that only reads the ground should get this, since its arguments are copied. */
export function withoutStack(terrain: Terrain): Terrain {
  const { stack, ...plain } = terrain;
  return stack ? plain : terrain;
}

/** `surface` must be what `stack` composes to. A stack that holds only a base is left out. */
export function withStack(terrain: Terrain, stack: Stack, surface: Surface): Terrain {
  const stacked = { ...terrain, ...surfaceOf(surface), stack };
  return stack.layers.length > 0 || stack.paths.length > 0 ? stacked : withoutStack(stacked);
}

const withoutPaths = memoByIdentity((terrain: Terrain): Terrain => {
  const stack = stackOf(terrain);
  return withStack(terrain, { ...stack, paths: NO_PATHS }, stack.beneath);
});

/** The ground, water and paint as they are under the paths. It keeps its layers. */
export function beneathPaths(terrain: Terrain): Terrain {
  return pathsOf(terrain).length > 0 ? withoutPaths(terrain) : terrain;
}

/** `subject` begins the sentence, as in "The layers". */
export function checkLayerBytes(subject: string, tileCount: number): void {
  if (tileCount * TILE_BYTES > MAX_SCULPT_MEBIBYTES * 2 ** 20) {
    throw new InputError(
      `${subject} would hold more than ${MAX_SCULPT_MEBIBYTES} MiB, which is the limit. Merge or remove a layer first.`,
    );
  }
}

export function tileCountIn(layers: readonly SculptLayer[]): number {
  let count = 0;
  for (const { rises } of layers) for (const tile of rises) if (tile) count++;
  return count;
}
