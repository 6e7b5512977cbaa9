import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { STOCK_CONTROLS } from '../../../src/mounts/core';
import { circle, straight, stripOf, tablesWith, testRide } from './roads';

const FLAT = stripOf();
// The stock horse asks for a sprint at 6, 7.5 and 3.5 m/s², through 2.5 and 7.5 m/s to 12.
const START_SECONDS = 2.5 / 6 + 5 / 7.5 + 4.5 / 3.5;
const START_METERS = (2.5 / 6) * 1.25 + (5 / 7.5) * 5 + (4.5 / 3.5) * 9.75;
// It drains 4 of its 100 points a second.
const SPRINT_METERS = START_METERS + (25 - START_SECONDS) * 12;
const TURN_RADIUS_METERS = 12 / ((35 * Math.PI) / 180);

const speedsOf = (samples) => samples.map((sample) => sample.metersPerSecond);

describe('a straight', () => {
  it('takes the time to top speed, and the rest at top speed', () => {
    const { seconds, flags } = testRide(straight(0, 200), { terrain: FLAT });
    expect(seconds).toBeCloseTo(START_SECONDS + (200 - START_METERS) / 12, 6);
    expect(flags).toEqual([]);
  });

  it('ends at a run, if endurance runs out and never returns', () => {
    const tables = tablesWith('saddles', 'Horse', 'EnduranceRegeneration', 0);
    const { seconds, flags } = testRide(straight(0, 600), { terrain: FLAT, tables });
    // It drops from 12 to 7.5 m/s at 4 m/s².
    const slowing = { seconds: 4.5 / 4, meters: (4.5 / 4) * 9.75 };
    expect(seconds).toBeCloseTo(25 + slowing.seconds + (600 - SPRINT_METERS - slowing.meters) / 7.5, 1);
    expect(flags).toMatchObject([{ kind: 'endurance', toMeters: 600 }]);
    // Stations are a metre apart, and a tick is 0.2 m.
    expect(Math.abs(flags[0].meters - SPRINT_METERS)).toBeLessThan(1.2);
  });

  it('rests until endurance is full on a long road, and at the end only as long as it must', () => {
    const { seconds, samples, kinds } = testRide(straight(-500, 500), { terrain: FLAT });
    // With r seconds of regeneration in two rests, it sprints for 25 + 2.5 r seconds and runs for 3 + r. Each rest
    // gains 4.5² / 8 m as it slows down and loses 4.5² / 7 m as it speeds up.
    const regenerating = (1000 - SPRINT_METERS - 3 * 7.5 - 2 * (4.5 ** 2 / 8 - 4.5 ** 2 / 7)) / (2.5 * 12 + 7.5);
    expect(Math.abs(seconds - (25 + 3 + 3.5 * regenerating))).toBeLessThan(0.15);
    expect(kinds).toEqual(['endurance', 'endurance']);
    expect(samples.at(-1).endurance).toBeLessThan(3);
  });

  it('says so when the rates cannot move the mount', () => {
    const noRun = tablesWith('rates', 'Horse_Fast_Walk', 'AccelToRunning', 0);
    const tables = tablesWith('rates', 'Horse_Fast_Walk', 'AccelToSprinting', 0, noRun);
    expect(testRide(straight(0, 200), { terrain: FLAT, tables })).toMatchObject({ seconds: null, kinds: ['blocked'] });
  });

  it('gives up after ten minutes, and says where', () => {
    const slow = ['WalkSpeed', 'RunSpeed', 'SprintSpeed'].reduce(
      (tables, column) => tablesWith('saddles', 'Horse', column, 100, tables),
      undefined,
    );
    const { seconds, flags } = testRide(straight(0, 900), { terrain: FLAT, tables: slow });
    expect(seconds).toBeNull();
    expect(flags).toMatchObject([{ kind: 'limit', meters: 600 }]);
  });
});

