import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  allowedMove,
  BODIES,
  bodyPoseOf,
  chaseCamera,
  feetMetersOf,
  fitMountSim,
  footOfDummy,
  hoovesOf,
  INPUT_AT_REST,
  NO_FLOOR,
  pushDummy,
  RIDER_SIZE,
  shootArrow,
  tickMount,
} from '../../src/mounts/core';
import { joined, KIT_KINDS, NOTHING_PLACED } from '../../src/placement/core';
import { pathsOf, pathThrough, withPaths } from '../../src/terrain/core';
import { block, placed, propOf, sheet } from '../support/solids';
import { courseWith, groundOf, NORTH, riding, SPRINT, W } from './course';

const radians = (degrees) => (degrees * Math.PI) / 180;
/** How far the horse's nose is from its middle. */
const NOSE_METERS = 1.35 * 1.2;
/** A wall without thickness, from west to east. */
const SCREEN = sheet([-60, 0, 0], [60, 0, 0], [60, 3, 0], [-60, 3, 0]);
/** A river 14 m wide between cliffs, 30 m north of the start. */
const GORGE = { ...groundOf((north) => (Math.abs(north - 30) < 7 ? -5 : 0)), seaMeters: -2 };
const BRIDGE = propOf('bridge', 0, -30, { fixedMeters: 0 });
const OVER_THE_RIVER = { ...NORTH, z: -30 };
const DECK_METERS = 1.63;
const gateway = (widthMeters, heightMeters) => [
  ...block([-20, -widthMeters / 2], [0, 6], [-1, 1]),
  ...block([widthMeters / 2, 20], [0, 6], [-1, 1]),
  ...block([-20, 20], [heightMeters, 6], [-1, 1]),
];

