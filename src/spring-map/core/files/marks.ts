// The engine draws neither metal nor vents, so a map shows them in its texture. A pixel is an elmo.
import { length, lerp, smoothstep, type Place } from '../../../common/maths';
import { nextRandom } from '../../../common/random';
import type { RgbPicture } from './dxt1';
import type { Rgb } from './map-level';

/** In elmos from the map's north-west corner. */
export interface GroundMark extends Place {
  readonly kind: 'metal' | 'vent';
}

/** No mark reaches further from its middle. */
export const MARK_REACH_ELMOS = 44;

const STAIN: Rgb = [58, 54, 52];
const DULL_ORE: Rgb = [84, 96, 110];
const BRIGHT_ORE: Rgb = [196, 212, 224];
const SULPHUR: Rgb = [168, 148, 78];
const CINDERS: Rgb = [34, 28, 27];
const EMBERS: Rgb = [236, 112, 36];

/** Stones this many elmos wide: a random number for the nearest, and how far in from its edge a place is. */
function stoneAt(x: number, z: number, sideElmos: number): { luck: number; insideElmos: number } {
  let nearest = Infinity;
  let second = Infinity;
  let luck = 0;
  for (let cell = 0; cell < 9; cell++) {
    const column = Math.floor(x / sideElmos) + (cell % 3) - 1;
    const row = Math.floor(z / sideElmos) + Math.floor(cell / 3) - 1;
    const random = { seed: Math.imul(column, 7919) + Math.imul(row, 104_729) };
    const elmos = length(sideElmos * (column + nextRandom(random)) - x, sideElmos * (row + nextRandom(random)) - z);
    second = Math.min(second, Math.max(elmos, nearest));
    if (elmos >= nearest) continue;
    nearest = elmos;
    luck = nextRandom(random);
  }
  return { luck, insideElmos: (second - nearest) / 2 };
}

type Coat = (colour: Rgb, cover: number) => void;

function paintMetal(x: number, z: number, fromMiddle: number, coat: Coat): void {
  const { luck, insideElmos } = stoneAt(x, z, 7);
  coat(STAIN, 0.8 * smoothstep(MARK_REACH_ELMOS - 8 * luck, 22, fromMiddle));
  const cover = smoothstep(0.2, 0.9, insideElmos) * smoothstep(34, 31, fromMiddle + 12 * luck);
  coat(DULL_ORE, cover);
  coat(BRIGHT_ORE, cover * (1 - luck) * smoothstep(0, 2.5, insideElmos));
}

function paintVent(x: number, z: number, fromMiddle: number, coat: Coat): void {
  const { luck, insideElmos } = stoneAt(x, z, 11);
  coat(SULPHUR, 0.55 * smoothstep(MARK_REACH_ELMOS - 8 * luck, 24, fromMiddle));
  coat(CINDERS, (0.8 + 0.2 * luck) * smoothstep(30, 18, fromMiddle + 5 * luck));
  coat(EMBERS, smoothstep(1.3, 0.2, insideElmos) * smoothstep(24, 6, fromMiddle));
}

/** Paints into a picture whose top left corner lies at `corner`. */
export function paintMarks({ width, height, data }: RgbPicture, corner: Place, marks: readonly GroundMark[]): void {
  let at = 0;
  function coat(colour: Rgb, cover: number): void {
    for (let channel = 0; channel < 3; channel++)
      data[at + channel] = Math.round(lerp(data[at + channel]!, colour[channel]!, cover));
  }
  for (const mark of marks) {
    const x = mark.x - corner.x;
    const z = mark.z - corner.z;
    const paint = mark.kind === 'metal' ? paintMetal : paintVent;
    for (let row = Math.max(Math.floor(z - MARK_REACH_ELMOS), 0); row < Math.min(z + MARK_REACH_ELMOS, height); row++) {
      const endColumn = Math.min(x + MARK_REACH_ELMOS, width);
      for (let column = Math.max(Math.floor(x - MARK_REACH_ELMOS), 0); column < endColumn; column++) {
        const fromMiddle = length(column + 0.5 - x, row + 0.5 - z);
        at = 3 * (row * width + column);
        if (fromMiddle < MARK_REACH_ELMOS) paint(corner.x + column, corner.z + row, fromMiddle, coat);
      }
    }
  }
}
