// How each effect looks at an age, in frames. Sizes go by the unit's radius, so that they suit a flea and a fortress.
import { Color, Matrix4, Vector3 } from 'three';
import { pointAlong, unitVector, type Point } from '../../common/maths';
import { distanceInSpace } from '../../common/vectors';
import type { Particles } from '../../render/particles';
import { EFFECT_FRAMES, EXPLODE, type Effect, type EffectKind, type Matrix } from '../core';

const WHITE = new Color(0xffffff);
const SMOKE = new Color(0xe4e6e8);
const SOOT = new Color(0x26262a);
const FLAME = new Color(0xffd978);
const EMBER = new Color(0xf0641e);
const NANO = new Color(0x62ff7c);
const WATER = new Color(0xcdeaff);
const SHOT_METERS_PER_FRAME = 1.6;
const SPRAY_FRAMES = 14;
/** Spring's usual gravity, 130 elmos a second squared. */
const FALL_METERS_PER_FRAME_SQUARED = 130 / 8 / 900;

type Look = (particles: Particles, effect: Effect, age: number, meters: number) => void;

/** A direction that is always the same for one effect and one number. */
function scatter({ frame, origin }: Effect, number: number): Vector3 {
  const noise = (axis: number): number =>
    (Math.sin(frame * 12.99 + number * 78.23 + axis * 37.72 + origin.x * 5.1 + origin.y * 9.7) * 43758.5) % 1;
  return new Vector3(noise(0), noise(1), noise(2));
}

function thrown(effect: Effect, number: number, age: number, metersPerFrame: number): Vector3 {
  const { x, y, z } = scatter(effect, number);
  const rise = (0.7 + 0.6 * Math.abs(y)) * metersPerFrame - (FALL_METERS_PER_FRAME_SQUARED * age) / 2;
  return new Vector3(0.6 * x * metersPerFrame, rise, 0.6 * z * metersPerFrame).multiplyScalar(age).add(effect.origin);
}

const rising =
  (colour: Color, frames: number): Look =>
  (particles, effect, age, meters) => {
    const drift = scatter(effect, 0).multiplyScalar(0.3).setY(1);
    particles.add(
      pointAlong(effect.origin, drift, 0.018 * meters * age),
      meters * (0.25 + 0.014 * age),
      colour,
      0.75 * (1 - age / frames),
    );
  };

const jetting =
  (from: Color, to: Color, frames: number, reach: number, width: number): Look =>
  (particles, effect, age, meters) => {
    for (let number = 0; number < 5; number++) {
      const direction = scatter(effect, number).multiplyScalar(0.18).add(effect.direction);
      const along = (reach * meters * (number + 0.5) * (0.6 + age / frames)) / 5;
      particles.add(
        pointAlong(effect.origin, direction, along),
        width * meters * (1 - number / 7),
        from.clone().lerp(to, number / 5),
        1 - age / frames,
      );
    }
  };

const blast: Look = (particles, effect, age, meters) => {
  const share = age / 24;
  for (let number = 0; number < 6; number++) {
    const colour =
      share < 0.4
        ? FLAME.clone().lerp(EMBER, share / 0.4 + number / 12)
        : EMBER.clone().lerp(SOOT, Math.min((share - 0.4) * 3, 1));
    particles.add(
      pointAlong(effect.origin, scatter(effect, number), 0.35 * meters * Math.sqrt(share)),
      meters * (0.25 + 0.45 * share),
      colour,
      0.85 * (1 - share),
    );
  }
};

const shot: Look = (particles, effect, age, meters) => {
  const { origin, target } = effect;
  const range = target ? distanceInSpace(target, origin) : 60;
  const direction = target ? unitVector(origin, target) : effect.direction;
  const metersPerFrame = Math.min(SHOT_METERS_PER_FRAME, range / 5);
  const head = (age + 1) * metersPerFrame;
  for (let number = 0; number < 12 && head < range; number++)
    particles.add(
      pointAlong(origin, direction, Math.max(head - 0.05 * meters * number, 0)),
      0.16 * meters * (1 - number / 16),
      number < 3 ? WHITE : FLAME,
      1 - number / 14,
    );
  if (target && head >= range)
    blast(particles, { ...effect, origin: target }, (2 * (head - range)) / metersPerFrame, meters / 2);
};

const LOOKS: Readonly<Record<EffectKind, Look>> = {
  smoke: rising(SMOKE, 60),
  soot: rising(SOOT, 60),
  bubbles: (particles, effect, age, meters) => rising(WATER, 30)(particles, effect, age, meters / 3),
  wake: jetting(WHITE, WATER, 30, 0.5, 0.3),
  jet: jetting(FLAME, EMBER, 5, 0.5, 0.18),
  spark: jetting(FLAME, EMBER, 7, 0.4, 0.22),
  flash: jetting(WHITE, FLAME, 4, 0.45, 0.3),
  blast,
  shot,
  nano(particles, effect, age, meters) {
    const { origin, target = origin } = effect;
    const end = scatter(effect, 0)
      .multiplyScalar(0.25 * meters)
      .add(target);
    if (age < SPRAY_FRAMES) particles.add(end.lerp(origin, 1 - age / SPRAY_FRAMES), 0.1 * meters, NANO, 0.9);
  },
  shards(particles, effect, age, meters) {
    for (let number = 0; number < 14; number++)
      particles.add(thrown(effect, number, age, 0.25), 0.07 * meters, number % 3 ? SOOT : EMBER, 2 - age / 20);
  },
  debris(particles, effect, age, meters) {
    const bits = effect.debris?.bits ?? 0;
    for (let back = 0; back < Math.min(age, 12); back++) {
      const isFire = back < 4 && (bits & EXPLODE.fire) !== 0;
      if (isFire || bits & EXPLODE.smoke)
        particles.add(
          debrisPlace(effect, age - back),
          meters * (0.2 + 0.02 * back),
          isFire ? EMBER : SOOT,
          0.6 * (1 - back / 12) * (1 - age / EFFECT_FRAMES),
        );
    }
  },
};

function debrisPlace(effect: Effect, age: number): Point {
  return thrown(effect, effect.debris?.piece ?? 0, age, 0.32);
}

export function drawEffect(particles: Particles, effect: Effect, age: number, radiusMeters: number): void {
  LOOKS[effect.kind](particles, effect, age, radiusMeters);
}

/** Where a piece that has come off is, as it tumbles. */
export function debrisMatrix(effect: Effect, start: Matrix, age: number): Matrix {
  const { x, y, z } = debrisPlace(effect, age);
  const tumble = new Matrix4().makeRotationAxis(scatter(effect, 1).addScalar(1e-3).normalize(), 0.2 * age);
  return tumble.multiply(new Matrix4().fromArray(start)).setPosition(x, y, z).elements;
}
