// Reads the ground's repeating patterns as the GPU does: blended, and averaged over the size of a pixel.
import { clamp } from '../../../common/maths';
import { memoByIdentity } from '../../../common/memo';
import { broadNoise, middleNoise, TONE } from '../materials/ground-colour';
import { smoothNoise, type Sheet } from '../materials/patterns';
import { rock } from '../materials/patterns/rock';
import { clumps } from '../materials/patterns/soft-ground';

const NOISE_SIDE = 256;
/** The widths of one copy of a pattern, as in the shader. */
const FAR_SCATTER_METERS = 43;
const NEAR_SCATTER_METERS = 7.9;
const SLAB_CELLS = 58;
const STONE_METERS = 17;

function sheetOf(noise: (u: number, v: number) => number): Sheet {
  return new Float32Array(NOISE_SIDE ** 2).map((_, texel) =>
    noise((texel % NOISE_SIDE) / NOISE_SIDE, Math.floor(texel / NOISE_SIDE) / NOISE_SIDE),
  );
}

const SHEET_MAKERS = {
  broad: () => sheetOf(broadNoise),
  middle: () => sheetOf(middleNoise),
  clumps,
  smooth: smoothNoise,
};
const drawnOnce = memoByIdentity((make: () => Sheet) => make());
const rockSheets = memoByIdentity((make: typeof rock) => make());

const halved = memoByIdentity((sheet: Sheet): Sheet => {
  const side = Math.sqrt(sheet.length);
  return new Float32Array(sheet.length / 4).map((_, texel) => {
    const top = 2 * (Math.floor(texel / (side / 2)) * side + (texel % (side / 2)));
    return (sheet[top]! + sheet[top + 1]! + sheet[top + side]! + sheet[top + side + 1]!) / 4;
  });
});

export class PatternReader {
  readonly #sheet: Sheet;
  readonly #side: number;
  /** From metres to texels, column by column as in GLSL. */
  readonly #matrix: Float64Array;

  constructor(sheet: Sheet, turn: readonly number[], copyMeters: number, pixelMeters: number) {
    const fullSide = Math.sqrt(sheet.length);
    const halvings = clamp(Math.round(Math.log2((pixelMeters * fullSide) / copyMeters)), 0, Math.log2(fullSide));
    this.#sheet = sheet;
    for (let done = 0; done < halvings; done++) this.#sheet = halved(this.#sheet);
    this.#side = fullSide >> halvings;
    this.#matrix = Float64Array.from(turn, (value) => (value * this.#side) / copyMeters);
  }

  /** Around 0. The shift is in copies. */
  at(across: number, down: number, shiftAcross = 0, shiftDown = 0): number {
    const sheet = this.#sheet;
    const side = this.#side;
    const matrix = this.#matrix;
    const x = matrix[0]! * across + matrix[2]! * down + shiftAcross * side - 0.5;
    const y = matrix[1]! * across + matrix[3]! * down + shiftDown * side - 0.5;
    const column = Math.floor(x);
    const row = Math.floor(y);
    const left = column & (side - 1);
    const right = (column + 1) & (side - 1);
    const top = (row & (side - 1)) * side;
    const bottom = ((row + 1) & (side - 1)) * side;
    const above = sheet[top + left]! + (sheet[top + right]! - sheet[top + left]!) * (x - column);
    const below = sheet[bottom + left]! + (sheet[bottom + right]! - sheet[bottom + left]!) * (x - column);
    return above + (below - above) * (y - row) - 0.5;
  }
}

export interface Patterns extends Readonly<
  Record<'nearTone' | 'farTone' | 'middle' | 'farClumps' | 'nearClumps' | 'smooth', PatternReader>
> {
  /** The tilt to the right, the tilt upward, the lightness and the openness of large slabs, and of the stones on them. */
  readonly slabs: readonly PatternReader[];
  readonly stones: readonly PatternReader[];
}

/** Those that show from a distance, each turned and sized as in the shader. */
export function patternsFor(cellMeters: number, pixelMeters: number): Patterns {
  const read = (name: keyof typeof SHEET_MAKERS, turn: readonly number[], copyMeters: number): PatternReader =>
    new PatternReader(drawnOnce(SHEET_MAKERS[name]), turn, copyMeters, pixelMeters);
  const readRock = (turn: readonly number[], copyMeters: number): PatternReader[] =>
    rockSheets(rock).map((sheet) => new PatternReader(sheet, turn, copyMeters, pixelMeters));
  const toneTurn = [0.8, 0.6, -0.6, 0.8];
  const scatterTurn = [0.88, -0.47, 0.47, 0.88];
  return {
    nearTone: read('broad', toneTurn, TONE.nearCells * cellMeters),
    farTone: read('broad', [0.6, 0.8, 0.8, -0.6], TONE.farCells * cellMeters),
    middle: read('middle', toneTurn, TONE.nearCells * cellMeters),
    farClumps: read('clumps', scatterTurn, FAR_SCATTER_METERS),
    nearClumps: read('clumps', [0.39, 0.92, -0.92, 0.39], NEAR_SCATTER_METERS),
    smooth: read('smooth', scatterTurn, FAR_SCATTER_METERS),
    slabs: readRock([0.98, 0.17, -0.17, 0.98], SLAB_CELLS * cellMeters),
    stones: readRock([0.99, -0.12, 0.12, 0.99], STONE_METERS),
  };
}
