// A fir: tiers of drooping boughs around a straight stem.
import { lerp } from '../../../common/maths';
import { linearOfHex } from '../../../terrain/core';
import { rampOf, type Shades } from './colours';
import { bearing, crossOf, fan, FULL_TURN, limb, mixed, moved, scaled, TISSUE, unit, UP } from './mesh';
import type { Roll, Solid, Triple, Vertex } from './mesh';

const HEIGHT_METERS = 10.35;
const RADIUS_METERS = 2.65;
const BARK = 0x5d4330;
const NEEDLES: readonly Shades[] = [
  [0x12362e, 0x2b6742, 0x62a054],
  [0x11342f, 0x276148, 0x549860],
  [0x173a29, 0x376e3c, 0x78a94e],
];

/** By detail. A tier with boughs is a star, with a notch between each two of its points. */
const TIERS = [
  { count: 8, sides: 14, hasBoughs: true, hasUnderside: true },
  { count: 8, sides: 14, hasBoughs: true, hasUnderside: true },
  { count: 5, sides: 6, hasBoughs: false, hasUnderside: true },
  { count: 3, sides: 5, hasBoughs: false, hasUnderside: false },
  { count: 1, sides: 4, hasBoughs: false, hasUnderside: false },
];

interface Fir {
  readonly top: Triple;
  readonly radius: number;
  /** The share of its height at which the lowest boughs end. */
  readonly skirtShare: number;
  readonly colourAt: (exposure: number) => Triple;
}

/** The stem leans more toward its top. */
function stemAt({ top: [x, y, z] }: Fir, share: number): Triple {
  return [x * share * share, y * share, z * share * share];
}

function needlesAt(fir: Fir, at: Triple, outward: Triple, exposure: number): Vertex {
  return { at, normal: unit(moved(outward, UP, 0.7)), colour: fir.colourAt(exposure + (0.2 * at[1]) / fir.top[1]) };
}

/** Sprays of needles along a bough, from its base on the stem to its tip. */
function spraysOf(fir: Fir, base: Triple, tip: Triple, outward: Triple, roll: Roll): Solid[] {
  const bough = moved(tip, base, -1);
  const sideways = crossOf(UP, outward);
  const size = 0.3 + 0.17 * (outward[0] * bough[0] + outward[2] * bough[2]);
  const sprays = [
    { share: 0.86, side: 0 },
    ...[0.8, 0.62, 0.46].flatMap((share) => [-1, 1].map((side) => ({ share, side }))),
  ];
  return sprays.map(({ share, side }) => {
    const root = moved(mixed(base, tip, share), UP, 0.06);
    const pointing = unit(moved(moved(outward, sideways, side * roll(0.7, 1.2)), UP, roll(-0.65, -0.15)));
    const across = unit(crossOf(UP, pointing));
    const end = moved(root, pointing, size * roll(1, 1.45));
    const waist = moved(mixed(root, end, 0.45), UP, -0.14 * size);
    const exposure = 0.6 * share + roll(-0.08, 0.08);
    const normal = mixed(outward, pointing, 0.5);
    const vertices = [
      needlesAt(fir, root, normal, exposure - 0.05),
      needlesAt(fir, moved(waist, across, -0.3 * size), normal, exposure),
      needlesAt(fir, end, normal, exposure + 0.3),
      needlesAt(fir, moved(waist, across, 0.3 * size), normal, exposure),
    ];
    // Seen from below as often as from above.
    return { vertices, indices: [0, 1, 2, 0, 2, 3, 1, 3, 2], tissue: TISSUE.leaf };
  });
}

function tierOf(fir: Fir, index: number, detail: number, roll: Roll, rollSpray: Roll): Solid[] {
  const { count, sides, hasBoughs, hasUnderside } = TIERS[detail]!;
  const shareAt = (tiers: number): number => Math.min(lerp(fir.skirtShare, 1, tiers / (count + 0.5)), 1);
  const isTop = index === count - 1;
  const peak = stemAt(fir, shareAt(index + (hasBoughs ? 2.3 : 1.9)));
  // The flat sides of a coarser tier cut more off it, so its corners stand further out.
  const swell = 1 + 4 / (sides * sides);
  const rise = index / (count + 0.3);
  const radius = swell * fir.radius * (1 - 0.7 * rise - 0.3 * rise * rise) * roll(0.9, 1.05);
  const turn = roll(0, FULL_TURN);
  const sprays: Solid[] = [];
  const rim = Array.from({ length: sides }, (_, side) => {
    const isNotch = hasBoughs && side % 2 === 1;
    const outward = bearing(turn + (FULL_TURN * (side + roll(-0.2, 0.2))) / sides);
    const foot = stemAt(fir, shareAt(index + (isNotch ? 0.35 : roll(-0.15, 0.15))));
    const at = moved(foot, outward, radius * (isNotch ? 0.68 : roll(0.85, 1.05)));
    if (detail === 0 && !isNotch) sprays.push(...spraysOf(fir, peak, at, outward, rollSpray));
    const exposure = isNotch ? 0.3 : hasBoughs ? 0.68 : count > 1 ? 0.56 : 0.36;
    return needlesAt(fir, at, outward, exposure + roll(-0.07, 0.07));
  });
  const vertices = [...rim, { at: peak, normal: UP, colour: fir.colourAt(isTop ? 0.55 : 0) }];
  const indices = fan(0, sides, sides, 'up');
  if (hasUnderside) {
    vertices.push({ at: stemAt(fir, shareAt(index + 0.5)), normal: scaled(UP, -1), colour: fir.colourAt(0) });
    indices.push(...fan(0, sides, sides + 1, 'down'));
  }
  return [...sprays, { vertices, indices, tissue: TISSUE.foliage }];
}

export function fir(variant: number, detail: number, heightShare: number, roll: Roll, rollSpray: Roll): Solid[] {
  const tree: Fir = {
    top: moved([0, heightShare * HEIGHT_METERS, 0], bearing(roll(0, FULL_TURN)), roll(0, 0.55)),
    radius: RADIUS_METERS * roll(0.88, 1.05),
    skirtShare: roll(0.1, 0.19),
    colourAt: rampOf(NEEDLES[variant % NEEDLES.length]!),
  };
  const tiers = Array.from({ length: TIERS[detail]!.count }, (_, index) =>
    tierOf(tree, index, detail, roll, rollSpray),
  );
  const bark = linearOfHex(BARK);
  // It reaches a metre into the ground, so that it never floats on a slope.
  const joints = [
    { at: scaled(UP, -1), radius: 0.42, colour: bark },
    { at: stemAt(tree, 0.4), radius: 0.16, colour: scaled(bark, 0.4) },
  ];
  return [...tiers.flat(), ...(detail < 4 ? [limb(joints, detail < 2 ? 6 : 3)] : [])];
}