describe('a circle', () => {
  it.each([false, true])('just wider than the turning circle is sprinted (reversed: %s)', (isReversed) => {
    const radius = 1.03 * TURN_RADIUS_METERS;
    const { seconds, flags, samples } = testRide(circle(radius), { isLoop: true, isReversed });
    expect(flags).toEqual([]);
    expect(Math.min(...speedsOf(samples.slice(20)))).toBe(12);
    expect(seconds).toBeCloseTo(START_SECONDS + (2 * Math.PI * radius - START_METERS) / 12, 1);
  });

  it.each([
    [0.97 * TURN_RADIUS_METERS, 0.97 * 12],
    [15, (15 * 35 * Math.PI) / 180],
    // Too tight for any sprint, and wide enough for a run, which turns at 60° a second.
    [10, 7.5],
    [5, (5 * 60 * Math.PI) / 180],
  ])('of %f m is flagged once, and ridden at %f m/s', (radius, speed) => {
    const { flags, samples } = testRide(circle(radius), { isLoop: true });
    expect(flags).toMatchObject([{ kind: 'bend' }]);
    expect(flags[0].text).toContain(`${Number(radius.toFixed(1))} m radius. A sprint needs 19.6 m`);
    for (const ridden of speedsOf(samples.slice(20))) expect(Math.abs(ridden - speed)).toBeLessThan(0.3);
    expect(Math.max(...samples.map((sample) => sample.offsetMeters))).toBeLessThan(0.5);
  });

  it('tighter than a walk can lean is ridden by steep turns', () => {
    const { seconds, kinds } = testRide(circle(1.2), { isLoop: true });
    expect(seconds).toBeGreaterThan(360 / 100 - 1);
    expect(kinds).toEqual(['bend']);
  });
});

describe('sight', () => {
  // It brakes at 7, 6 and 5 m/s² through 7.5 and 2.5 m/s.
  const STOPPING_METERS = (12 ** 2 - 7.5 ** 2) / 14 + (7.5 ** 2 - 2.5 ** 2) / 12 + 2.5 ** 2 / 10;

  it('over a crest of radius R reaches √(2R) × (√eye + √object)', () => {
    // It takes 36 m to stop.
    const tables = tablesWith('rates', 'Horse_Fast_Sprint', 'AccelToStationary', 140);
    const over = (radius) => {
      const terrain = stripOf((x) => -(Math.min(Math.abs(x), 40) ** 2) / (2 * radius));
      return testRide(straight(-100, 100), { terrain, tables }).flags;
    };
    const sightMeters = (radius) => Math.sqrt(2 * radius) * (Math.sqrt(1.62 + 0.8) + Math.sqrt(0.15));
    expect(sightMeters(185)).toBeGreaterThan(37);
    expect(over(185)).toEqual([]);
    for (const radius of [80, 150]) {
      expect(over(radius)).toMatchObject([{ kind: 'crest' }]);
      expect(over(radius)[0].text).toContain(`hides the road ${Math.floor(sightMeters(radius))} m ahead`);
    }
  });

  // The sprint's camera is 11.8 m behind a point 1.57 m above the ground, and looks 11° down.
  const PITCH = (11 * Math.PI) / 180;
  const depthOf = (aheadMeters) => 11.8 + aheadMeters * Math.cos(PITCH) + 1.57 * Math.sin(PITCH);
  const flagsThrough = (lens) => testRide(straight(0, 200), { terrain: FLAT, lens }).flags;

  it('in fog ends where the fog is 70%, by depth from the camera', () => {
    const fogOf = (aheadMeters) => ({ farMeters: 1000, fogAt: (depth) => (0.7 * depth) / depthOf(aheadMeters) });
    expect(flagsThrough(fogOf(STOPPING_METERS + 0.5))).toEqual([]);
    expect(flagsThrough(fogOf(8.5)).map(({ text }) => text)).toEqual([
      'Fog of 70% hides the road 8 m ahead. At 12 m/s it needs 11.1 m to stop.',
    ]);
  });

  it('ends at the far plane', () => {
    expect(flagsThrough({ farMeters: depthOf(STOPPING_METERS + 0.5), fogAt: () => 0 })).toEqual([]);
    expect(flagsThrough({ farMeters: depthOf(5.5), fogAt: () => 0 })).toMatchObject([
      { title: 'Far plane', text: expect.stringContaining('5 m ahead') },
    ]);
  });
});

