import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  chaseCamera,
  currentMode,
  fitMountSim,
  gaitNameOf,
  INPUT_AT_REST,
  riderClipOf,
  STOCK_CONTROLS,
  tickMount,
  tuningOf,
  zoneOf,
} from '../../src/mounts/core';
import { STOCK_TABLES } from '../../src/mounts/model/stock';
import { groundAt } from '../../src/terrain/core';
import { courseWith, groundOf, NORTH, riding, SPRINT, W } from './course';

const stickAt = (degrees) => ({ x: Math.sin((degrees * Math.PI) / 180), y: Math.cos((degrees * Math.PI) / 180) });
const tree = (x, z, kind = 'oak') => ({ kind, x, z, scale: 1, headingDegrees: 0 });
const hurt = (part, damage) => ({ kind: 'hurt', part, damage });
const apart = (a, b) => Math.hypot(a.x - b.x, a.z - b.z);

describe('the stick', () => {
  it.each([
    [9, 'forward', 'forward'],
    [11, 'lean', 'lean'],
    [88, 'lean', 'lean'],
    [90, 'steep', 'steep'],
    [119, 'steep', 'steep'],
    [135, 'steep', 'steerBack'],
    [171, 'straightBack', 'straightBack'],
  ])('at %d° is %s under way and %s at rest, on either side', (degrees, moving, stopped) => {
    for (const stick of [stickAt(degrees), stickAt(-degrees)])
      expect([true, false].map((isMoving) => zoneOf(stick, STOCK_CONTROLS, isMoving))).toEqual([moving, stopped]);
  });

  it('follows angles that were tuned', () => {
    const controls = { ...STOCK_CONTROLS, maxForwardDegrees: 30, maxLeanDegrees: 60, maxSteepDegrees: 100 };
    expect([25, 70, 110].map((degrees) => zoneOf(stickAt(degrees), controls, true))).toEqual([
      'forward',
      'steep',
      'rest',
    ]);
  });

  it("of a gamepad is not let go by passing the middle, while a key's is at once", () => {
    const course = courseWith();
    function targets(isGamepad) {
      const sim = fitMountSim(undefined, NORTH, course);
      return [1, 1, 0, 0, 0, 0, 0, 0, 0].map((y) => {
        tickMount(sim, course, { ...INPUT_AT_REST, y }, isGamepad);
        return sim.ride.motion.target;
      });
    }
    // 0.1 s is six ticks.
    expect([true, false].map((isGamepad) => targets(isGamepad).indexOf('Stationary'))).toEqual([2 + 6, 2]);
  });
});

describe('a steep turn', () => {
  it('slows the mount by the factor times AccelToStationary', () => {
    const { go } = riding({ controls: { ...STOCK_CONTROLS, steepFactor: 0.5 } });
    go(W, 120);
    expect(go({ x: 1 }, 30).motion.speedCmPerSecond).toBeCloseTo(750 - 0.5 * 600 * 0.5);
  });

  it('drifts at speed, so that the body points inside its path, and not at a walk', () => {
    function slipDegrees(stick) {
      const { go } = riding();
      go(stick, 200);
      const before = { ...go({ x: 1 }, 20).motion };
      const { x, z, headingDegrees } = go({ x: 1 }, 1).motion;
      return (before.headingDegrees + headingDegrees) / 2 - (Math.atan2(x - before.x, before.z - z) * 180) / Math.PI;
    }
    expect(slipDegrees(SPRINT)).toBeGreaterThan(20);
    expect(slipDegrees({ y: 0.5 })).toBeCloseTo(0);
  });
});

it('lets the legs pass through each slower gait when the rider lets go', () => {
  const course = courseWith();
  const gaits = new Set();
  const modes = [];
  const sim = fitMountSim(undefined, { ...NORTH, z: 100 }, course);
  for (let tick = 0; tick < 240; tick++) tickMount(sim, course, { ...INPUT_AT_REST, ...SPRINT });
  for (let tick = 0; tick < 240; tick++) {
    tickMount(sim, course, INPUT_AT_REST);
    gaits.add(gaitNameOf(sim.legs));
    const { speedCmPerSecond: speed, target } = sim.ride.motion;
    if (speed <= 750 && speed > 250) modes.push(`${currentMode(tuningOf(STOCK_TABLES), speed)} ${target}`);
  }
  expect([...gaits]).toEqual(['Gallop', 'Canter', 'Trot', 'Walk', 'Stand']);
  expect([...new Set(modes)]).toEqual(['Run Stationary']);
});

