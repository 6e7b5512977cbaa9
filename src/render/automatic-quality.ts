// Chooses the quality from how long frames take. It reads no clock and touches no GPU.
import type { QualityStep } from '../store';

/** From the dearest to the cheapest. Each costs roughly two thirds of the one before. */
const STEPS: readonly QualityStep[] = [
  { quality: 'high', maxPixelRatio: 2 },
  { quality: 'high', maxPixelRatio: 1.5 },
  { quality: 'medium', maxPixelRatio: 1.5 },
  { quality: 'medium', maxPixelRatio: 1.25 },
  { quality: 'medium', maxPixelRatio: 1 },
  { quality: 'medium', maxPixelRatio: 0.8 },
  { quality: 'low', maxPixelRatio: 1 },
];

/** Under 45 frames a second is too slow, and over 55 may have room to spare. Between them, nothing changes. */
const SLOW_MS = 1000 / 45;
const QUICK_MS = 1000 / 55;
/** On a display that is slower than those, the same limits as multiples of its period. */
const SLOW_PERIODS = 1.25;
const QUICK_PERIODS = 1.05;
/** No display is slower than this. A longer wait between idle frames is a busy page. */
const MAX_PERIOD_MS = 1000 / 24;
/** A verdict needs this many frames, and this much time. */
const WINDOW_FRAMES = 6;
const WINDOW_MS = 750;
/** The share of a window's slowest frames that are passed over as hitches. */
const HITCH_SHARE = 1 / 5;
/** The first frames of a step fill buffers and bake. */
const SETTLING_FRAMES = 2;
const IDLE_FRAMES = 3;
/** How long frames must have been quick before a dearer step is tried, by how often that step has proved too slow. */
const PATIENCE_MS = [3000, 20_000, 180_000, 1_800_000];
/** A step that has held for this long is forgiven its failures. */
const PROVEN_MS = 60_000;

/** The time from one frame to the next. */
export interface FrameTime {
  /** An idle frame drew nothing, so it shows the display's own period. A disturbed one says nothing of either. */
  readonly kind: 'drawn' | 'idle' | 'disturbed';
  readonly milliseconds: number;
}

export interface Controller {
  readonly steps: readonly QualityStep[];
  readonly index: number;
  /** For each step, how often it has proved too slow. */
  readonly failures: readonly number[];
  readonly windowMs: readonly number[];
  readonly framesToSkip: number;
  /** Drawing time at this step: in all, and since frames were last less than quick. */
  readonly heldMs: number;
  readonly quickMs: number;
  /** The display's period, as last measured. */
  readonly periodMs: number;
  /** While this is set, the caller should draw nothing, so that a slow GPU can be told from a slow display. */
  readonly pause: { readonly frameMs: number; readonly idleMs: readonly number[] } | null;
}

/** Leaves out the steps that draw the same picture on this screen. */
function stepsFor(screenPixelRatio: number): QualityStep[] {
  const ratioOf = (step: QualityStep): number => Math.min(step.maxPixelRatio, screenPixelRatio);
  return STEPS.filter((step, index) => {
    const dearer = STEPS[index - 1];
    return dearer?.quality !== step.quality || ratioOf(dearer) !== ratioOf(step);
  });
}

const FRESH_STEP = { windowMs: [], framesToSkip: SETTLING_FRAMES, heldMs: 0, quickMs: 0, pause: null };

export function startController(screenPixelRatio: number): Controller {
  const steps = stepsFor(screenPixelRatio);
  return { ...FRESH_STEP, steps, index: 0, failures: steps.map(() => 0), periodMs: 0 };
}

const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);
const ascending = (values: readonly number[]): number[] => [...values].sort((a, b) => a - b);
const median = (values: readonly number[]): number => ascending(values)[values.length >> 1]!;

/** A mean, since a display rounds each frame to whole periods and a median would jump between them. */
function typicalMs(windowMs: readonly number[]): number {
  const quickest = ascending(windowMs).slice(0, Math.ceil(windowMs.length * (1 - HITCH_SHARE)));
  return sum(quickest) / quickest.length;
}

const slowLimitMs = (periodMs: number): number => Math.max(SLOW_MS, SLOW_PERIODS * periodMs);

/** The further off the frames are, the more steps it drops at once. */
function steppedDown(controller: Controller, frameMs: number): Controller {
  const { steps, index, failures, periodMs } = controller;
  const drop = Math.max(Math.floor(Math.log2(frameMs / slowLimitMs(periodMs))) + 1, 1);
  return {
    ...controller,
    ...FRESH_STEP,
    index: Math.min(index + drop, steps.length - 1),
    failures: failures.map((count, step) => (step === index ? count + 1 : count)),
  };
}

function afterPauseFrame(controller: Controller, { frameMs, idleMs }: NonNullable<Controller['pause']>): Controller {
  if (idleMs.length < IDLE_FRAMES) return { ...controller, pause: { frameMs, idleMs } };
  // The median, since a frame that follows a late one comes early.
  const periodMs = Math.min(median(idleMs), MAX_PERIOD_MS);
  const measured = { ...controller, periodMs, pause: null };
  return frameMs > slowLimitMs(periodMs) ? steppedDown(measured, frameMs) : measured;
}

function afterWindow(controller: Controller, windowMs: readonly number[]): Controller {
  const { steps, index } = controller;
  const frameMs = typicalMs(windowMs);
  // Frames that come quicker than the period show that the display has sped up, as when a laptop is plugged in.
  const periodMs = Math.min(controller.periodMs, frameMs);
  const judged = { ...controller, periodMs, windowMs: [], quickMs: 0 };
  if (frameMs > slowLimitMs(periodMs))
    return index === steps.length - 1 ? judged : { ...judged, pause: { frameMs, idleMs: [] } };

  const heldMs = controller.heldMs + frameMs * windowMs.length;
  const failures = controller.failures.map((count, step) => (step === index && heldMs > PROVEN_MS ? 0 : count));
  const isQuick = frameMs < Math.max(QUICK_MS, QUICK_PERIODS * periodMs);
  const quickMs = isQuick ? controller.quickMs + frameMs * windowMs.length : 0;
  // A display caps the frame rate and hides how much room there is, so the only way to find out is to try.
  const patienceMs = index === 0 ? Infinity : (PATIENCE_MS[failures[index - 1]!] ?? Infinity);
  if (quickMs >= patienceMs) return { ...judged, ...FRESH_STEP, failures, index: index - 1 };
  return { ...judged, failures, heldMs, quickMs };
}

export function afterFrame(controller: Controller, { kind, milliseconds }: FrameTime): Controller {
  const { pause, framesToSkip } = controller;
  if (pause && kind === 'idle')
    return afterPauseFrame(controller, { ...pause, idleMs: [...pause.idleMs, milliseconds] });
  if (pause || kind !== 'drawn') return controller;
  if (framesToSkip > 0) return { ...controller, framesToSkip: framesToSkip - 1 };
  const windowMs = [...controller.windowMs, milliseconds];
  // By the median, so that a few hitches do not fill the window.
  const isFull = windowMs.length >= WINDOW_FRAMES && median(windowMs) * windowMs.length >= WINDOW_MS;
  return isFull ? afterWindow(controller, windowMs) : { ...controller, windowMs };
}
