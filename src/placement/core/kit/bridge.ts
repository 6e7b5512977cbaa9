// A humped stone bridge of one arch. It is modelled along x and turned to run along z. Its origin is at the height of the road.
import { lerp, smoothstep } from '../../../common/maths';
import {
  around,
  box,
  cone,
  moved,
  panel,
  repeated,
  ring,
  slab,
  tube,
  turned,
  withOpposite,
  type Corner,
  type Outline,
  type Part,
  type Span,
} from './faces';
import { chanceAt, COBBLES, coursed, DRESSED_STONE, FOOTING, shadeAt, STONES } from './finishes';

const HALF_LENGTH_METERS = 13;
const HALF_SPAN_METERS = 7;
/** Between the parapets there is room for a 6 m road. */
const INNER_METERS = 3.3;
const OUTER_METERS = 3.8;
/** The ends are this far above the road, which would otherwise flicker through them. */
const PROUD_METERS = 0.03;
const HUMP_METERS = 1.6;
const PARAPET_METERS = 1;
const SPRINGING_METERS = -2.2;
const CROWN_METERS = 0.85;
const BASE_METERS = -6;
/** Past each end the deck dives into the ground, so that it meets a road that lies lower without a step. */
const APRON: Outline = [
  [HALF_LENGTH_METERS, PROUD_METERS],
  [HALF_LENGTH_METERS + 2.5, -0.45],
  [HALF_LENGTH_METERS + 5.5, -2],
];
const ARCH_STONES = [DRESSED_STONE, 0xe0d8c4];

/** Level at both ends and in the middle. */
function deckAt(x: number): number {
  return PROUD_METERS + HUMP_METERS * smoothstep(HALF_LENGTH_METERS, 0, Math.abs(x));
}

/** The underside, which is half an ellipse. */
function archAt(x: number): number {
  const share = Math.min(Math.abs(x) / HALF_SPAN_METERS, 1);
  return lerp(SPRINGING_METERS, CROWN_METERS, Math.sqrt(1 - share * share));
}

/** A strip that follows the deck, between two heights above it. */
function alongDeck([from, to]: Span, [below, above]: Span): Outline {
  return [
    [from, deckAt(from) + below],
    [to, deckAt(to) + below],
    [to, deckAt(to) + above],
    [from, deckAt(from) + above],
  ];
}

/** A row of three flagstones of uneven widths, from the middle of the deck to its +z edge. */
function paving(from: Span, to: Span): Part {
  const jointAt = (index: number): number => (INNER_METERS * (index + 0.7 * (chanceAt([...from, index]) - 0.5))) / 3;
  const joints = [0, jointAt(1), jointAt(2), OUTER_METERS];
  return repeated(3, (index) => {
    const inner = joints[index]!;
    const outer = joints[index + 1]!;
    const corners: Corner[] = [
      [...from, outer],
      [...to, outer],
      [...to, inner],
      [...from, inner],
    ];
    return [{ colour: shadeAt(COBBLES, [...from, inner]), corners }];
  });
}

/** One slice of the +z half: paving, parapet, coping, and the wall beneath. */
function bay(x: Span): Part {
  const [from, to] = x;
  const isOverRiver = Math.abs(from + to) / 2 < HALF_SPAN_METERS;
  const footAt = (at: number): number => (isOverRiver ? archAt(at) : SPRINGING_METERS);
  const spandrel: Outline = [[from, footAt(from)], [to, footAt(to)], ...alongDeck(x, [0, PARAPET_METERS]).slice(2)];
  const inside = slab(FOOTING, alongDeck(x, [0, PARAPET_METERS]), [INNER_METERS, OUTER_METERS]).slice(-1);
  const coping = slab(DRESSED_STONE, alongDeck(x, [PARAPET_METERS, PARAPET_METERS + 0.16]), [
    INNER_METERS - 0.07,
    OUTER_METERS + 0.1,
  ]);
  return [
    ...paving([from, deckAt(from)], [to, deckAt(to)]),
    ...coursed(panel(FOOTING, spandrel, OUTER_METERS), STONES, 0.95, Infinity),
    ...coursed(inside, STONES, 0.5, Infinity),
    // The underside and the ends of each coping stone are hidden.
    ...coping.filter((_, side) => side === 2 || side > 3),
  ];
}

/** One stone of the arch, from the middle of the bridge to a little proud of its wall. */
function archStone([from, to]: Span, index: number): Part {
  const outward = (x: number): Span => [x * 1.09, archAt(x) + 0.62 * Math.sqrt(1 - (x / 7.2) * (x / 7.2)) - 0.02];
  const outline: Outline = [[from, archAt(from) - 0.02], [to, archAt(to) - 0.02], outward(to), outward(from)];
  const [underside, , top, , front] = slab(ARCH_STONES[index % 2]!, outline, [0, OUTER_METERS + 0.1]);
  return [underside!, top!, front!];
}

function pillar(x: number): Part {
  const topMeters = deckAt(x) + PARAPET_METERS + 0.5;
  const shaft = tube(FOOTING, ring(4, 0.45, SPRINGING_METERS), ring(4, 0.45, topMeters));
  const cap = [
    ...box(DRESSED_STONE, around(0, 1.06), [topMeters, topMeters + 0.16], around(0, 1.06)),
    ...cone(DRESSED_STONE, ring(4, 0.45, topMeters + 0.16), [0, topMeters + 0.5, 0]),
  ];
  return moved([...coursed(shaft, STONES, 1.9, Infinity), ...cap], x, 0, INNER_METERS + 0.5);
}

/** The +x bank's foundation and apron, at their full width. */
function abutment(): Part {
  const apron = repeated(APRON.length - 1, (index) => {
    const from = APRON[index]!;
    const to = APRON[index + 1]!;
    const outline: Outline = [[from[0], BASE_METERS], [to[0], BASE_METERS], to, from];
    const [, , top, , front, back] = slab(COBBLES[index]!, outline, around(0, 2 * OUTER_METERS));
    return [top!, front!, back!];
  });
  const x: Span = [HALF_SPAN_METERS, HALF_LENGTH_METERS];
  return [...box(STONES[3]!, x, [BASE_METERS, SPRINGING_METERS], around(0, 2 * OUTER_METERS + 0.4)), ...apron];
}

/** Builds a part between each value and the next, mirrored about zero. */
function across(halfJoints: readonly number[], build: (x: Span, index: number) => Part): Part {
  const joints = [...halfJoints.map((x) => -x).toReversed(), ...halfJoints];
  return repeated(joints.length - 1, (index) => build([joints[index]!, joints[index + 1]!], index));
}

export function bridge(): Part {
  const archJoints = [0.6, 1.8, 3, 4.1, 5.1, 6, 6.65, HALF_SPAN_METERS];
  const half = [
    ...across([...archJoints, 8.6, 10.2, 11.7, HALF_LENGTH_METERS], bay),
    ...across(archJoints, archStone),
    ...pillar(-HALF_LENGTH_METERS + 0.3),
    ...pillar(HALF_LENGTH_METERS - 0.3),
    ...abutment(),
  ];
  return turned(withOpposite(half), 90);
}
