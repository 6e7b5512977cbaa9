import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { nextRandom } from '../../src/common/random';
import { afterFrame, startController, type FrameTime } from '../../src/render/automatic-quality';
import type { QualityStep } from '../../src/store';

interface Device {
  readonly hertz: number | ((seconds: number) => number);
  readonly screenPixelRatio: number;
  /** What a frame on High costs its GPU at one pixel for each of the page's. */
  readonly highMs: number | ((seconds: number) => number);
  /** Replaces a frame's time, or leaves it by giving undefined. */
  readonly mishap?: (frame: number) => FrameTime | undefined;
}

const PRESET_COSTS = { high: 1, medium: 0.5, low: 0.15 };
const valueAt = (value: Device['hertz'], seconds: number): number =>
  typeof value === 'number' ? value : value(seconds);

/** A third of the work does not depend on the pixels. */
function costMs(device: Device, step: QualityStep, seconds: number): number {
  const pixels = Math.min(step.maxPixelRatio, device.screenPixelRatio) ** 2;
  return valueAt(device.highMs, seconds) * PRESET_COSTS[step.quality] * (1 / 3 + (2 / 3) * pixels);
}

/** Frames vary by a tenth either way, and each is shown at the display's next refresh. */
function run(device: Device, totalSeconds: number) {
  const random = { seed: 7 };
  const changes: { seconds: number; step: QualityStep }[] = [];
  let controller = startController(device.screenPixelRatio);
  let seconds = 0;
  let drawnCount = 0;
  let pausedSeconds = 0;
  for (let frame = 0; seconds < totalSeconds; frame++) {
    const { index, steps, pause } = controller;
    const periodMs = 1000 / valueAt(device.hertz, seconds);
    const workMs = costMs(device, steps[index]!, seconds) * (0.9 + 0.2 * nextRandom(random));
    const usual: FrameTime = pause
      ? { kind: 'idle', milliseconds: periodMs }
      : { kind: 'drawn', milliseconds: Math.ceil(workMs / periodMs) * periodMs };
    const time = device.mishap?.(frame) ?? usual;
    seconds += time.milliseconds / 1000;
    if (pause) pausedSeconds += time.milliseconds / 1000;
    else drawnCount++;
    controller = afterFrame(controller, time);
    if (controller.index !== index) changes.push({ seconds, step: steps[controller.index]! });
  }
  return { step: controller.steps[controller.index]!, changes, framesASecond: drawnCount / seconds, pausedSeconds };
}

const DESKTOP = { hertz: 60, screenPixelRatio: 2, highMs: 2 };
/** High takes 48 ms at 2× and 29 ms at 1.5×, and Medium takes 15 ms at 1.5×. */
const LAPTOP = { hertz: 60, screenPixelRatio: 2, highMs: 16 };

describe('automatic quality', () => {
  it.each([30, 50, 60, 144])('leaves a strong GPU on High under a cap of %i Hz', (hertz) => {
    const { changes, pausedSeconds } = run({ ...DESKTOP, hertz }, 120);
    expect(changes).toEqual([]);
    expect(pausedSeconds).toBeLessThan(0.2);
  });

  it.each([60, 144])("finds the best smooth step for a laptop's GPU within 3 seconds at %i Hz", (hertz) => {
    expect(run({ ...LAPTOP, hertz }, 3).step).toEqual({ quality: 'medium', maxPixelRatio: 1.5 });
  });

  it('asks no more of that laptop than its display can show at 30 Hz', () => {
    expect(run({ ...LAPTOP, hertz: 30 }, 10).step).toEqual({ quality: 'high', maxPixelRatio: 1.5 });
  });

  it('takes a very slow device straight to Low, and leaves it there', () => {
    const { changes } = run({ hertz: 60, screenPixelRatio: 1, highMs: 400 }, 600);
    expect(changes.map(({ step }) => step.quality)).toEqual(['low']);
    expect(changes[0]!.seconds).toBeLessThan(4);
  });

  it('passes over hitches, compiles, idle spells and a hidden tab', () => {
    const mishaps: Record<number, FrameTime> = {
      10: { kind: 'drawn', milliseconds: 900 },
      11: { kind: 'drawn', milliseconds: 60_000 },
      50: { kind: 'idle', milliseconds: 5000 },
    };
    const compile: FrameTime = { kind: 'disturbed', milliseconds: 700 };
    const mishap = (frame: number) => (frame % 200 > 170 ? compile : mishaps[frame % 200]);
    const { changes, pausedSeconds } = run({ ...DESKTOP, mishap }, 2000);
    expect([changes, pausedSeconds]).toEqual([[], 0]);
  });

  it('climbs back to High within a minute and a half of a heavy level being closed', () => {
    const device = { ...DESKTOP, highMs: (seconds: number) => (seconds < 15 ? 60 : 2) };
    expect(run(device, 14).step.quality).toBe('low');
    expect(run(device, 105).step).toEqual({ quality: 'high', maxPixelRatio: 2 });
  });

  it('notices when a display is capped, and when the cap is lifted', () => {
    const hertz = (seconds: number) => (seconds > 10 && seconds < 20 ? 30 : 60);
    const highMs = (seconds: number) => (seconds < 30 ? 2 : 8);
    expect(run({ ...DESKTOP, hertz, highMs }, 29).changes).toEqual([]);
    expect(run({ ...DESKTOP, hertz, highMs }, 35).step).toEqual({ quality: 'high', maxPixelRatio: 1.5 });
  });

  it('keeps two thirds of the frame rate, and does not flap, on any steady device that can draw Low', () => {
    const devices = fc.record({
      hertz: fc.constantFrom(30, 60, 75, 120, 144),
      screenPixelRatio: fc.constantFrom(1, 1.25, 1.5, 2, 3),
      highMs: fc.integer({ min: 1, max: 90 }),
    });
    fc.assert(
      fc.property(devices, (device) => {
        const { changes, framesASecond } = run(device, 300);
        // Each try of a dearer step is a change up and a change back.
        expect(changes.filter(({ seconds }) => seconds > 30).length).toBeLessThanOrEqual(4);
        expect(framesASecond).toBeGreaterThan((2 / 3) * Math.min(device.hertz, 60));
      }),
      { seed: 1, numRuns: 40 },
    );
  });
});
