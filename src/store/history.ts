import { changedTiles, type Layer } from '../terrain/core';
import type { Level } from './level';

const MAX_HISTORY_BYTES = 256 * 1024 * 1024;
const MAX_STEPS = 1000;

/** Edits that pass the same gesture in a row are one undo step. */
export type Gesture = symbol;

export interface Step {
  readonly level: Level;
  readonly gesture: Gesture | null;
  /** The bytes of the tiles that this level has and its neighbour in history lacks. */
  readonly byteCount: number;
}

export interface History {
  readonly earlier: readonly Step[];
  readonly later: readonly Step[];
}

export const NO_HISTORY: History = { earlier: [], later: [] };

function bytesOnlyIn(layer: Layer, other: Layer): number {
  const tiles = new Set(changedTiles(other, layer).map((index) => layer.tiles[index]!));
  return [...tiles].reduce((sum, tile) => sum + tile.byteLength, 0);
}

export function stepOf(level: Level, neighbour: Level, gesture: Gesture | null): Step {
  const [own, other] = [level.terrain, neighbour.terrain];
  const byteCount = bytesOnlyIn(own.heightMeters, other.heightMeters) + bytesOnlyIn(own.waterMeters, other.waterMeters);
  return { level, gesture, byteCount };
}

/** Drops the oldest steps past the cap. The newest always stays. */
export function trimmed(steps: readonly Step[], maxBytes: number): readonly Step[] {
  let byteCount = 0;
  const lastDropped = steps.findLastIndex((step) => (byteCount += step.byteCount) > maxBytes);
  return steps.slice(Math.min(lastDropped + 1, steps.length - 1)).slice(-MAX_STEPS);
}

export function recordEdit({ earlier }: History, before: Level, after: Level, gesture: Gesture): History {
  const continued = earlier.at(-1)?.gesture === gesture ? earlier.at(-1) : undefined;
  const steps = [...(continued ? earlier.slice(0, -1) : earlier), stepOf(continued?.level ?? before, after, gesture)];
  return { earlier: trimmed(steps, MAX_HISTORY_BYTES), later: [] };
}
