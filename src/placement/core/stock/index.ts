// The trees and the rock. Each kind has several seeded variants, and each variant several levels of detail.
import { lerp, wrapAngle, type Point } from '../../../common/maths';
import { memoByIdentity } from '../../../common/memo';
import { nextRandom } from '../../../common/random';
import type { Prop, StockKind } from '../placement';
import { broadleaf, type Species } from './broadleaf';
import { fir } from './fir';
import { meshOf, type Roll, type Solid, type StockMesh } from './mesh';
import { rock } from './rock';

export { TISSUE, type StockMesh } from './mesh';

/** Each variant's height, as a share of its kind's. */
const HEIGHT_SHARES = [1, 0.88, 0.96, 0.82, 0.99, 0.92];
export const STOCK_VARIANTS = HEIGHT_SHARES.length;
/** Detail 0 has every leaf. Detail 1 is the same without them, and the last has 10 triangles at most. */
export const STOCK_DETAILS = 5;

const OAK: Species = {
  heightMeters: 8.1,
  crownRadiusMeters: 3.9,
  bareTrunkMeters: 1.5,
  clumpRadiusMeters: 1.45,
  clumpCount: 18,
  leafMeters: 0.36,
  trunkRadiusMeters: 0.46,
  bark: [0x74523a, 0x684932],
  foliage: [
    [0x1c4429, 0x4a8a35, 0x98c24c],
    [0x1a422c, 0x3f7f39, 0x80b54e],
    [0x234727, 0x5a9033, 0xadc84e],
  ],
};

const BIRCH: Species = {
  heightMeters: 8.25,
  crownRadiusMeters: 2.3,
  bareTrunkMeters: 1.7,
  clumpRadiusMeters: 1,
  clumpCount: 16,
  leafMeters: 0.25,
  trunkRadiusMeters: 0.2,
  bark: [0xf0ebde, 0xa8a295],
  foliage: [
    [0x7d5220, 0xd9a032, 0xf7d55c],
    [0x7a401e, 0xd6832c, 0xf5bb4c],
    [0x5c5a22, 0xbdaa38, 0xefdc66],
  ],
};

interface Stock {
  readonly name: string;
  /** The box that rides, scattering and footprints go by, whatever the variant. Replays depend on its every digit. */
  readonly min: Point;
  readonly max: Point;
  /** Details 0 and 1 must draw the same numbers from `roll`, so what only the first has draws from `rollLeaf`. */
  build(variant: number, detail: number, heightShare: number, roll: Roll, rollLeaf: Roll): Solid[];
}

const cornerAt = (x: number, y: number, z: number): Point => ({
  x: Math.fround(x),
  y: Math.fround(y),
  z: Math.fround(z),
});

export const STOCK: Readonly<Record<StockKind, Stock>> = {
  fir: {
    name: 'Fir',
    min: cornerAt(-2.675503, -1, -2.4984944),
    max: cornerAt(2.675503, 10.4, 2.4984944),
    build: fir,
  },
  oak: {
    name: 'Oak',
    min: cornerAt(-4.083655, -1, -3.2918282),
    max: cornerAt(4.398616, 8.12405, 3.2918282),
    build: (variant, detail, heightShare, roll) => broadleaf(OAK, variant, detail, heightShare, roll),
  },
  birch: {
    name: 'Birch',
    min: cornerAt(-1.7013016, -1, -1.9950475),
    max: cornerAt(2.3589034, 8.296203, 1.9950475),
    build: (variant, detail, heightShare, roll) => broadleaf(BIRCH, variant, detail, heightShare, roll),
  },
  rock: {
    name: 'Rock',
    min: cornerAt(-1.2759762, -0.4970384, -1.1858767),
    max: cornerAt(2.1086462, 1.2970384, 1.4344658),
    build: rock,
  },
};

function rollFrom(seed: number): Roll {
  const random = { seed };
  return (from, to) => lerp(from, to, nextRandom(random));
}

const meshesOf = memoByIdentity<Stock, StockMesh[]>(() => []);

/** In metres at scale 1. At one detail, all the variants of a kind have the same indices. Each is built on first use. */
export function stockMeshOf(kind: StockKind, variant: number, detail: number): StockMesh {
  const stock = STOCK[kind];
  const seed = 1000 * kind.charCodeAt(0) + variant;
  return (meshesOf(stock)[variant * STOCK_DETAILS + detail] ??= meshOf(
    stock.build(variant, detail, HEIGHT_SHARES[variant]!, rollFrom(seed), rollFrom(-seed)),
  ));
}

/** Unless a prop has its own, it follows from the scale and heading, so a whole wood needs none stored. */
export function variantOf({ scale, headingDegrees, variant }: Prop): number {
  if (variant !== undefined) return variant;
  const byScale = nextRandom({ seed: Math.round(100 * scale) });
  const byHeading = wrapAngle(headingDegrees, 360) / 360 + 1;
  return Math.floor(STOCK_VARIANTS * (byScale + byHeading)) % STOCK_VARIANTS;
}
