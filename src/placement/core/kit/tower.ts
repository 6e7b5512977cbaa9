// A round watchtower with a timber lookout under a slate spire. Its door faces +z.
import {
  archway,
  around,
  band,
  box,
  cone,
  moved,
  oblong,
  panel,
  prism,
  repeated,
  ring,
  slab,
  tube,
  turned,
  type Corner,
  type Outline,
  type Part,
} from './faces';
import {
  coursed,
  DRESSED_STONE,
  FOOTING,
  FOUNDATION_METERS,
  IRON,
  PLANKS,
  SHADOW,
  SLATES,
  STONES,
  TIMBER,
} from './finishes';

const BANNER = 0xc23b35;
const GOLD = 0xf0c04a;

const SIDES = 10;
const SIDE_DEGREES = 360 / SIDES;
const SHAFT_RADIUS_METERS = 2.5;
const LOOKOUT_RADIUS_METERS = 3.15;
const LOOKOUT_FLOOR_METERS = 9.6;
const EAVES_METERS = 11.8;
/** The radius and height of each row of slates. The spire flares toward its eaves. */
const SPIRE: Outline = [
  [3.85, EAVES_METERS - 0.15],
  [2.85, 12.55],
  [2.05, 13.55],
  [1.35, 14.7],
  [0.7, 16],
];
const TIP_METERS = 17.6;

const level = (radiusMeters: number, y: number): Corner[] => ring(SIDES, radiusMeters, y);

/** Puts what was modelled facing +z at z = 0 on one side of the shaft. */
const onSide = (side: number, part: Part): Part => turned(moved(part, 0, 0, SHAFT_RADIUS_METERS), side * SIDE_DEGREES);

function shaft(): Part {
  const footing = tube(FOOTING, level(3, -FOUNDATION_METERS), level(2.9, 0));
  const batter = tube(FOOTING, level(2.9, 0), level(SHAFT_RADIUS_METERS, 1.6));
  const wall = tube(FOOTING, level(SHAFT_RADIUS_METERS, 1.6), level(SHAFT_RADIUS_METERS, LOOKOUT_FLOOR_METERS));
  return [
    ...coursed(footing, STONES, 1.25, 2),
    ...coursed([...batter, ...wall], STONES, 0.57, 2),
    ...prism(DRESSED_STONE, level(2.62, 3.9), level(2.62, 4.15)),
  ];
}

function doorway(): Part {
  return [
    ...slab(DRESSED_STONE, archway(1.9, [-FOUNDATION_METERS, 3]), [-0.3, 0.55]),
    ...panel(PLANKS[1]!, archway(1.3, [0.2, 2.68]), 0.57),
    ...[0.8, 1.8].flatMap((y) => panel(IRON, oblong(around(0, 1.3), around(y, 0.1)), 0.59)),
    ...box(FOOTING, around(0, 2.1), [-FOUNDATION_METERS, 0.2], [0, 1.1]),
  ];
}

function slit(y: number): Part {
  return [
    ...box(DRESSED_STONE, around(0, 0.7), [y - 0.15, y + 1.35], [0, 0.08]),
    ...panel(SHADOW, archway(0.32, [y, y + 1.2]), 0.1),
  ];
}

function banner(): Part {
  const cloth: Outline = [
    [-0.55, 5.7],
    [0, 5.1],
    [0.55, 5.7],
    [0.55, 8],
    [-0.55, 8],
  ];
  return [
    ...panel(BANNER, cloth, 0.08),
    ...panel(GOLD, band([-0.2, 6.6], [0.2, 7], 0.56), 0.1),
    ...box(TIMBER, around(0, 1.4), around(8.03, 0.12), [0, 0.16]),
  ];
}

function lookout(): Part {
  const sillMeters = LOOKOUT_FLOOR_METERS + 1.05;
  const boards = tube(
    TIMBER,
    level(LOOKOUT_RADIUS_METERS, LOOKOUT_FLOOR_METERS),
    level(LOOKOUT_RADIUS_METERS, sillMeters),
  );
  const strut = turned(slab(TIMBER, band([2.5, 8.4], [3.2, LOOKOUT_FLOOR_METERS], 0.2), around(0, 0.2)), -90);
  const post = moved(tube(TIMBER, ring(4, 0.11, LOOKOUT_FLOOR_METERS), ring(4, 0.11, EAVES_METERS)), 0, 0, 3.28);
  return [
    ...prism(TIMBER, level(3.28, LOOKOUT_FLOOR_METERS - 0.2), level(3.28, LOOKOUT_FLOOR_METERS)),
    ...coursed(boards, PLANKS, Infinity, 0.5),
    ...prism(TIMBER, level(3.25, sillMeters), level(3.25, sillMeters + 0.12)),
    ...tube(SHADOW, level(2.4, sillMeters), level(2.4, EAVES_METERS)),
    ...repeated(SIDES, (side) =>
      turned([...strut.slice(0, 1), ...strut.slice(4), ...post], (side + 0.5) * SIDE_DEGREES),
    ),
  ];
}

function spire(): Part {
  const rows = repeated(SPIRE.length - 1, (row) => {
    const [radiusMeters, y] = SPIRE[row]!;
    const [nextRadiusMeters, nextY] = SPIRE[row + 1]!;
    return tube(FOOTING, level(radiusMeters, y), level(nextRadiusMeters - 0.12, nextY + 0.04));
  });
  const pennant: Outline = [
    [0, TIP_METERS + 0.5],
    [1.7, TIP_METERS + 0.8],
    [0, TIP_METERS + 1.2],
  ];
  return [
    { colour: TIMBER, corners: level(...SPIRE[0]!).toReversed() },
    ...coursed(rows, SLATES, Infinity, 1.1),
    ...cone(SLATES[0]!, level(...SPIRE.at(-1)!), [0, TIP_METERS, 0]),
    ...cone(GOLD, ring(4, 0.07, TIP_METERS - 0.3), [0, TIP_METERS + 1.7, 0]),
    ...slab(BANNER, pennant, around(0, 0.03)),
  ];
}

export function tower(): Part {
  return [
    ...shaft(),
    ...onSide(0, [...doorway(), ...banner()]),
    ...[2, 5, 8].flatMap((side) => onSide(side, slit(5.8))),
    ...[3, 7].flatMap((side) => onSide(side, slit(2.1))),
    ...lookout(),
    ...spire(),
  ];
}
