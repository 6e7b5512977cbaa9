import fc from 'fast-check';
import { Scene, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { BODIES, BODY_NAMES, gaitNameOf, legsAt, RIDER_CLIPS, seatOf, tickLegs } from '../../src/mounts/core';
import { createAnimal, createRider } from '../../src/mounts/view/figures';

const DEGREE = Math.PI / 180;
const TOP_SPEED = { horse: 14, rhino: 10, elephant: 7 };
const LOOK = { saddle: 'Plain', hideMane: false, hideTail: false, attackShare: null };
const stage = () => ({ scene: new Scene(), terrainUniforms: {} });
const ANIMALS = Object.fromEntries(BODY_NAMES.map((body) => [body, createAnimal(stage(), body)]));

const flat = () => 0;
const rough = ({ x, z }) => 1.5 * Math.sin(x / 7 + z / 9) + 0.15 * Math.sin(1.3 * x) * Math.cos(1.1 * z);
const hillside = (degrees) => (place) => -place.z * Math.tan(degrees * DEGREE);

/** Moves an animal through stages, as a movement rule would, and calls `watch` after each tick. */
function ride(body, footing, stages, watch = () => {}) {
  const stance = { x: 0, z: 0, headingDegrees: 0 };
  const legs = legsAt(body, stance, footing);
  let now = 0;
  for (const { seconds, speed = 0, turn = 0, drift = 0, acceleration = 7 } of stages) {
    for (let tick = 0; tick < seconds * 60; tick++) {
      now += Math.max(-acceleration / 60, Math.min(speed - now, acceleration / 60));
      stance.headingDegrees += turn / 60;
      stance.x += (now / 60) * Math.sin((stance.headingDegrees - drift) * DEGREE);
      stance.z -= (now / 60) * Math.cos((stance.headingDegrees - drift) * DEGREE);
      tickLegs(legs, stance, footing);
      watch(legs);
    }
  }
  return legs;
}

/** Reads the soles off the meshes. Each bone must end where the next begins, so a leg cannot cheat by coming apart. */
function drawnSoles(legs, blend) {
  const animal = ANIMALS[legs.body];
  animal.show(legs, blend, 0, LOOK);
  const [uppers, lowers, feet] = ['upper', 'lower', 'foot'].map((name) =>
    animal.root.getObjectsByProperty('name', name),
  );
  const below = (part, meters) => part.localToWorld(new Vector3(0, -meters, 0));
  return BODIES[legs.body].limbs.map((limb, leg) => {
    const kneeGap = below(uppers[leg], limb.upperMeters).distanceTo(below(lowers[leg], 0));
    const ankleGap = below(lowers[leg], limb.lowerMeters).distanceTo(below(feet[leg], 0));
    if (!(kneeGap + ankleGap < 1e-6)) throw new Error(`Leg ${leg} has come apart.`);
    return below(feet[leg], limb.footMeters);
  });
}

/** The furthest that any planted hoof gets from where it landed, or from the ground, at ticks and between them. */
function measure(body, footing, stages) {
  const landed = [];
  const result = { slipMeters: 0, gapMeters: 0, plantedShare: 0 };
  let ticks = 0;
  ride(body, footing, stages, (legs) => {
    const halfway = drawnSoles(legs, 0.5);
    const soles = drawnSoles(legs, 1);
    ticks++;
    for (const [leg, { swing }] of legs.steps.entries()) {
      if (swing < 1) landed[leg] = null;
      else {
        result.plantedShare += 1 / 4;
        for (const sole of landed[leg] ? [halfway[leg], soles[leg]] : [soles[leg]]) {
          result.slipMeters = Math.max(result.slipMeters, sole.distanceTo((landed[leg] ??= sole)));
          result.gapMeters = Math.max(result.gapMeters, Math.abs(sole.y - footing(sole)));
        }
      }
    }
  });
  return { ...result, plantedShare: result.plantedShare / ticks };
}

/** Footfalls at a steady speed, with phases counted from the left hind. */
function footfalls(body, speed, before = []) {
  const history = [];
  const legs = ride(body, flat, [...before, { seconds: 24, speed }], ({ steps }) =>
    history.push(steps.map(({ hoof }) => hoof.y === 0)),
  );
  const steady = history.slice(-1200);
  const landings = [0, 1, 2, 3].map((leg) =>
    steady.flatMap((down, tick) => (tick && down[leg] && !steady[tick - 1][leg] ? [tick] : [])),
  );
  const first = landings[0][0];
  const last = landings[0].at(-1);
  const period = (last - first) / (landings[0].length - 1);
  const strides = steady.slice(first, last);
  return {
    name: gaitNameOf(legs),
    hertz: 60 / period,
    phases: landings.map((ticks) => (ticks[3] - landings[0][3]) / period),
    duty: strides.flat().filter(Boolean).length / (4 * strides.length),
    hasFlight: strides.some((down) => !down.includes(true)),
  };
}

function expectPhases(phases, expected) {
  for (const [leg, phase] of phases.entries()) {
    const error = phase - expected[leg];
    expect(Math.abs(error - Math.round(error)), `leg ${leg}`).toBeLessThan(0.05);
  }
}

describe.each(BODY_NAMES)('the hooves of the %s', (body) => {
  const top = TOP_SPEED[body];
  const tour = [
    { seconds: 0.5 },
    { seconds: 2, speed: 1.4 },
    { seconds: 3, speed: top },
    { seconds: 2, speed: top, turn: 60 },
    { seconds: 1.5, speed: top / 2, turn: -160, drift: -35 },
    { seconds: 2, acceleration: 12 },
    { seconds: 2, turn: 160 },
    { seconds: 2, speed: -1.5 },
    { seconds: 4, speed: 25 },
    { seconds: 2, acceleration: Infinity },
  ];

  it.each([
    ['flat ground', flat],
    ['rough ground', rough],
    ['a 40° hillside', hillside(40)],
  ])('slip under 2 cm through starts, turns, backing up and a dead stop on %s', (_, footing) => {
    const { slipMeters, gapMeters, plantedShare } = measure(body, footing, tour);
    expect(slipMeters).toBeLessThan(0.02);
    expect(gapMeters).toBeLessThan(0.02);
    // Hooves that never landed would not slip either.
    expect(plantedShare).toBeGreaterThan(0.4);
  });

  it('slip under 2 cm on any ride, and end square on the ground', () => {
    const between = (min, max) => fc.integer({ min, max });
    const stages = fc.array(
      fc.record({
        seconds: fc.constantFrom(0.1, 0.4, 1),
        speed: between(-3, 25),
        turn: between(-160, 160),
        drift: between(-35, 35),
        acceleration: fc.constantFrom(4, 15, 60),
      }),
      { minLength: 1, maxLength: 4 },
    );
    const property = fc.property(stages, between(-25, 25), (moves, degrees) => {
      const footing = (place) => rough(place) + hillside(degrees)(place);
      expect(measure(body, footing, moves).slipMeters).toBeLessThan(0.02);
      const legs = ride(body, footing, [...moves, { seconds: 5, acceleration: Infinity }]);
      expect(gaitNameOf(legs)).toBe('Stand');
      for (const sole of drawnSoles(legs, 1)) expect(sole.y).toBeCloseTo(footing(sole), 2);
    });
    fc.assert(property, { numRuns: 30 });
  });

  it('follow ground that is sculpted under them, without a step', () => {
    let height = 0;
    const stance = { x: 3, z: 4, headingDegrees: 30 };
    const footing = () => height;
    const legs = legsAt(body, stance, footing);
    const before = drawnSoles(legs, 1);
    height = 5;
    tickLegs(legs, stance, footing);
    for (const [leg, sole] of drawnSoles(legs, 1).entries()) {
      expect(sole.distanceTo(before[leg].setY(5))).toBeLessThan(0.001);
    }
    expect(seatOf(legs).y).toBeCloseTo(5 + BODIES[body].seatMeters);
  });
});

describe('gaits', () => {
  // Legs are left hind, right hind, left fore, right fore. The gallop's figures are from Witte, Hirst and Wilson 2006.
  it.each([
    ['Walk', 1.5, [0.8, 1], [0.58, 0.66], [0, 0.5, 0.25, 0.75]],
    ['Trot', 2.5, [1.2, 1.5], [0.35, 0.47], [0, 0.5, 0.5, 0]],
    ['Canter', 7.5, [1.6, 1.9], [0.28, 0.4], [0, 0.25, 0.25, 0.5]],
    ['Gallop', 9, [2, 2.04], [0.24, 0.31], [0, 0.18, 0.31, 0.5]],
    ['Gallop', 17, [2.37, 2.41], [0.17, 0.23], [0, 0.15, 0.35, 0.52]],
  ])("give a horse's %s at %f m/s its cadence, duty and footfalls", (name, speed, hertz, duty, phases) => {
    const seen = footfalls('horse', speed);
    expect(seen).toMatchObject({ name, hasFlight: name !== 'Walk' });
    expect(seen.hertz).toSatisfy((value) => value >= hertz[0] && value <= hertz[1]);
    expect(seen.duty).toSatisfy((value) => value >= duty[0] && value <= duty[1]);
    expectPhases(seen.phases, phases);
  });

  it('keep an elephant in walking order, with a foot always down', () => {
    const slow = footfalls('elephant', 0.4);
    const fast = footfalls('elephant', 6.8);
    expectPhases(slow.phases, [0, 0.5, 0.15, 0.65]);
    expectPhases(fast.phases, [0, 0.5, 0.23, 0.73]);
    expect(slow.hertz).toBeCloseTo(0.5, 1);
    expect(fast.hertz).toBeCloseTo(1.4, 1);
    expect(fast).toMatchObject({ name: 'Walk', hasFlight: false });
  });

  it.each([1.5, 4, 7, 10])("give a rhino a horse's footfalls at %f m/s, with longer on the ground", (speed) => {
    const rhino = footfalls('rhino', speed);
    const horse = footfalls('horse', speed);
    expectPhases(rhino.phases, horse.phases);
    expect(rhino.duty).toBeGreaterThan(horse.duty);
  });

  it('back up in diagonal pairs', () => {
    expectPhases(footfalls('horse', -1.2).phases, [0, 0.5, 0.5, 0]);
  });

  it('lead with the left foreleg after a left turn', () => {
    expectPhases(footfalls('horse', 7, [{ seconds: 3, speed: 7, turn: -40 }]).phases, [0, -0.25, 0.25, 0]);
  });

  it.each([5, Infinity])('pass through each slower gait when braking at %f m/s²', (acceleration) => {
    const names = [];
    ride(
      'horse',
      flat,
      [
        { seconds: 3, speed: 13 },
        { seconds: 5, acceleration },
      ],
      (legs) => {
        if (names.at(-1) !== gaitNameOf(legs)) names.push(gaitNameOf(legs));
      },
    );
    expect(names.slice(names.indexOf('Gallop'))).toEqual(['Gallop', 'Canter', 'Trot', 'Walk', 'Stand']);
  });
});

describe('the body', () => {
  it('pitches with the slope', () => {
    expect(ride('horse', hillside(30), [{ seconds: 1 }]).bodyPose.pitchRadians / DEGREE).toBeCloseTo(30, 0);
  });

  it.each([1, -1])('carries the saddle to the inside of a turn (%i)', (side) => {
    const legs = ride('horse', flat, [{ seconds: 3, speed: 8, turn: 30 * side }]);
    const { x, z, headingDegrees } = legs.stance;
    const seat = seatOf(legs);
    const rightMeters =
      (seat.x - x) * Math.cos(headingDegrees * DEGREE) + (seat.z - z) * Math.sin(headingDegrees * DEGREE);
    // In full balance it would lean 23°, which puts a saddle 1.6 m high 0.63 m inside.
    expect(rightMeters * side).toSatisfy((meters) => meters > 0.3 && meters < 0.63);
  });

  it.each(BODY_NAMES)('of the %s is drawn under the saddle that the rules use, in under 4,000 triangles', (body) => {
    const legs = ride(body, rough, [{ seconds: 2, speed: 6, turn: 50 }]);
    for (const saddle of ['Plain', 'Defense', 'Maneuverability', 'Speed']) {
      ANIMALS[body].show(legs, 0.4, 0, { ...LOOK, saddle });
      let corners = 0;
      ANIMALS[body].root.traverse((part) => (corners += part.geometry.attributes.position.count));

      expect(corners / 3).toBeLessThan(4000);
    }
    expect(new Vector3().setFromMatrixPosition(ANIMALS[body].saddle.matrix).distanceTo(seatOf(legs, 0.4))).toBeLessThan(
      1e-6,
    );
  });
});

describe('the rider', () => {
  const ground = { x: -1.5, y: 0, z: 0, headingDegrees: 0, metersPerSecond: 0, walkedMeters: 0 };
  const clips = [...Object.values(RIDER_CLIPS).flat(), 'Thrown', 'OnFoot'];

  function seat(body) {
    const rider = createRider(stage());
    ANIMALS[body].show(ride(body, flat, []), 1, 0, LOOK);
    const show = (look, seconds) => {
      rider.show(ANIMALS[body], { clip: 'Idle_Sit', share: 0, ground, weapon: null, ...look }, seconds);
      return rider.root.children.filter((part) => part.isMesh).map((part) => part.position.clone());
    };
    return { rider, show };
  }

  it('does not move when the clip changes while the clock is paused, and arrives once it is stepped', () => {
    const { show } = seat('horse');
    const clip = fc.constantFrom(...clips);
    let seconds = 0;
    fc.assert(
      fc.property(clip, clip, (from, to) => {
        const before = show({ clip: from, share: 0.5 }, ++seconds);
        const after = show({ clip: to, share: 0.5 }, seconds);
        for (const [part, place] of after.entries()) expect(place.distanceTo(before[part])).toBeLessThan(1e-6);
        const [hips] = show({ clip: 'OnFoot' }, ++seconds);
        expect(hips.x).toBeCloseTo(ground.x);
      }),
    );
  });

  it.each([1, -1])('draws a swung weapon at its grip, with a hand on it (side %i)', (side) => {
    const { rider, show } = seat('horse');
    const grip = new Vector3(0.9 * side, 1.9, -0.2);
    const direction = new Vector3(0.6 * side, 0, -0.8);
    show(
      { weapon: { shape: 'Sword', swing: { grip, direction, up: { x: 0, y: 1, z: 0 }, twistDegrees: 20 * side } } },
      1,
    );
    const tip = rider.root.getObjectByName('Sword').localToWorld(new Vector3(0, 0, 1));
    expect(tip.distanceTo(grip.clone().add(direction))).toBeLessThan(1e-6);
    const fists = rider.root
      .getObjectsByProperty('name', 'forearm')
      .map((arm) => arm.localToWorld(new Vector3(0, -0.3, 0)));
    expect(Math.min(...fists.map((fist) => fist.distanceTo(grip)))).toBeLessThan(0.02);
  });
});
