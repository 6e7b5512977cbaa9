// The fence and the wall. Each is modelled along x and turned to run along z, and meets its copy end to end.
import {
  around,
  band,
  box,
  cone,
  moved,
  prism,
  rectangle,
  repeated,
  ring,
  slab,
  tube,
  turned,
  type Part,
  type Span,
} from './faces';
import { chanceAt, coursed, FOOTING, PLANKS, shadeAt, STONES } from './finishes';

export const FENCE_METERS = 3;
export const WALL_METERS = 4;

const POST = 0x74543a;
const MOSS = 0x8a9a62;
const FOOTING_METERS = 1.5;

function fencePost(x: number, halfWidthMeters: number, heightMeters: number): Part {
  const top = ring(4, halfWidthMeters, heightMeters);
  const post = [
    ...tube(POST, ring(4, halfWidthMeters, -FOOTING_METERS), top),
    ...cone(PLANKS[2]!, top, [0, heightMeters + 0.1, 0]),
  ];
  return moved(post, x, 0, 0);
}

/** Two panels in a row share a post, as theirs coincide exactly. */
export function fence(): Part {
  const end = FENCE_METERS / 2;
  const rail = (colour: number, y: number, sagMeters: number): Part => [
    ...slab(colour, band([-end, y], [0, y - sagMeters], 0.14), around(0, 0.06)),
    ...slab(colour, band([0, y - sagMeters], [end, y], 0.14), around(0, 0.06)),
  ];
  const posts = [...fencePost(-end, 0.085, 1.3), ...fencePost(0, 0.06, 1.2), ...fencePost(end, 0.085, 1.3)];
  const rails = [...rail(PLANKS[2]!, 1.08, 0.04), ...rail(PLANKS[0]!, 0.72, -0.02), ...rail(PLANKS[1]!, 0.36, 0.03)];
  return turned([...posts, ...rails], 90);
}

/** A stone right through the wall, narrower at its top, so that each course casts a line of shade. */
function fieldStone(colour: number, [left, right]: Span, [bottom, top]: Span, thickMeters: number): Part {
  const base = rectangle([left, right], bottom, around(0, thickMeters));
  return prism(colour, base, rectangle([left + 0.025, right - 0.025], top, around(0, thickMeters - 0.07)));
}

/** Stones of uneven lengths, from one end of the wall to the other. */
function stoneRow(count: number, y: number, build: (x: Span, chance: number) => Part): Part {
  const joint = (index: number): number => {
    const shift = index === 0 || index === count ? 0 : 0.5 * (chanceAt([index, y, 0]) - 0.5);
    return WALL_METERS * ((index + shift) / count - 0.5);
  };
  return repeated(count, (index) => build([joint(index), joint(index + 1)], chanceAt([index, y, 1])));
}

/** Dry stone, with a row of coping stones on edge. */
export function wall(): Part {
  const courseMeters = 0.3;
  const copingMeters = 4 * courseMeters;
  const courses = repeated(4, (course) => {
    const y = course * courseMeters;
    return stoneRow(5 + (course % 2) * 2, y, (x, chance) =>
      fieldStone(shadeAt(STONES, [x[0], y, 0]), x, [y, y + courseMeters], 0.7 - 0.05 * course + 0.08 * chance),
    );
  });
  const coping = stoneRow(12, copingMeters, (x, chance) => {
    const colour = shadeAt([...STONES, MOSS], [x[0], copingMeters, 0]);
    return fieldStone(colour, x, [copingMeters, copingMeters + 0.16 + 0.16 * chance], 0.62);
  });
  const whole = around(0, WALL_METERS);
  const footing = tube(FOOTING, rectangle(whole, -FOOTING_METERS, around(0, 0.8)), rectangle(whole, 0, around(0, 0.7)));
  const hearting = box(FOOTING, whole, [0, copingMeters], around(0, 0.44));
  return turned([...coursed(footing, STONES, 0.38, 0.8), ...hearting, ...courses, ...coping], 90);
}
