// The opening level's trees and rocks.
import { length } from '../../common/maths';
import { nextRandom, valueNoise } from '../../common/random';
import { groundAt, isInLakesideMeadow, type Terrain } from '../../terrain/core';
import type { Prop, PropKind } from '../core';

/** Placed one by one, to frame the opening view. */
const LANDMARKS: readonly (readonly [PropKind, number, number, number])[] = [
  ['oak', -62, 100, 1.25],
  ['birch', -70, 88, 1.1],
  ['birch', -53, 84, 0.9],
  ['oak', 24, 78, 1.1],
  ['birch', 33, 84, 1],
  ['oak', -26, 10, 1],
  ['birch', -32, 12, 0.8],
  ['rock', -54, 108, 1.1],
  ['rock', -51.5, 110, 0.6],
  ['rock', 12, 82, 1.2],
  ['rock', -2, 128, 0.7],
  ['fir', -20, -48, 1.2],
  ['fir', -27, -53, 1],
  ['fir', -12, -56, 1.1],
  ['fir', 34, -46, 1.1],
  ['fir', 41, -50, 0.9],
];

export function lakesideProps(terrain: Terrain): Prop[] {
  const random = { seed: 11 };
  const roll = (): number => nextRandom(random);
  const props = LANDMARKS.map(([kind, x, z, scale]): Prop => ({ kind, x, z, scale, headingDegrees: roll() * 360 }));
  for (let attempt = 0; attempt < 3000; attempt++) {
    const place = { x: Math.round(roll() * 490) - 245, z: Math.round(roll() * 490) - 245 };
    const pick = roll();
    const scale = 0.7 + 0.6 * roll();
    const headingDegrees = Math.round(roll() * 360);
    const meters = groundAt(terrain, place);
    const rise = (east: number, south: number): number =>
      groundAt(terrain, { x: place.x + east, z: place.z + south }) - meters;
    const isClear = isInLakesideMeadow(place) || props.some(({ x, z }) => length(x - place.x, z - place.z) < 4.5);
    if (isClear || meters < 1.2 || meters > 34 || length(rise(1, 0), rise(0, 1)) > 0.55) continue;
    if (valueNoise(place.x / 48, place.z / 48, 21) > 0.62) {
      const kind = meters > 10 || place.z < -20 ? 'fir' : pick < 0.55 ? 'oak' : 'birch';
      props.push({ kind, ...place, scale, headingDegrees });
    } else if (pick < 0.025) props.push({ kind: 'rock', ...place, scale: scale * 1.4, headingDegrees });
  }
  return props;
}