describe('a wall', () => {
  it.each([0, 180])(
    'stops a sprint with the nose at it, from either side, and gives its name (%i°)',
    (headingDegrees) => {
      const { go } = riding({ placement: placed(SCREEN, 0, -20, { headingDegrees, name: 'North wall' }) });
      const ride = go(SPRINT, 400);
      expect(ride).toMatchObject({
        obstacle: 'prop',
        contact: { name: 'North wall' },
        motion: { speedCmPerSecond: 0 },
      });
      expect(ride.motion.z).toBeCloseTo(-20 + NOSE_METERS, 1);
      expect(go({ y: -1 }, 120).motion.z).toBeGreaterThan(-17.5);
    },
  );

  it.each([{ isHidden: true }, { isPassable: true }, { liftMeters: 2.6 }, { scale: 0.16 }])(
    'is passed when it is %o',
    (fields) => {
      expect(riding({ placement: placed(SCREEN, 0, -20, fields) }).go(W, 400).motion.z).toBeLessThan(-40);
    },
  );

  it.each(['fence', 'wall'])('of the kit’s %s is slid along, past every joint', (kind) => {
    const tileMeters = kind === 'fence' ? 3 : 4;
    const props = Array.from({ length: 40 }, (_, index) => propOf(kind, 2, -index * tileMeters));
    const { go, ride } = riding({ props }, { ...NORTH, headingDegrees: 20 });
    go(SPRINT, 420, ({ obstacle, motion }) => expect([obstacle, motion.x < 2]).toEqual([undefined, true]));
    expect(ride.motion.z).toBeLessThan(-50);
  });

  it('is never passed, at any speed or angle, even in a narrow corner', () => {
    const corner = [
      ...sheet([0, 0, -20], [-5, 0, 20], [-5, 5, 20], [0, 5, -20]),
      ...sheet([0, 0, -20], [5, 0, 20], [5, 5, 20], [0, 5, -20]),
    ];
    const course = courseWith({ placement: placed(corner, 0, 0) });
    const move = fc.tuple(fc.integer({ min: -90, max: 90 }), fc.constantFrom(0.05, 0.3, 2, 40, 5000));
    fc.assert(
      fc.property(
        fc.constantFrom(RIDER_SIZE, ...Object.values(BODIES)),
        fc.array(move, { minLength: 12 }),
        (body, moves) => {
          let at = { x: 0, z: 10, floorMeters: NO_FLOOR, escape: null };
          for (const [degrees, meters] of moves) {
            const to = { x: at.x + meters * Math.sin(radians(degrees)), z: at.z - meters * Math.cos(radians(degrees)) };
            at = { ...at, ...allowedMove(course, [], body, at, to) };
            const metersInside = ((at.z + 20) / 8 - Math.abs(at.x)) * Math.cos(Math.atan(1 / 8));
            expect(metersInside).toBeGreaterThan(body.halfWidthMeters - 1e-6);
          }
        },
      ),
      { numRuns: 40 },
    );
  });

  it('eases back a horse that turns its head into it', () => {
    const { go, ride } = riding({ placement: placed(SCREEN, 0, -0.5) }, { ...NORTH, headingDegrees: 90 });
    go({ x: -1, y: -0.2 }, 200, ({ motion }) => {
      const frontZ = motion.z - (NOSE_METERS - 0.4) * Math.cos(radians(motion.headingDegrees));
      expect(frontZ).toBeGreaterThan(-0.5 + 0.39);
    });
    expect(ride.motion.headingDegrees).toBeLessThan(0);
  });

  it.each([
    ['Horse', 0.9, 2.6, true],
    ['Horse', 0.7, 2.6, false],
    ['Horse', 0.9, 2.4, false],
    ['Elephant', 2, 3.8, false],
    ['Elephant', 2, 4, true],
  ])('lets a %s through a gate %f m wide and %f m high: %s', (saddle, widthMeters, heightMeters, fits) => {
    const { motion } = riding({ saddle, placement: placed(gateway(widthMeters, heightMeters), 0, -10) }).go(W, 500);
    expect(motion.z < -12).toBe(fits);
  });

  it('stops the rider on foot, who also dismounts on his own side of it', () => {
    const { go, order, ride } = riding({ placement: placed(SCREEN, -0.6, 0, { headingDegrees: 90 }) });
    order('seat');
    go({}, 100);
    expect(ride.rider.phase).toBe('onFoot');
    go({ x: -1, sprint: true }, 200, ({ rider }) => expect(rider.x).toBeGreaterThan(-0.3001));
  });

  it('stops an arrow and a thrown dummy', () => {
    const { go, ride } = riding({
      placement: placed(SCREEN, 0, -20),
      dummies: [{ ...NORTH, x: 5, z: -19, isGiant: false }],
    });
    ride.arrows.push(
      shootArrow({ x: 0, y: 2, z: 0 }, { x: 0, y: 0, z: -1 }, { weapon: 'Bow', damage: 1, halfMeters: 0.1 }),
    );
    pushDummy(ride.dummies[0], { x: 0, z: -1 }, 20, 3);
    ride.dummies[0].reportSeconds = 0;
    go({}, 60);
    expect(ride.arrows[0].tip.z).toBeCloseTo(-20, 6);
    expect(ride.dummies[0].z).toBeGreaterThan(-19.66);
    expect(ride.dummies[0].z).toBeLessThan(-19.2);
  });

  it('keeps the camera on the rider’s side, and lets it out again', () => {
    const { go, course } = riding({ placement: placed(SCREEN, 0, 2, { scale: 4 }) });
    const { z } = chaseCamera(course.terrain, go({}, 1).boom);
    expect([z > 1.5, z < 1.7]).toEqual([true, true]);
    expect(go(W, 200).boom.clearShare).toBe(1);
  });
});

