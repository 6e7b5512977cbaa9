import { partOf } from './mechanic';
import type { Registry } from './registry';
import type { Selection } from './selection';
import type { Level } from './state';

export const MAX_HISTORY_BYTES = 256 * 1024 * 1024;
const MAX_STEPS = 1000;

/** Edits that pass the same gesture in a row are one undo step. */
export type Gesture = symbol;

export interface UndoStep {
  /** What the user did, such as "Move flyer". */
  readonly name: string;
  /** The level to go back or forward to. */
  readonly level: Level;
  /** What was selected in that level. */
  readonly selection: Selection;
  readonly gesture: Gesture | null;
  /** The bytes that this level holds and its neighbour in the history does not. */
  readonly byteCount: number;
  /** The redo steps that this one put an end to, for `cancelGesture`. Only the newest step keeps them. */
  readonly displaced?: readonly UndoStep[];
}

export interface History {
  readonly earlier: readonly UndoStep[];
  readonly later: readonly UndoStep[];
}

export const NO_HISTORY: History = { earlier: [], later: [] };

/** For a mechanic's `bytesOnlyIn`, where its part holds files. */
export function bufferBytesOnlyIn(buffers: Iterable<ArrayBufferView>, others: Iterable<ArrayBufferView>): number {
  const shared = new Set(others);
  return [...new Set(buffers)].reduce((sum, buffer) => sum + (shared.has(buffer) ? 0 : buffer.byteLength), 0);
}

export function levelBytesOnlyIn({ mechanics }: Registry, level: Level, neighbour: Level): number {
  let byteCount = bufferBytesOnlyIn(level.unknownSections.values(), neighbour.unknownSections.values());
  for (const mechanic of mechanics) {
    const part = partOf(level, mechanic);
    const otherPart = partOf(neighbour, mechanic);
    if (part !== otherPart) byteCount += mechanic.bytesOnlyIn?.(part, otherPart) ?? 0;
  }
  return byteCount;
}

/** Drops the oldest steps past the cap. The newest always stays. */
export function trimmed(steps: readonly UndoStep[], maxBytes: number): readonly UndoStep[] {
  let byteCount = 0;
  const lastDropped = steps.findLastIndex((step) => {
    byteCount += step.byteCount;
    return byteCount > maxBytes;
  });
  const firstKept = Math.max(Math.min(lastDropped + 1, steps.length - 1), steps.length - MAX_STEPS);
  return firstKept > 0 ? steps.slice(firstKept) : steps;
}

/** A gesture that goes on keeps the name and the level that it began with. */
export function recordEdit(
  registry: Registry,
  { earlier, later }: History,
  edit: Omit<UndoStep, 'byteCount'>,
  after: Level,
): History {
  const latest = earlier.at(-1);
  const isContinued = latest?.gesture === edit.gesture;
  const begun = isContinued ? latest : { ...edit, displaced: later };
  const step = { ...begun, byteCount: levelBytesOnlyIn(registry, begun.level, after) };
  const finished = latest?.displaced?.length ? earlier.with(-1, { ...latest, displaced: [] }) : earlier;
  const steps = isContinued ? earlier.with(-1, step) : finished.concat(step);
  return { earlier: trimmed(steps, MAX_HISTORY_BYTES), later: [] };
}
