// One square plot of grass and flowers, which is repeated over the ground.
import { BufferAttribute } from 'three';
import { lerp } from '../../common/maths';
import { nextRandom } from '../../common/random';
import type { Triple } from '../../render/shapes';

export const PLOT_METERS = 4;
const BLADES_PER_TUFT = 5;
const TUFTS_PER_FLOWER = 14;
const PETALS = 5;

export interface Plot {
  /**
   * - `position`: from the tuft's root, in metres.
   * - `tuft`: the root's x and z in the plot from 0 to 1, its rank from 0 to 1, and a random number.
   * - `part`: how far up its blade the vertex is from 0 to 1, and whether it is of a flower and of its head.
   */
  readonly attributes: Readonly<Record<string, BufferAttribute>>;
  /** Tufts come in order of rank, so the first part of the list is a thinner plot. */
  readonly index: BufferAttribute;
}

interface Corner {
  readonly at: Triple;
  readonly part: Triple;
}

interface Shape {
  readonly corners: readonly Corner[];
  readonly indices: readonly number[];
}

type Roll = (from: number, to: number) => number;

/** It arches away from the middle of its tuft. A straight one is a single triangle. */
function blade(roll: Roll, isCurved: boolean): Shape {
  const radians = roll(0, 2 * Math.PI);
  const facing = radians + roll(-0.9, 0.9);
  const footMeters = roll(0.02, 0.14);
  const height = roll(0.16, 0.34);
  const arch = height * roll(0.2, 0.7);
  const halfWidth = isCurved ? 0.016 : 0.034;
  function corner(share: number, side: number): Corner {
    const out = footMeters + arch * share * share;
    const x = out * Math.cos(radians) + side * halfWidth * Math.sin(facing);
    const z = out * Math.sin(radians) - side * halfWidth * Math.cos(facing);
    return { at: [x, lerp(-0.04, height, share), z], part: [share, 0, 0] };
  }
  const foot = [corner(0, -1), corner(0, 1)];
  if (!isCurved) return { corners: [...foot, corner(1, 0)], indices: [0, 1, 2] };
  return {
    corners: [...foot, corner(0.6, -0.8), corner(0.6, 0.8), corner(1, 0)],
    indices: [0, 1, 2, 1, 3, 2, 2, 3, 4],
  };
}

/** A stem, and a cup of petals around a centre that counts as half a head. */
function flower(roll: Roll): Shape {
  const height = roll(0.26, 0.4);
  const tilt = roll(-0.7, 0.7);
  const stem: Corner[] = [
    { at: [-0.008, 0, 0], part: [0, 1, 0] },
    { at: [0.008, 0, 0], part: [0, 1, 0] },
    { at: [0, height, 0], part: [1, 1, 0] },
  ];
  const petals = Array.from({ length: PETALS }, (_, petal): Corner => {
    const x = 0.042 * Math.cos((2 * Math.PI * petal) / PETALS);
    const z = 0.042 * Math.sin((2 * Math.PI * petal) / PETALS);
    return { at: [x, height + 0.022 + tilt * z, z], part: [1, 1, 1] };
  });
  return {
    corners: [...stem, { at: [0, height, 0], part: [1, 1, 0.5] }, ...petals],
    indices: [0, 1, 2, ...petals.flatMap((_, petal) => [3, 4 + petal, 4 + ((petal + 1) % PETALS)])],
  };
}

export function plotOf(tuftsPerSquareMeter: number, hasCurvedBlades: boolean): Plot {
  const random = { seed: 5 };
  const roll: Roll = (from, to) => lerp(from, to, nextRandom(random));
  const count = Math.round(tuftsPerSquareMeter * PLOT_METERS ** 2);
  const lists = { position: [] as number[], tuft: [] as number[], part: [] as number[] };
  const allIndices: number[] = [];
  for (let rank = 0; rank < count; rank++) {
    // Roberts's R2 sequence, of which any first part is evenly spread. The jitter hides its rows.
    const x = (0.7548777 * rank + roll(0, 0.12)) % 1;
    const z = (0.5698403 * rank + roll(0, 0.12)) % 1;
    const tuft = [x, z, rank / count, roll(0, 1)];
    const shapes = Array.from({ length: BLADES_PER_TUFT }, () => blade(roll, hasCurvedBlades));
    if (rank % TUFTS_PER_FLOWER === 3) shapes.push(flower(roll));
    for (const { corners, indices } of shapes) {
      allIndices.push(...indices.map((index) => index + lists.position.length / 3));
      for (const { at, part } of corners) {
        lists.position.push(...at);
        lists.tuft.push(...tuft);
        lists.part.push(...part);
      }
    }
  }
  const attributeOf = (list: number[], width: number): BufferAttribute =>
    new BufferAttribute(Float32Array.from(list), width);
  const position = attributeOf(lists.position, 3);
  return {
    // three shades a geometry flat unless it has normals. The shader uses the ground's.
    attributes: { position, normal: position, tuft: attributeOf(lists.tuft, 4), part: attributeOf(lists.part, 3) },
    index: new BufferAttribute(Uint16Array.from(allIndices), 1),
  };
}
