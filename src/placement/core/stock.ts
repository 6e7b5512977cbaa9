// The trees and the rock, as faceted shapes with a colour for each piece.
import { length } from '../../common/maths';
import { cos, sin } from '../../common/portable-maths';
import { linearChannelsOf, type KitGeometry } from './kit';
import type { StockKind } from './placement';

type Triple = readonly [x: number, y: number, z: number];

interface StockMesh extends KitGeometry {
  readonly name: string;
}

interface Piece {
  readonly colour: number;
  readonly vertices: readonly Triple[];
  readonly indices: readonly number[];
}

const GOLDEN = (1 + Math.sqrt(5)) / 2;
// prettier-ignore
const ICOSAHEDRON_VERTICES: readonly Triple[] = [
  [-1, GOLDEN, 0], [1, GOLDEN, 0], [-1, -GOLDEN, 0], [1, -GOLDEN, 0],
  [0, -1, GOLDEN], [0, 1, GOLDEN], [0, -1, -GOLDEN], [0, 1, -GOLDEN],
  [GOLDEN, 0, -1], [GOLDEN, 0, 1], [-GOLDEN, 0, -1], [-GOLDEN, 0, 1],
];
// prettier-ignore
const ICOSAHEDRON_INDICES = [
  0, 11, 5, 0, 5, 1, 0, 1, 7, 0, 7, 10, 0, 10, 11, 1, 5, 9, 5, 11, 4, 11, 10, 2, 10, 7, 6, 7, 1, 8,
  3, 9, 4, 3, 4, 2, 3, 2, 6, 3, 6, 8, 3, 8, 9, 4, 9, 5, 2, 4, 11, 6, 2, 10, 8, 6, 7, 9, 8, 1,
];

function ring(sides: number, radius: number, y: number, turnRadians = 0): Triple[] {
  return Array.from({ length: sides }, (_, side) => {
    const radians = turnRadians + (2 * Math.PI * side) / sides;
    return [radius * sin(radians), y, radius * cos(radians)];
  });
}

/** It reaches a metre into the ground, so that it never floats on a slope. */
function trunk(colour: number, radius: number, height: number): Piece {
  const foot = ring(5, radius, -1);
  const indices = foot.flatMap((_, side) => {
    const next = (side + 1) % 5;
    return [side, next, side + 5, next, next + 5, side + 5];
  });
  return { colour, vertices: [...foot, ...ring(5, 0.6 * radius, height)], indices };
}

/** A cone whose middle is at `y`. Each is turned by its height, so that no two line up. */
function tier(colour: number, radius: number, height: number, y: number): Piece {
  const rim = ring(6, radius, y - height / 2, y);
  const indices = rim.flatMap((_, side) => [side, (side + 1) % 6, 6, (side + 1) % 6, side, 7]);
  return { colour, vertices: [...rim, [0, y + height / 2, 0], [0, y - height / 2, 0]], indices };
}

/** A stretched icosahedron. Each is turned by its place, so that no two look alike. */
function lump(colour: number, radii: Triple, at: Triple): Piece {
  const [yaw, pitch] = at;
  const vertices = ICOSAHEDRON_VERTICES.map(([x, y, z]): Triple => {
    const pitchedZ = y * sin(pitch) + z * cos(pitch);
    const turned = [
      x * cos(yaw) + pitchedZ * sin(yaw),
      y * cos(pitch) - z * sin(pitch),
      pitchedZ * cos(yaw) - x * sin(yaw),
    ];
    const along = (axis: 0 | 1 | 2): number => at[axis] + (radii[axis] * turned[axis]!) / length(1, GOLDEN);
    return [along(0), along(1), along(2)];
  });
  return { colour, vertices, indices: ICOSAHEDRON_INDICES };
}

function meshOf(name: string, pieces: readonly Piece[]): StockMesh {
  const positions: number[] = [];
  const colours: number[] = [];
  const indices: number[] = [];
  for (const piece of pieces) {
    const colour = linearChannelsOf(piece.colour);
    indices.push(...piece.indices.map((index) => index + positions.length / 3));
    positions.push(...piece.vertices.flat());
    colours.push(...piece.vertices.flatMap(() => colour));
  }
  return {
    name,
    positions: new Float32Array(positions),
    colours: new Float32Array(colours),
    indices: new Uint32Array(indices),
  };
}

export const STOCK: Readonly<Record<StockKind, StockMesh>> = {
  fir: meshOf('Fir', [
    trunk(0x5d4330, 0.35, 2),
    tier(0x2c6444, 2.7, 4.6, 3.8),
    tier(0x357449, 2.1, 4, 6.2),
    tier(0x41854f, 1.4, 3.6, 8.6),
  ]),
  oak: meshOf('Oak', [
    trunk(0x6b4a33, 0.55, 4),
    lump(0x5c9a3c, [3.3, 2.7, 3.3], [0, 5.8, 0]),
    lump(0x4d8b3a, [2.2, 1.8, 2.2], [2.3, 4.4, 0.8]),
    lump(0x6ca844, [2.1, 1.7, 2.1], [-2, 4.7, -1.1]),
  ]),
  birch: meshOf('Birch', [
    trunk(0xe6e0d2, 0.26, 4),
    lump(0xe0ad3c, [2, 2.9, 2], [0, 5.8, 0]),
    lump(0xd9932f, [1.4, 1.6, 1.4], [1.1, 4.2, 0.5]),
  ]),
  rock: meshOf('Rock', [
    lump(0x99948c, [1.5, 1.1, 1.2], [0, 0.4, 0]),
    lump(0x8a8683, [0.8, 0.6, 0.9], [1.4, 0.1, 0.6]),
  ]),
};