describe('the ground', () => {
  const ramp = (degrees) => groundOf((north) => Math.max(north - 20, 0) * Math.tan((degrees * Math.PI) / 180));

  it.each([
    ['cliff', { terrain: ramp(50) }],
    ['cliff', { terrain: ramp(-50) }],
    ['tree', { props: [tree(0.1, -20)] }],
    ['rock', { props: [tree(0, -21, 'rock')] }],
    ['box', { boxes: [{ x: 0, z: -21, headingDegrees: 90, widthMeters: 2, depthMeters: 9, heightMeters: 2 }] }],
    ['giant', { dummies: [{ ...NORTH, z: -20.5, isGiant: true }] }],
  ])('stops a sprint at a %s, and lets it back away (%#)', (obstacle, settings) => {
    const { go, ride } = riding(settings);
    expect(go(SPRINT, 400)).toMatchObject({ obstacle, motion: { speedCmPerSecond: 0 } });
    expect(-ride.motion.z).toBeGreaterThan(18);
    expect(-ride.motion.z).toBeLessThan(19.3);
    expect(go({ y: -1 }, 120).motion.z).toBeGreaterThan(-17.5);
  });

  it('lets it climb 35°, and slide past a trunk that it only grazes', () => {
    expect(riding({ terrain: ramp(35) }).go(W, 400).motion.z).toBeLessThan(-40);
    const { motion } = riding({ props: [tree(0.62, -20)] }).go(W, 400);
    expect([motion.z < -40, motion.x < 0]).toEqual([true, true]);
  });

  it('leaves a swimmer 35% of its speed', () => {
    expect(riding({ terrain: { ...groundOf(), seaMeters: 3 } }).go(W, 300).motion.speedCmPerSecond).toBeCloseTo(262.5);
  });

  it('never lets the mount into a trunk or the camera into a hill', () => {
    const terrain = groundOf((north, east) => 4 * Math.sin(north / 7) * Math.cos(east / 5));
    const props = Array.from({ length: 100 }, (_, index) =>
      tree(((index * 37) % 61) - 30.3, ((index * 53) % 59) - 29.5),
    );
    const axis = fc.integer({ min: -10, max: 10 }).map((tenths) => tenths / 10);
    const input = fc.record({
      x: axis,
      y: axis,
      sprint: fc.boolean(),
      lookYawDegrees: fc.integer({ min: -180, max: 180 }),
      lookPitchDegrees: fc.integer({ min: -55, max: 55 }),
    });
    fc.assert(
      fc.property(
        fc.array(input, { minLength: 8, maxLength: 8 }),
        fc.constantFrom('Horse', 'Rhino', 'Elephant'),
        (inputs, saddle) => {
          const { go } = riding({ terrain, props, saddle });
          let nearest = Infinity;
          let lowest = Infinity;
          for (const held of inputs) {
            go(held, 70, ({ motion, boom }) => {
              const camera = chaseCamera(terrain, boom);
              lowest = Math.min(lowest, camera.y - groundAt(terrain, camera));
              nearest = Math.min(nearest, ...props.map((prop) => apart(prop, motion)));
            });
          }
          expect([nearest > 0.3, lowest > 0.5]).toEqual([true, true]);
        },
      ),
      { numRuns: 25, seed: 5 },
    );
  });
});

describe('damage', () => {
  it("costs endurance by each part's modifier, and holds regeneration back", () => {
    const { order, go } = riding({ saddle: 'Horse_Defense' });
    expect(order(hurt('rider', 30)).motion.endurance).toBe(70);
    expect(order(hurt('mount', 40)).motion.endurance).toBeCloseTo(70 - 40 * (1 - 0.65));
    expect(go({}, 85).motion.endurance).toBeCloseTo(56);
    expect(go({}, 64).motion.endurance).toBeCloseTo(56 + 12, 0);
  });

  it('throws the rider when it empties endurance, which a sprint alone does not', () => {
    const { order, go } = riding();
    expect(go({ ...SPRINT, x: 1 }, 1510)).toMatchObject({ motion: { isExhausted: true }, rider: { phase: 'mounted' } });
    expect(order(hurt('rider', 5)).rider.phase).toBe('thrown');
    expect(go({}, 110).rider.phase).toBe('onFoot');
  });
});

describe('the rider', () => {
  it('halts, dismounts, walks off, whistles and mounts again, by the clips in the table', () => {
    const { order, go, ride, course } = riding({ saddle: 'Rhino' });
    const clips = new Set();
    const note = () => clips.add(riderClipOf(ride, 'Trot', course.tables).clip);
    go(W, 120, note);
    order('seat');
    expect(go(W, 200, note)).toMatchObject({ rider: { phase: 'onFoot' } });
    go({ y: -1, sprint: true }, 240);
    expect(order('seat').refusal.text).toContain('whistle');
    while (ride.wander.isCalled) go({}, 1);
    order('seat');
    expect(go({}, 90, note).rider.phase).toBe('mounted');
    expect([...clips]).toEqual(['Ride_Rock', 'Dismount_Slide', 'OnFoot', 'Mount_Climb']);
  });

  it("leaves a mount that wanders near by at its own speed, not the saddle's", () => {
    const { order, go } = riding();
    let fastest = 0;
    let farthest = 0;
    order('seat');
    go({}, 3600, ({ motion, rider }) => {
      [fastest, farthest] = [Math.max(fastest, motion.speedCmPerSecond), Math.max(farthest, apart(motion, rider))];
    });
    expect([fastest, farthest > 4, farthest < 12]).toEqual([130, true, true]);
  });
});

it('has a camera that answers the sprint key before the speed does', () => {
  const { go } = riding();
  const { meters } = go(W, 300).boom;
  const { boom, cameraMode, motion } = go(SPRINT, 12);
  // In 0.2 s the speed has made a sixth of its way, and the camera about half of its 2.5 m.
  expect([cameraMode, motion.speedCmPerSecond]).toEqual(['Sprint', expect.closeTo(820)]);
  expect(boom.meters - meters).toBeCloseTo(2.5 * (1 - Math.exp(-0.2 / 0.3)), 1);
});
