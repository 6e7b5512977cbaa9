// A timber-framed cottage, 7.2 by 5 m, with its door toward +z. Each wall is modelled facing +z at z = 0, then put in place.
import {
  archway,
  around,
  band,
  box,
  cone,
  moved,
  oblong,
  panel,
  rectangle,
  repeated,
  ring,
  slab,
  tube,
  turned,
  withOpposite,
  type Corner,
  type Outline,
  type Part,
} from './faces';
import {
  CLAY_TILES,
  coursed,
  DRESSED_STONE,
  FOOTING,
  FOUNDATION_METERS,
  IRON,
  roofSlope,
  SHADOW,
  STONES,
  TIMBER,
} from './finishes';

const PLASTER = 0xf3e7c9;
const PAINT = 0x3f7d78;
/** What has this colour glows after dark. */
export const LAMPLIGHT = 0xffd070;
const LEAVES = 0x4d8b3a;
const BLOSSOMS = [0xe0484f, 0xf7d154, 0xf08fb0];

const HALF_LENGTH_METERS = 3.6;
const HALF_WIDTH_METERS = 2.5;
const PLINTH_METERS = 0.7;
const WALL_METERS = 3.3;
const RIDGE_METERS = 6.2;

/** Only its face and its edges show, so it has no ends and no back. */
function timber(from: Outline[0], to: Outline[0], proudMeters = 0.06): Part {
  const [right, , left, , front] = slab(TIMBER, band(from, to, 0.19), [0, proudMeters]);
  return [right!, left!, front!];
}

const post = (x: number): Part => timber([x, PLINTH_METERS], [x, WALL_METERS]);
const rail = (halfMeters: number, y: number): Part => timber([-halfMeters, y], [halfMeters, y], 0.08);

function casement(y: number): Part {
  const panes = [-0.21, 0.21].flatMap((x) =>
    [-0.23, 0.23].flatMap((up) => panel(LAMPLIGHT, oblong(around(x, 0.35), around(y + up, 0.39)), 0.11)),
  );
  return [...box(TIMBER, around(0, 0.98), around(y, 1.06), [0, 0.09]), ...panes];
}

function shutteredWindow(x: number): Part {
  const shutters = [-0.69, 0.69].flatMap((side) => box(PAINT, around(side, 0.38), around(1.95, 1), [0, 0.07]));
  return moved([...casement(1.95), ...shutters], x, 0, 0);
}

function flowerBox(x: number): Part {
  const flowers = repeated(4, (index) =>
    moved(cone(BLOSSOMS[index % 3]!, ring(4, 0.08, 1.5), [0, 1.66, 0]), index * 0.25 - 0.375, 0, 0.24),
  );
  const leaves = box(LEAVES, around(0, 1), [1.4, 1.5], [0.1, 0.36]);
  return moved([...box(TIMBER, around(0, 1.1), [1.18, 1.4], [0, 0.34]), ...leaves, ...flowers], x, 0, 0);
}

function porch(): Part {
  const canopy = { z: around(0, 1.3), ridgeMeters: 3.55, eavesMeters: 2.6, runMeters: 1.15, rows: 3, tileMeters: 0.45 };
  const brackets = [-0.85, 0.85].flatMap((x) =>
    moved(turned(slab(TIMBER, band([0, 1.95], [0.9, 2.78], 0.12), around(0, 0.12)), -90), x, 0, 0),
  );
  return [
    ...slab(TIMBER, archway(1.45, [0.2, 2.55]), [0, 0.14]),
    ...panel(PAINT, archway(1.1, [0.2, 2.37]), 0.16),
    ...[0.75, 1.7].flatMap((y) => panel(IRON, oblong([-0.55, 0.1], around(y, 0.07)), 0.18)),
    ...panel(LAMPLIGHT, oblong(around(0.36, 0.09), around(1.22, 0.09)), 0.18),
    ...box(DRESSED_STONE, around(0, 1.8), [-FOUNDATION_METERS, 0.2], [0, 0.8]),
    ...moved(withOpposite(roofSlope(CLAY_TILES, canopy)), 0, 0, 0.6),
    ...brackets,
  ];
}

