import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { currentMode, motionAt, tickMotion, tuningOf } from '../../src/mounts/core';
import { STOCK_TABLES } from '../../src/mounts/model/stock';

const horse = tuningOf(STOCK_TABLES);
const W = { y: 1 };
const SPRINT = { y: 1, sprint: true };
const S = { y: -1 };
const REST = {};

/** Rides from a speed through [stick, ticks] stages. */
function ride(speedCmPerSecond, stages, tuning = horse) {
  const motion = { ...motionAt({ x: 0, z: 0, headingDegrees: 0 }), speedCmPerSecond };
  for (const [stick, ticks] of stages) {
    for (let tick = 0; tick < ticks; tick++) tickMotion(motion, tuning, { x: 0, y: 0, sprint: false, ...stick });
  }
  return motion;
}
const speedAfter = (from, ...stages) => ride(from, stages).speedCmPerSecond;

describe('the default horse', () => {
  it('goes from 250 to 750 at 700, and stays at 750', () => {
    expect([30, 42].map((ticks) => speedAfter(250, [W, ticks]))).toEqual([
      expect.closeTo(600, 9),
      expect.closeTo(740, 9),
    ]);
    expect([43, 600].map((ticks) => speedAfter(250, [W, ticks]))).toEqual([750, 750]);
    // 3.571 m in 5/7 s, then 2/7 s at 7.5 m/s.
    expect(ride(250, [[W, 60]]).z).toBeCloseTo(-(25 / 7 + 15 / 7), 9);
  });

  it('is in the slower mode at a threshold', () => {
    expect([0, 1, 250, 250.001, 750, 750.001].map((speed) => currentMode(horse, speed))).toEqual([
      'Stationary',
      'Walk',
      'Walk',
      'Run',
      'Run',
      'Sprint',
    ]);
  });

  it('aims for Stationary as soon as it is let go, and slows by the row that it is in', () => {
    const slowing = ride(750, [[REST, 1]]);
    expect([slowing.target, currentMode(horse, slowing.speedCmPerSecond)]).toEqual(['Stationary', 'Run']);
    // 500 at 600 takes 50 ticks, and 250 at 500 another 30.
    expect([50, 65, 80].map((ticks) => speedAfter(750, [REST, ticks]))).toEqual([250, expect.closeTo(125, 9), 0]);
  });

  it("comes down from a sprint by the Sprint row's AccelToRunning, and walks at half stick", () => {
    expect([60, 120].map((ticks) => speedAfter(1200, [W, ticks]))).toEqual([expect.closeTo(800, 9), 750]);
    expect(speedAfter(0, [{ y: 0.5 }, 120])).toBe(250);
  });

  it('brakes on S, backs up once stopped, and brakes again before going forward', () => {
    expect([80, 92, 200].map((ticks) => speedAfter(750, [S, ticks]))).toEqual([0, expect.closeTo(-60, 9), -125]);
    expect(ride(0, [[S, 60]]).z).toBeGreaterThan(0);
    expect(speedAfter(-125, [W, 15])).toBe(0);
  });

  it('leans into a turn that builds up to its rate, without losing speed', () => {
    // 60°/s at 300°/s² takes 0.2 s and 6°.
    expect(ride(750, [[{ x: 1, y: 1 }, 60]])).toMatchObject({
      speedCmPerSecond: 750,
      headingDegrees: expect.closeTo(54, 9),
    });
    expect(ride(750, [[{ x: 0.15, y: 1 }, 60]]).headingDegrees).toBe(0);
  });

  it('rides a circle of the radius that speed and turn rate give', () => {
    const [from, to] = [60, 60 + 180].map((ticks) => ride(750, [[{ x: -1, y: 1 }, ticks]]));
    expect(Math.hypot(to.x - from.x, to.z - from.z)).toBeCloseTo((2 * 7.5) / (Math.PI / 3), 3);
  });

  it('turns steeply on A or D alone: on the spot at rest, and faster while it slows from a run', () => {
    expect(ride(0, [[{ x: -1 }, 300]])).toMatchObject({ x: 0, z: 0, headingDegrees: expect.closeTo(-500, 9) });
    expect(ride(750, [[{ x: 1 }, 30]])).toMatchObject({
      speedCmPerSecond: expect.closeTo(450, 9),
      headingDegrees: expect.closeTo(65, 9),
    });
  });

  it('tires in a sprint, drops to a run when winded, and recovers', () => {
    expect(ride(0, [[SPRINT, 600]])).toMatchObject({ speedCmPerSecond: 1200, endurance: expect.closeTo(60, 9) });
    expect(ride(0, [[SPRINT, 1620]])).toMatchObject({ speedCmPerSecond: 750, target: 'Run', isExhausted: true });
    expect(
      ride(0, [
        [SPRINT, 600],
        [REST, 600],
      ]).endurance,
    ).toBe(100);
  });
});

describe('any table', () => {
  it('gives the closed form for speed and distance, however many thresholds a tick crosses', () => {
    const [gaps, rates] = [900, 60_000].map((max) =>
      fc.array(fc.integer({ min: 1, max }), { minLength: 3, maxLength: 3 }),
    );
    fc.assert(
      fc.property(gaps, rates, fc.integer({ min: 1, max: 40 }), ([a, b, c], accelerations, ticks) => {
        const tops = [a, a + b, a + b + c];
        const rows = ['Walk', 'Run', 'Sprint'].map((mode, index) => [
          mode,
          { ...horse.rates[mode], AccelToSprinting: accelerations[index] },
        ]);
        const tuning = {
          ...horse,
          topSpeed: { Stationary: 0, Walk: tops[0], Run: tops[1], Sprint: tops[2] },
          rates: Object.fromEntries(rows),
        };
        let speed = 0;
        let centimeters = 0;
        let left = ticks / 60;
        for (const [index, rate] of accelerations.entries()) {
          const seconds = Math.max(Math.min((tops[index] - speed) / rate, left), 0);
          centimeters += speed * seconds + (rate * seconds ** 2) / 2;
          [speed, left] = [speed + rate * seconds, left - seconds];
        }
        const expected = {
          speedCmPerSecond: expect.closeTo(speed, 6),
          z: expect.closeTo(-(centimeters + speed * left) / 100, 8),
        };
        expect(ride(0, [[SPRINT, ticks]], tuning)).toMatchObject(expected);
      }),
      { numRuns: 500 },
    );
  });

  it('holds its speed where a rate is 0', () => {
    const stuck = { ...horse, rates: { ...horse.rates, Run: { ...horse.rates.Run, AccelToRunning: 0 } } };
    expect(ride(0, [[W, 120]], stuck).speedCmPerSecond).toBe(250);
  });
});