describe('a floor', () => {
  const ramp = (degrees) => {
    const top = 40 * Math.tan(radians(degrees));
    return placed(sheet([-3, 0, 20], [3, 0, 20], [3, top, -20], [-3, top, -20]), 0, -25);
  };

  it.each(['Horse', 'Rhino', 'Elephant'])(
    'that slopes carries a %s at its own height, up to the drop at its end',
    (saddle) => {
      const { go, ride, course } = riding({ saddle, placement: ramp(35) });
      go(W, 1200, ({ motion }) => {
        const expected = Math.max(-motion.z - 5, 0) * Math.tan(radians(35));
        expect(feetMetersOf(course.terrain, motion, BODIES.horse)).toBeCloseTo(expected, 4);
      });
      expect([ride.obstacle, ride.motion.z < -41, ride.motion.z > -45]).toEqual(['cliff', true, true]);
    },
  );

  it('steeper than 40° is a wall', () => {
    expect(riding({ placement: ramp(55) }).go(W, 400)).toMatchObject({ obstacle: 'prop' });
  });

  it('of planks with gaps between them crosses a gorge', () => {
    const planks = Array.from({ length: 50 }, (_, index) =>
      block([-2, 2], [0, 0.1], [0.4 * index - 10, 0.4 * index - 9.75]),
    );
    const { motion } = riding({ terrain: GORGE, placement: placed(planks.flat(), 0, -30, { fixedMeters: 0 }) }).go(
      W,
      500,
    );
    expect(motion.z).toBeLessThan(-45);
  });

  it('of stairs is climbed', () => {
    const stairs = Array.from({ length: 20 }, (_, index) =>
      block([-2, 2], [0, 0.18 * (index + 1)], [-10, 10 - 0.3 * index]),
    );
    expect(riding({ placement: placed(stairs.flat(), 0, -15) }).go(W, 400).motion.floorMeters).toBeCloseTo(3.6, 5);
  });
});

describe('the kit’s bridge', () => {
  it.each([-2.8, 0, 2.8])('takes a gallop over the river, dry and without a bump, %f m from the road’s middle', (x) => {
    const course = courseWith({ terrain: GORGE, props: [BRIDGE, propOf('rock', x, -30)] });
    const sim = fitMountSim(undefined, { ...NORTH, x, z: 10 }, course);
    const heights = [];
    for (let tick = 0; tick < 480; tick++) {
      tickMount(sim, course, { ...INPUT_AT_REST, ...SPRINT });
      const { motion, contact, wetShare } = sim.ride;
      const feet = feetMetersOf(GORGE, motion, BODIES.horse);
      heights.push(feet);
      expect([contact, wetShare]).toEqual([undefined, 0]);
      expect(Math.abs(bodyPoseOf(sim.legs).y - feet)).toBeLessThan(0.4);
      expect(Math.min(...hoovesOf(sim.legs).map(({ y }) => y))).toBeGreaterThan(feet - 0.4);
    }
    expect(sim.ride.motion.z).toBeLessThan(-48);
    expect(Math.max(...heights)).toBeCloseTo(DECK_METERS, 1);
    expect(Math.max(...heights.slice(1).map((height, tick) => Math.abs(height - heights[tick])))).toBeLessThan(0.05);
  });

  it('keeps a horse between its parapets', () => {
    const { go, ride } = riding({ terrain: GORGE, props: [BRIDGE] }, { x: 0, z: -18, headingDegrees: 25 });
    go(SPRINT, 300, ({ obstacle, wetShare }) => expect([obstacle, wetShare]).toEqual([undefined, 0]));
    expect(ride.motion.z).toBeLessThan(-45);
  });

  it('is swum under', () => {
    const { go, ride } = riding({ terrain: GORGE, props: [BRIDGE] }, { x: -12, z: -30, headingDegrees: 90 });
    go(W, 600, ({ wetShare }) => expect(wetShare).toBe(1));
    expect(ride.motion.x).toBeGreaterThan(8);
  });

  it('bears a start, a dummy and a dismounted rider, and drops them when it is deleted', () => {
    const dummies = [{ ...OVER_THE_RIVER, x: 2, isGiant: false }];
    const { go, order, ride, course } = riding({ terrain: GORGE, props: [BRIDGE], dummies }, OVER_THE_RIVER);
    order('seat');
    go({}, 80);
    const heights = () => [
      feetMetersOf(GORGE, ride.motion, BODIES.horse),
      feetMetersOf(GORGE, ride.rider, RIDER_SIZE),
      footOfDummy(ride.dummies[0], GORGE),
    ];
    expect(heights()).toEqual([0, 1, 2].map(() => expect.closeTo(DECK_METERS, 1)));
    course.placement = { ...course.placement, props: [] };
    go({}, 1);
    expect(heights()).toEqual([-2 - 1.15, -2 - 1.3, -5]);
  });
});

