import { changedTiles, TILE_VALUES, type Layer, type Terrain, type Tile } from '../terrain/core';
import type { Level } from './level';

export const MAX_HISTORY_BYTES = 256 * 1024 * 1024;
const MAX_STEPS = 1000;

/** Edits that pass the same gesture in a row are one undo step. */
export type Gesture = symbol;

export interface Step {
  readonly level: Level;
  readonly gesture: Gesture | null;
  /** The bytes of the tiles, opened files and trees that this level has and its neighbour in history lacks. */
  readonly byteCount: number;
}

export interface History {
  readonly earlier: readonly Step[];
  readonly later: readonly Step[];
}

export const NO_HISTORY: History = { earlier: [], later: [] };

const REFERENCE_BYTES = 8;
const PROP_BYTES = 96;

function bytesOnlyIn(layer: Layer<Tile>, other: Layer<Tile> | undefined): number {
  if (layer === other) return 0;
  return new Set(changedTiles(other, layer).map((index) => layer.tiles[index])).size * TILE_VALUES * 4;
}

function originBytesOf({ origin }: Terrain): number {
  return (
    (origin && 'bytes' in origin ? origin.bytes.length : 0) +
    (origin?.kind === 'w3e' ? (origin.archive?.length ?? 0) : 0)
  );
}

function filesOf({ cob, atmosphere: { scripts, scenery } }: Level): Set<Uint8Array> {
  const ofUnits = cob.units.flatMap(({ type }) => [type.model ?? type.script, type.script, ...type.extras]);
  return new Set([...ofUnits, ...scripts, ...(scenery?.files ?? [])].map(({ bytes }) => bytes));
}

function fileBytesOnlyIn(level: Level, neighbour: Level): number {
  if (level.cob === neighbour.cob && level.atmosphere === neighbour.atmosphere) return 0;
  const shared = filesOf(neighbour);
  return [...filesOf(level)].reduce((sum, bytes) => sum + (shared.has(bytes) ? 0 : bytes.length), 0);
}

export function stepOf(level: Level, neighbour: Level, gesture: Gesture | null): Step {
  const own = level.terrain;
  const other = neighbour.terrain;
  const { props } = level.placement;
  const lostProps = Math.max(props.length - neighbour.placement.props.length, 0);
  const byteCount =
    bytesOnlyIn(own.heightMeters, other.heightMeters) +
    bytesOnlyIn(own.waterMeters, other.waterMeters) +
    bytesOnlyIn(own.paint, other.paint) +
    (own.colour ? bytesOnlyIn(own.colour, other.colour) : 0) +
    fileBytesOnlyIn(level, neighbour) +
    (own.origin === other.origin ? 0 : originBytesOf(own)) +
    (props === neighbour.placement.props ? 0 : REFERENCE_BYTES * props.length + PROP_BYTES * lostProps);
  return { level, gesture, byteCount };
}

/** Drops the oldest steps past the cap. The newest always stays. */
export function trimmed(steps: readonly Step[], maxBytes: number): readonly Step[] {
  let byteCount = 0;
  const lastDropped = steps.findLastIndex((step) => (byteCount += step.byteCount) > maxBytes);
  const firstKept = Math.max(Math.min(lastDropped + 1, steps.length - 1), steps.length - MAX_STEPS);
  return firstKept > 0 ? steps.slice(firstKept) : steps;
}

export function recordEdit({ earlier }: History, before: Level, after: Level, gesture: Gesture): History {
  const continued = earlier.at(-1)?.gesture === gesture ? earlier.at(-1) : undefined;
  const step = stepOf(continued?.level ?? before, after, gesture);
  const steps = continued ? earlier.with(-1, step) : earlier.concat(step);
  return { earlier: trimmed(steps, MAX_HISTORY_BYTES), later: [] };
}