describe('what is in the way', () => {
  it('is one flag for a whole slope, up or down, and the road beyond is still ridden', () => {
    const terrain = stripOf((x) => Math.min(Math.max(x - 50, 0), 30));
    const up = testRide(straight(0, 200), { terrain });
    expect(up).toMatchObject({ seconds: null, kinds: ['grade'] });
    expect(up.flags[0].text).toBe('Stuck at a slope of 45°. It cannot climb more than 40°.');
    expect(up.flags[0].meters).toBe(49);
    expect(up.samples[65]).toBeNull();
    expect(up.samples[150].metersPerSecond).toBe(12);
    expect(testRide(straight(0, 200), { terrain, isReversed: true }).flags[0].text).toContain('go down');
  });

  const tree = (z) => ({ kind: 'fir', x: 100, z, headingDegrees: 0, scale: 1 });

  it('is a tree that stops it, or one that it scrapes past, but not one at the roadside', () => {
    const past = (z) => testRide(straight(0, 200), { terrain: FLAT, props: [tree(z)] });
    expect(past(0)).toMatchObject({ seconds: null, flags: [{ text: 'Stuck: a tree is in the way.' }] });
    expect(past(0).samples[150].metersPerSecond).toBe(12);
    expect(past(0.65)).toMatchObject({ seconds: expect.any(Number), kinds: ['brushed'] });
    expect(past(2).flags).toEqual([]);
  });

  it('is a prop, by its name, and only once', () => {
    const props = [{ kind: 'cottage', name: 'Inn', x: 100, z: 0, headingDegrees: 0, scale: 1 }];
    const { flags } = testRide(straight(0, 200), { terrain: FLAT, props });
    expect(flags).toMatchObject([{ kind: 'blocked', text: expect.stringContaining('Inn') }]);
  });

  it('is not a gorge with a bridge over it', () => {
    const terrain = { ...stripOf((x) => (Math.abs(x - 100) < 7 ? -5 : 0)), seaMeters: -2 };
    const props = [{ kind: 'bridge', x: 100, z: 0, headingDegrees: 90, scale: 1, fixedMeters: 0 }];
    expect(testRide(straight(0, 200), { terrain }).seconds).toBeNull();
    const { seconds, flags, points } = testRide(straight(0, 200), { terrain, props });
    expect(seconds).toBeCloseTo(START_SECONDS + (200 - START_METERS) / 12, 3);
    expect(flags).toEqual([]);
    expect(points[100].y).toBeGreaterThan(1);
  });

  it('is deep water, which it swims at 35% of its speed', () => {
    const terrain = { ...stripOf((x) => Math.min(Math.max(Math.abs(x - 100) / 5 - 6, -2), 1)), seaMeters: 0 };
    const { seconds, flags } = testRide(straight(0, 160), { terrain });
    expect(seconds).not.toBeNull();
    expect(flags).toMatchObject([{ text: expect.stringContaining('2 m deep. It swims and slows to 4.2 m/s') }]);
  });

  it("is not the level's edge, for a road that runs from one edge to the other", () => {
    expect(testRide(straight(-128, 128))).toMatchObject({ seconds: expect.any(Number), flags: [] });
  });
});

it.each([
  ['AccelToWalking', 0],
  ['LeanTurnRateAccel', 10],
  ['TargetLeanTurnRate', 0],
  ['TargetLeanTurnRate', 150],
])('keeps to a hairpin when the sprint has %s %d', (column, value) => {
  const hairpin = circle(4)
    .filter(({ x }) => x >= 0)
    .sort((one, other) => one.z - other.z);
  const places = [
    { x: -80, z: -4 },
    ...[-2, -1].map((x) => ({ x, z: -4 })),
    ...hairpin,
    ...[-1, -2, -80].map((x) => ({ x, z: 4 })),
  ];
  const tables = tablesWith('rates', 'Horse_Fast_Sprint', column, value);
  expect(testRide(places, { tables })).toMatchObject({ seconds: expect.any(Number), kinds: ['bend'] });
});

it('finishes any winding road without leaving it, on every saddle and with other stick zones', () => {
  const saddles = ['Horse', 'Horse_Defense', 'Horse_Maneuverability', 'Horse_Speed', 'Rhino', 'Elephant'];
  const arc = fc.record({ meters: fc.integer({ min: 4, max: 20 }), turn: fc.integer({ min: -14, max: 14 }) });
  const arcs = fc.array(arc, { minLength: 3, maxLength: 6 });
  const forwardZone = fc.integer({ min: 0, max: 60 });
  fc.assert(
    fc.property(arcs, fc.constantFrom(...saddles), forwardZone, (bends, saddle, maxForwardDegrees) => {
      const places = [{ x: 0, z: 0 }];
      let radians = 0;
      for (const { meters, turn } of bends) {
        for (let step = 0; step < 4 * meters; step++) {
          radians += (turn * Math.PI) / 180 / 4;
          places.push({ x: places.at(-1).x + Math.cos(radians) / 4, z: places.at(-1).z + Math.sin(radians) / 4 });
        }
      }
      const { seconds, samples } = testRide(places, { saddle, controls: { ...STOCK_CONTROLS, maxForwardDegrees } });
      expect(seconds).not.toBeNull();
      expect(Math.max(...samples.map((sample) => sample.offsetMeters))).toBeLessThan(1.5);
    }),
    { numRuns: 60 },
  );
});
