// A village well: a stone drum, a windlass with its bucket, and a small tiled roof.
import { around, band, bent, box, moved, prism, ring, slab, tube, turned, withOpposite, type Part } from './faces';
import { CLAY_TILES, coursed, DRESSED_STONE, FOOTING, IRON, PLANKS, roofSlope, STONES, TIMBER } from './finishes';

const WATER = 0x2f6f8f;
const ROPE = 0xd9c08a;

const SIDES = 10;
const RIM_METERS = 0.95;
const AXLE_METERS = 1.85;

function drum(): Part {
  const underRimMeters = RIM_METERS - 0.16;
  const rim = [
    ...tube(DRESSED_STONE, ring(SIDES, 1, underRimMeters), ring(SIDES, 1, RIM_METERS)),
    ...tube(DRESSED_STONE, ring(SIDES, 1, RIM_METERS), ring(SIDES, 0.68, RIM_METERS)),
    ...tube(FOOTING, ring(SIDES, 0.9, underRimMeters), ring(SIDES, 1, underRimMeters)),
  ];
  return [
    ...coursed(tube(FOOTING, ring(SIDES, 1.45, -1.5), ring(SIDES, 1.35, 0.08)), STONES, 0.8, 1),
    ...coursed(tube(FOOTING, ring(SIDES, 1.35, 0.08), ring(SIDES, 0.9, 0.1)), STONES, 1, 1),
    ...coursed(tube(FOOTING, ring(SIDES, 0.92, 0.08), ring(SIDES, 0.9, underRimMeters)), STONES, 0.24, 1),
    ...rim,
    ...tube(FOOTING, ring(SIDES, 0.68, RIM_METERS), ring(SIDES, 0.68, 0.55)),
    { colour: WATER, corners: ring(SIDES, 0.68, 0.55) },
  ];
}

/** A round bar along the axle. */
function roller(colour: number, radiusMeters: number, lengthMeters: number): Part {
  const upright = prism(colour, ring(6, radiusMeters, -lengthMeters / 2), ring(6, radiusMeters, lengthMeters / 2));
  return bent(upright, ([x, y, z]) => [y, AXLE_METERS - x, z]);
}

function windlass(): Part {
  const bucket = [
    ...prism(PLANKS[2]!, ring(6, 0.13, 1.08), ring(6, 0.17, 1.38)),
    ...tube(IRON, ring(6, 0.165, 1.25), ring(6, 0.172, 1.3)),
    ...tube(ROPE, ring(4, 0.018, 1.38), ring(4, 0.018, AXLE_METERS)),
  ];
  return [
    ...roller(PLANKS[0]!, 0.08, 1.7),
    ...roller(ROPE, 0.12, 0.5),
    ...roller(IRON, 0.025, 2.2),
    ...box(IRON, around(1.1, 0.05), [AXLE_METERS - 0.32, AXLE_METERS + 0.03], around(0, 0.05)),
    ...box(PLANKS[2]!, [1.1, 1.36], around(AXLE_METERS - 0.3, 0.07), around(0, 0.07)),
    ...moved(bucket, 0, 0, 0.11),
  ];
}

/** Modelled with its ridge along z. */
function shelter(): Part {
  const slope = { z: around(0, 2.4), ridgeMeters: 3.2, eavesMeters: 2.35, runMeters: 1.05, rows: 4, tileMeters: 0.42 };
  const frame = [
    ...box(TIMBER, around(0, 0.16), [RIM_METERS, 3.1], around(0.85, 0.16)),
    ...box(TIMBER, around(0, 1.7), around(2.42, 0.11), around(0.85, 0.12)),
    ...[-0.5, 0.5].flatMap((x) => slab(TIMBER, band([0, 1.95], [x, 2.42], 0.09), around(0.85, 0.09))),
  ];
  const ridge = slab(TIMBER, band([-0.06, 3.14], [0.06, 3.26], 0.17), around(0, 2.55));
  return [...withOpposite([...frame, ...roofSlope(CLAY_TILES, slope)]), ...ridge];
}

export function well(): Part {
  return [...drum(), ...windlass(), ...turned(shelter(), 90)];
}
