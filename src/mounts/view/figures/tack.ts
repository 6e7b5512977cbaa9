// The four saddles, each cut to fit any animal's barrel.
import { BoxGeometry, ConeGeometry, TorusGeometry, type BufferGeometry } from 'three';
import { onBothSides, painted, type Triple } from '../../../render/shapes';
import type { Body } from '../../core';
import type { Figure } from './figure';
import { ball, drape, HALF_RING, onBarrel, tube } from './kit';

export type SaddleStyle = 'Plain' | 'Defense' | 'Maneuverability' | 'Speed';

const LEATHER = 0x54331f;
const TAN = 0xb07a3c;
const GOLD = 0xefc45a;
const STEEL = 0xc3ccd6;
const DARK_STEEL = 0x8894a3;
const ROPE = 0xd8c08a;

interface Cut {
  readonly cloth: number;
  readonly trim: number;
  readonly leather: number;
  /** How far the cloth reaches behind the seat on a horse, and how many facets down the flank. */
  readonly behindMeters: number;
  readonly facets: number;
  readonly cantleMeters: number;
}

const CUTS: Record<SaddleStyle, Cut> = {
  Plain: { cloth: 0x1f6f8f, trim: GOLD, leather: LEATHER, behindMeters: 0.38, facets: 2.9, cantleMeters: 0.08 },
  Defense: { cloth: 0x9c2230, trim: GOLD, leather: 0x2e2a2c, behindMeters: 0.42, facets: 3.9, cantleMeters: 0.26 },
  Maneuverability: {
    cloth: 0x1e8a5a,
    trim: 0xf2ebdc,
    leather: TAN,
    behindMeters: 0.36,
    facets: 2.4,
    cantleMeters: 0.13,
  },
  Speed: { cloth: 0xffc21f, trim: 0x22222a, leather: 0x22222a, behindMeters: 0.3, facets: 2, cantleMeters: 0.01 },
};

/** A seat higher than this needs a ladder. */
const LADDER_METERS = 2.2;
export const RUNG_METERS = 0.36;

function bar(colour: number, size: Triple, at: Triple): BufferGeometry {
  return painted(colour, new BoxGeometry(...size), at);
}

// prettier-ignore
function saddle({ seatMeters: y, seatAheadMeters: z }: Body, { stirrup, barrel }: Figure, { leather, cantleMeters }: Cut): BufferGeometry[] {
  return [
    painted(leather, drape(barrel, [z - 0.2, z + 0.22], [-1.4, 1.4], 0.04)),
    tube(leather, [[-0.3, cantleMeters, 0.13, 0.03], [-0.2, -0.06, 0.19, 0.08], [0.13, -0.07, 0.17, 0.08], [0.27, 0.02 + cantleMeters / 3, 0.06, 0.04]], 6).translate(0, y, z),
    ...onBothSides((side) => [
      painted(STEEL, new TorusGeometry(0.07, 0.012, 3, 5).rotateZ(Math.PI / 2), [side * stirrup[0], y + stirrup[1] - 0.03, z + stirrup[2] + 0.07]),
    ]),
  ];
}

function ladders({ seatMeters, seatAheadMeters: z, halfWidthMeters }: Body, { barrel }: Figure): BufferGeometry[] {
  if (seatMeters < LADDER_METERS) return [];
  const overBack = [-0.485, -0.145].map((along) =>
    painted(ROPE, drape(barrel, [z + along, z + along + 0.03], [-3, 3], 0.036)),
  );
  const hanging = onBothSides((side) =>
    [
      ...[-0.17, 0.17].map((along) => bar(ROPE, [0.025, 3.4 * RUNG_METERS, 0.025], [0, 3.6 * RUNG_METERS, along])),
      ...[2, 3, 4, 5].map((rung) => bar(TAN, [0.045, 0.04, 0.4], [0, rung * RUNG_METERS, 0])),
    ].map((shape) => shape.translate(side * (halfWidthMeters - 0.04), 0.1, z - 0.3)),
  );
  return [...overBack, ...hanging];
}

/** Plates that overlap like a lobster's, over the croup and the shoulders. */
function barding({ barrel, tackScale }: Figure, clothFrom: number, clothTo: number): BufferGeometry[] {
  const plates = (from: number, to: number, count: number): BufferGeometry[] =>
    Array.from({ length: count }, (_, index) => {
      const span = [from + ((to - from) * index) / count, from + ((to - from) * (index + 1)) / count] as const;
      const gapMeters = (0.045 + 0.008 * (index % 2)) * tackScale;
      return [
        painted(index % 2 ? DARK_STEEL : STEEL, drape(barrel, span, [-3.3, 3.3], gapMeters)),
        ...onBothSides((side) => [
          ball(GOLD, 0.022 * tackScale, onBarrel(barrel, (span[0] + span[1]) / 2, side * 2.9, gapMeters)),
        ]),
      ];
    }).flat();
  return [...plates(barrel[1]![0], clothFrom, 3), ...plates(clothTo, barrel.at(-2)![0], 2)];
}

/** Straps round the chest and the quarters, hung with tassels. */
function harness({ barrel, tackScale }: Figure, { cloth, trim }: Cut): BufferGeometry[] {
  const from = barrel[1]![0];
  const to = barrel.at(-2)![0];
  const gapMeters = 0.03 * tackScale;
  return onBothSides((side) => [
    painted(cloth, drape(barrel, [from, to], [side * 2.15 - 0.15, side * 2.15 + 0.15], gapMeters)),
    ...[0.14, 0.22, 0.3, 0.78, 0.87].map((share) => {
      const [x, y, z] = onBarrel(barrel, from + share * (to - from), side * 2.6, 1.6 * gapMeters);
      return painted(trim, new ConeGeometry(0.03 * tackScale, 0.13 * tackScale, 4), [x, y - 0.02, z]);
    }),
  ]);
}

function plume({ poll, tackScale }: Figure, colour: number): BufferGeometry {
  // prettier-ignore
  const feather = tube(colour, [[0, 0, 0.012, 0.012], [-0.02, 0.16, 0.03, 0.045], [-0.14, 0.28, 0.03, 0.05], [-0.32, 0.29, 0.005, 0.005]], 4);
  return feather.scale(tackScale, tackScale, tackScale).translate(...poll);
}

export function tackShapes(body: Body, figure: Figure, style: SaddleStyle): Record<'body' | 'head', BufferGeometry[]> {
  const cut = CUTS[style];
  const { barrel, tackScale } = figure;
  const z = body.seatAheadMeters;
  const from = z - cut.behindMeters * tackScale ** 1.3;
  const to = z + 0.3;
  const hem = 0.04 * tackScale;
  const common = [
    painted(cut.trim, drape(barrel, [from, to], [-cut.facets, cut.facets], 0.018)),
    painted(cut.cloth, drape(barrel, [from + hem, to - hem], [0.25 - cut.facets, cut.facets - 0.25], 0.028)),
    painted(cut.leather, drape(barrel, [z + 0.03, z + 0.03 + 2 * hem], [-HALF_RING, HALF_RING], 0.011)),
    ...saddle(body, figure, cut),
    ...ladders(body, figure),
  ];
  switch (style) {
    case 'Plain':
      return { body: common, head: [] };
    case 'Defense':
      return { body: [...common, ...barding(figure, from, to)], head: [painted(STEEL, figure.faceArmour())] };
    case 'Maneuverability':
      return { body: [...common, ...harness(figure, cut)], head: [] };
    case 'Speed':
      return { body: common, head: [plume(figure, cut.cloth)] };
  }
}