describe('a road', () => {
  function withPath(terrain, kind, from, to, widthMeters, fields = {}) {
    const path = pathThrough(terrain, kind, [from, to], { widthMeters, shoulderMeters: 3, depthMeters: 2.5 });
    return withPaths(terrain, [...pathsOf(terrain), { ...path, ...fields }]);
  }
  const withRoad = (terrain, fields) => withPath(terrain, 'road', { x: 0, z: 100 }, { x: 0, z: -100 }, 6, fields);

  it('keeps a horse within its fence, and has no trees on it', () => {
    const terrain = withRoad(groundOf(), { fence: 'both' });
    const props = Array.from({ length: 8 }, (_, index) => propOf('oak', index / 2, -20));
    const { go, ride } = riding({ terrain, props }, { ...NORTH, headingDegrees: 15 });
    go(W, 500, ({ obstacle, motion }) => expect([obstacle, motion.x < 4]).toEqual([undefined, true]));
    expect(ride.contact).toEqual({ obstacle: 'prop', name: 'Fence' });
  });

  it.each([0, 0.08, -0.08])('of grade %f crosses a river dry on the bridge that is fitted there', (grade) => {
    const slope = groundOf((north) => grade * north);
    const terrain = withPath(withRoad(slope), 'river', { x: -100, z: -30 }, { x: 100, z: -30 }, 14);
    const props = [joined(terrain, NOTHING_PLACED, propOf('bridge', 1, -31))];
    const { go, ride } = riding({ terrain, props });
    go(SPRINT, 420, ({ contact, wetShare }) => expect([contact, wetShare]).toEqual([undefined, 0]));
    expect(ride.motion.z).toBeLessThan(-52);
    expect(riding({ terrain }, OVER_THE_RIVER).go({}, 1).wetShare).toBeGreaterThan(0.5);
  });
});

describe('a prop that is put on the horse', () => {
  it('lets it out', () => {
    const near = fc.integer({ min: -30, max: 30 }).map((tenths) => tenths / 10);
    const anyProp = fc.record({
      kind: fc.constantFrom(...KIT_KINDS),
      x: near,
      z: near,
      headingDegrees: fc.integer({ min: -180, max: 180 }),
      scale: fc.constantFrom(0.5, 1, 2),
    });
    fc.assert(
      fc.property(anyProp, (prop) => {
        const isWayOut = (headingDegrees) => {
          const { go, course } = riding({}, { ...NORTH, headingDegrees });
          go({}, 1);
          course.placement = { ...course.placement, props: [prop] };
          const { motion } = go(W, 420);
          return Math.hypot(motion.x, motion.z) > 25;
        };
        expect([0, 90, 180, 270].some(isWayOut)).toBe(true);
      }),
      { numRuns: 40 },
    );
  });

  it('is solid again once it is out', () => {
    const { go, ride } = riding({ props: [propOf('cottage', 0, 0)] });
    expect(go(W, 120).motion.z).toBeLessThan(-8);
    go({ y: -1 }, 1200);
    expect([ride.obstacle, ride.motion.z < -3]).toEqual(['prop', true]);
  });

  it('stays solid if it has a door', () => {
    const stable = [
      ...block([-4, 4], [0, 3], [-4, -3.8]),
      ...block([-4, -3.8], [0, 3], [-4, 4]),
      ...block([3.8, 4], [0, 3], [-4, 4]),
      ...block([-4, 1], [0, 3], [3.8, 4]),
      ...block([-4, 4], [3, 3.2], [-4, 4]),
    ];
    const ride = riding({ placement: placed(stable, 0, 0) }).go(W, 200);
    expect(ride.motion.z).toBeCloseTo(-3.8 + NOSE_METERS, 1);
    expect(ride.motion.floorMeters).toBe(NO_FLOOR);
  });
});
