// A face of split rock, as seen from the side: wide slabs, each broken into smaller facets.
import { smoothstep } from '../../../../common/maths';
import { cellFinder } from './cells';
import { blankSheet, centred, noiseSheet, randomSource, SIDE, type Sheet } from './sheet';

const SLABS = { columns: 6, rows: 9, jitter: 0.95, seed: 21 };
const FACETS = { columns: 17, rows: 20, jitter: 1, seed: 22 };

/** Four numbers from -1 to 1 for each cell: its tilt to the right and upward, its lightness, and its will to crack. */
function traitsOf({ columns, rows, seed }: typeof SLABS): Float32Array {
  const random = randomSource(seed + 100);
  return Float32Array.from({ length: 4 * columns * rows }, () => random(-1, 1));
}

/** The tilt to the right, the tilt upward, the lightness, and how open the rock is: 0 in a crack and 1 elsewhere. */
export function rock(): Sheet[] {
  const slabAt = cellFinder(SLABS);
  const facetAt = cellFinder(FACETS);
  const slabTraits = traitsOf(SLABS);
  const facetTraits = traitsOf(FACETS);
  const wobble = noiseSheet(24, 2, 23);
  const weathering = noiseSheet(9, 2, 24);
  const rightward = blankSheet();
  const upward = blankSheet();
  const lightness = blankSheet();
  const openness = blankSheet();
  for (let texel = 0; texel < SIDE * SIDE; texel++) {
    const x = texel % SIDE;
    const y = (texel - x) / SIDE;
    const shift = 5 * (wobble[texel]! - 0.5);
    const facet = 4 * facetAt(x + shift, y - shift).cell;
    // Each facet shifts the slabs a little, which puts steps into their borders.
    const slabHit = slabAt(x + shift + 5 * facetTraits[facet + 3]!, y + shift + 4 * facetTraits[facet + 2]!);
    const { borderCells, outwardX, outwardY } = slabHit;
    const slab = 4 * slabHit.cell;
    const willToCrack = (slabTraits[slab + 3]! + slabTraits[4 * slabHit.neighbour + 3]!) / 2;
    const split = smoothstep(-0.25, 0.3, willToCrack + 2 * (weathering[texel]! - 0.5));
    const bevel = split * smoothstep(0.13, 0.1, borderCells);
    rightward[texel] = 0.5 + 0.2 * slabTraits[slab]! + 0.11 * facetTraits[facet]! + 0.13 * bevel * outwardX;
    upward[texel] = 0.5 + 0.16 * slabTraits[slab + 1]! + 0.09 * facetTraits[facet + 1]! + 0.22 * bevel * outwardY;
    lightness[texel] = 0.5 + 0.16 * slabTraits[slab + 2]! + 0.1 * facetTraits[facet + 2]! + 0.2 * bevel * outwardY;
    openness[texel] = 1 - split * smoothstep(0.03, 0.008, borderCells);
  }
  return [centred(rightward), centred(upward), centred(lightness), openness];
}
