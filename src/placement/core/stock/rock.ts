// A boulder with smaller stones beside it. Each is a ball from which flat faces have been split off.
import { smoothstep } from '../../../common/maths';
import { linearOfHex } from '../../../terrain/core';
import { ball, bearing, crossOf, dotOf, FULL_TURN, GOLDEN_ANGLE, mixed, moved, scaled, TISSUE, unit, UP } from './mesh';
import type { BallGrid, Roll, Solid, Triple } from './mesh';

const GREYS = [0x9a958d, 0x8d8c8e, 0xa0968a];
const MOSS = 0x6d8a42;
const CUT_COUNT = 11;

/** By detail: the boulder's grid, then those of the stones. */
// prettier-ignore
const GRIDS: readonly (readonly BallGrid[])[] = [
  [{ rings: 6, sides: 11 }, { rings: 3, sides: 7 }, { rings: 2, sides: 5 }],
  [{ rings: 4, sides: 8 }, { rings: 2, sides: 5 }, { rings: 2, sides: 5 }],
  [{ rings: 3, sides: 6 }, { rings: 2, sides: 4 }],
  [{ rings: 2, sides: 5 }, { rings: 1, sides: 4 }],
  [{ rings: 1, sides: 5 }],
];

/** Gives each face vertices of its own, so that it shades flat. Moss grows on the faces that look up. */
function faceted({ vertices, indices, tissue }: Solid, mossShare: number): Solid {
  const moss = linearOfHex(MOSS);
  const corners = indices.map((index, corner) => {
    const first = corner - (corner % 3);
    const edge = (to: number): Triple => moved(vertices[indices[first + to]!]!.at, vertices[indices[first]!]!.at, -1);
    const normal = unit(crossOf(edge(1), edge(2)));
    const { at, colour } = vertices[index]!;
    return { at, normal, colour: mixed(colour, moss, mossShare * smoothstep(0.7, 0.95, dotOf(normal, UP))) };
  });
  return { vertices: corners, indices: corners.map((_, index) => index), tissue };
}

function stone(grid: BallGrid, centre: Triple, radii: Triple, grey: Triple, roll: Roll): Solid {
  const turn = roll(0, FULL_TURN);
  const cuts = Array.from({ length: CUT_COUNT }, (_, index) => ({
    normal: bearing(turn + index * GOLDEN_ANGLE + roll(-0.5, 0.5), 0.95 - (1.3 * index) / CUT_COUNT),
    distance: roll(0.66, 0.88),
  }));
  return ball(grid, turn, TISSUE.solid, (direction) => {
    const reach = Math.min(
      1,
      ...cuts.map(({ normal, distance }) => distance / Math.max(dotOf(normal, direction), 1e-3)),
    );
    const [x, y, z] = scaled(direction, reach);
    // The underside is flattened, since it lies in the ground.
    const at = moved(centre, [x * radii[0], y * radii[1] * (y < 0 ? 0.6 : 1), z * radii[2]]);
    return { at, normal: direction, colour: scaled(grey, 0.78 + 0.35 * y) };
  });
}

export function rock(variant: number, detail: number, heightShare: number, roll: Roll): Solid[] {
  const grey = linearOfHex(GREYS[variant % GREYS.length]!);
  const places: [centre: Triple, radii: Triple][] = [
    [[0.05, 0.2, 0], [roll(1.3, 1.5), 1.15 * heightShare, roll(1.05, 1.35)]],
    [[1.35, 0.03, roll(-0.5, 0.6)], [roll(0.55, 0.8), roll(0.45, 0.8), roll(0.6, 0.85)]],
    [[roll(-0.6, 0.6), 0, 1.1], [roll(0.3, 0.45), roll(0.25, 0.4), 0.35]],
  ]; // prettier-ignore
  return GRIDS[detail]!.map((grid, index) => faceted(stone(grid, ...places[index]!, grey, roll), 0.7 * (variant % 2)));
}