function framing(halfMeters: number): Part {
  return [
    ...panel(PLASTER, oblong(around(0, 2 * halfMeters), [PLINTH_METERS, WALL_METERS]), 0),
    ...rail(halfMeters, PLINTH_METERS + 0.09),
    ...rail(halfMeters, WALL_METERS - 0.09),
  ];
}

function frontWall(): Part {
  const bays = [-1, 1].flatMap((side) => [
    ...post(side * 1.1),
    ...shutteredWindow(side * 2.3),
    ...flowerBox(side * 2.3),
  ]);
  return [...framing(HALF_LENGTH_METERS), ...bays, ...porch()];
}

/** A window between two posts, with a brace from each corner. */
function bracedWall(halfMeters: number): Part {
  const bays = [-1, 1].flatMap((side) => [
    ...post(side * 1.1),
    ...timber([side * (halfMeters - 0.1), PLINTH_METERS + 0.1], [side * 1.15, WALL_METERS - 0.1], 0.04),
  ]);
  return [...framing(halfMeters), ...bays, ...shutteredWindow(0)];
}

function gableWall(): Part {
  const gable: Outline = [
    [-HALF_WIDTH_METERS, WALL_METERS],
    [HALF_WIDTH_METERS, WALL_METERS],
    [0, RIDGE_METERS - 0.1],
  ];
  const struts = [-1, 1].flatMap((side) => timber([side * 1.6, WALL_METERS], [side * 0.75, 4.85]));
  return [
    ...bracedWall(HALF_WIDTH_METERS),
    ...panel(PLASTER, gable, 0),
    ...rail(1.1, 4.85),
    ...timber([0, 4.85], [0, RIDGE_METERS - 0.2]),
    ...struts,
    ...casement(4.05),
  ];
}

function roof(): Part {
  const z = around(0, 2 * HALF_LENGTH_METERS + 1.1);
  const slope = { z, ridgeMeters: RIDGE_METERS, eavesMeters: 2.95, runMeters: 3.05, rows: 7, tileMeters: 0.9 };
  const ridge = slab(
    CLAY_TILES[2]!,
    band([-0.11, RIDGE_METERS - 0.11], [0.11, RIDGE_METERS + 0.11], 0.31),
    around(0, 8.4),
  );
  return turned([...withOpposite(roofSlope(CLAY_TILES, slope)), ...ridge], 90);
}

function chimney(): Part {
  const stack = tube(FOOTING, ring(4, 0.5, 4.6), ring(4, 0.42, 7));
  const pot = tube(CLAY_TILES[3]!, ring(6, 0.22, 7.2), ring(6, 0.17, 7.6));
  const cap = box(DRESSED_STONE, around(0, 1.06), [7, 7.2], around(0, 1.06));
  const flue = { colour: SHADOW, corners: ring(6, 0.17, 7.6) };
  return moved([...coursed(stack, STONES, 0.4, 0.9), ...cap, ...pot, flue], 2.1, 0, -0.6);
}

function plinth(): Part {
  const at = (y: number): Corner[] =>
    rectangle(around(0, 2 * HALF_LENGTH_METERS + 0.24), y, around(0, 2 * HALF_WIDTH_METERS + 0.24));
  return [
    ...coursed(tube(FOOTING, at(-FOUNDATION_METERS), at(-0.35)), STONES, 1.1, 1.8),
    ...coursed(tube(FOOTING, at(-0.35), at(PLINTH_METERS)), STONES, 0.35, 0.9),
    { colour: DRESSED_STONE, corners: at(PLINTH_METERS) },
  ];
}

export function cottage(): Part {
  const cornerPosts = [-HALF_LENGTH_METERS, HALF_LENGTH_METERS].flatMap((x) =>
    moved(tube(TIMBER, ring(4, 0.11, PLINTH_METERS), ring(4, 0.11, WALL_METERS)), x, 0, HALF_WIDTH_METERS),
  );
  return [
    ...plinth(),
    ...moved(frontWall(), 0, 0, HALF_WIDTH_METERS),
    ...turned(moved(bracedWall(HALF_LENGTH_METERS), 0, 0, HALF_WIDTH_METERS), 180),
    ...withOpposite(turned(moved(gableWall(), 0, 0, HALF_LENGTH_METERS), 90)),
    ...withOpposite(cornerPosts),
    ...roof(),
    ...chimney(),
  ];
}
