// What stands in the valley: a village, a tower, a bridge, and woods.
import { distanceBetween, smoothstep, type Place } from '../../../common/maths';
import { nextRandom, valueNoise } from '../../../common/random';
import { crossingsOf, groundAt, isOnPath, slopeDegreesAt, waterAt, type Terrain } from '../../../terrain/core';
import { joined, NOTHING_PLACED, runFrom, type Prop } from '../../core';
import { TOWER_HILL, VILLAGE_GREEN } from './ground';

const piece = (kind: string, x: number, z: number, headingDegrees: number, scale = 1): Prop => ({
  kind,
  x,
  z,
  headingDegrees,
  scale,
});

function run(kind: string, x: number, z: number, headingDegrees: number, count: number): Prop[] {
  return runFrom({ x, z, headingDegrees }, { ...piece(kind, x, z, 0), isTilted: true }, count);
}

/** The cottages face the road or the green. */
function village(): Prop[] {
  return [
    piece('cottage', 44, 18, 186),
    piece('cottage', 62, 20, 194, 0.9),
    piece('cottage', 77, 10, 125, 1.05),
    piece('cottage', 96, 2, 190, 1.2),
    piece('cottage', 115, 16, 250),
    piece('cottage', 126, 44, 208, 0.95),
    piece('cottage', 143, 52, 214),
    piece('cottage', 56, 49, 10, 0.95),
    piece('cottage', 75, 54, 14),
    piece('cottage', 112, 68, 26, 1.1),
    piece('well', 95, 26, 15),
    piece('oak', 106, 32, 40, 1.15),
    piece('birch', 52, 6, 0),
    piece('birch', 94, 62, 90, 0.9),
    piece('oak', 132, 26, 200),
    piece('oak', 36, 50, 120, 0.9),
    ...run('wall', 8, 23.5, 90, 6),
    ...run('wall', 8, 36, 90, 6),
    ...run('fence', 128, 4, 20, 8),
    ...run('fence', 128, 4, 110, 12),
    { ...piece('tower', TOWER_HILL.x, TOWER_HILL.z, 20, 1.25), name: 'Watchtower' },
  ];
}

function bridges(terrain: Terrain): Prop[] {
  return crossingsOf(terrain).flatMap(({ x, z }) => joined(terrain, NOTHING_PLACED, piece('bridge', x, z, 0)) ?? []);
}

/** From 0 in the open to 1 in a wood. Woods thicken toward the mountains, and keep back from the buildings. */
function woodedShareAt(place: Place, heightMeters: number): number {
  const patches = valueNoise(place.x / 85 + 40, place.z / 85 + 40, 6) + 0.24 * smoothstep(6, 26, heightMeters);
  const clearing =
    smoothstep(70, 105, distanceBetween(place, VILLAGE_GREEN)) * smoothstep(28, 55, distanceBetween(place, TOWER_HILL));
  return smoothstep(0.54, 0.68, patches) * smoothstep(85, 55, heightMeters) * clearing;
}

/** One try in each square of a grid, which keeps them apart. */
function woods(terrain: Terrain): Prop[] {
  const SQUARE_METERS = 8;
  const REACH_METERS = 440;
  const random = { seed: 5 };
  const roll = (): number => nextRandom(random);
  const props: Prop[] = [];
  for (let north = -REACH_METERS; north < REACH_METERS; north += SQUARE_METERS) {
    for (let west = -REACH_METERS; west < REACH_METERS; west += SQUARE_METERS) {
      const place = { x: west + Math.round(60 * roll()) / 10, z: north + Math.round(60 * roll()) / 10 };
      const heightMeters = groundAt(terrain, place);
      const chance = roll();
      const isTree = chance < 0.62 * woodedShareAt(place, heightMeters);
      const isRock = chance > 0.994 && distanceBetween(place, VILLAGE_GREEN) > 75;
      if (!isTree && !isRock) continue;
      const isWet = heightMeters < waterAt(terrain, place) + 1;
      if (isWet || slopeDegreesAt(terrain, place) > 30 || isOnPath(terrain, place, 5)) continue;
      const broadleaf = roll() < 0.62 ? 'oak' : 'birch';
      const tree = heightMeters > 7 + 9 * roll() ? 'fir' : broadleaf;
      const scale = Math.round(80 + 65 * roll()) / 100;
      props.push(piece(isTree ? tree : 'rock', place.x, place.z, Math.round(360 * roll()), scale));
    }
  }
  return props;
}

export function valleyProps(terrain: Terrain): Prop[] {
  return [...village(), ...bridges(terrain), ...woods(terrain)];
}
