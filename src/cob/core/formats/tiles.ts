// What the faces of a 3DO model show. Each tile gets a square cell of the model's skin.
import { clamp, lerp } from '../../../common/maths';
import { decodeText } from '../../../common/text';
import type { FindFile, Tile } from './model';
import { blankPicture, cellsPerSide, MAX_SKIN_SIDE, shrunkToFit, type Rgba } from './pictures/rgba';

export const TEAM_TILES_NAME = 'tatex/teamtex.txt';
export const PALETTE_NAME = 'tatex/palette.pal';

/** The share of a cell that is padding on each side, so that filtering does not reach the neighbouring cells. */
const MARGIN = 1 / 10;
const MIN_TILE_SIDE = 8;
const MAX_TILE_SIDE = 128;
/** The gloss of palette colours, and of pictures without alpha. */
const DEFAULT_GLOSS = 30;
const PLAIN_GREY = [128, 128, 128];

/**
 * A game without a palette uses the one that comes with the engine. This stands in for that: the same runs of shades,
 * each given by its first entry, its length, and its light, middle and dark colours.
 */
// prettier-ignore
const SHADE_RUNS = [
  [16, 16, 0xffeeee, 0x773344, 0x110000], [32, 16, 0x66ffdd, 0x006633, 0x001100], [48, 16, 0xddeeff, 0x556644, 0x111100],
  [64, 16, 0xffffdd, 0x444422, 0x000000], [80, 16, 0xffffff, 0x808080, 0x111111], [96, 16, 0xeeeeff, 0x3355dd, 0x001133],
  [112, 16, 0xddeeff, 0x224455, 0x111122], [128, 16, 0xcceeff, 0x226688, 0x001111], [144, 16, 0xffeeff, 0x553377, 0x000011],
  [160, 16, 0xccff99, 0x227711, 0x001100], [176, 16, 0xffdd88, 0x554400, 0x221100], [192, 16, 0xffff99, 0xee6600, 0x441100],
  [208, 8, 0xffff00, 0xee3300, 0x550000], [216, 8, 0xddccff, 0x774488, 0x220022], [224, 8, 0xccddff, 0x1133cc, 0x000033],
  [232, 8, 0x77ff77, 0x119911, 0x112200],
] as const;
/** Both ends of a Windows palette are the system's own colours. */
const FIRST_COLOURS = [0, 0x800000, 0x008000, 0x808000, 0x000080, 0x800080, 0x008080, 0x808080, 0xc0dcc0, 0x5555ff];
const LAST_COLOURS = [
  0xfffbf0, 0xa0a0a4, 0x808080, 0xff0000, 0x00ff00, 0xffff00, 0x0000ff, 0xff00ff, 0x00ffff, 0xffffff,
];

const channelsOf = (colour: number): number[] => [colour >> 16, (colour >> 8) & 255, colour & 255];

function standInColour(entry: number): number[] {
  const run = SHADE_RUNS.find(([first, length]) => entry >= first && entry < first + length);
  if (!run) return channelsOf(FIRST_COLOURS[entry] ?? LAST_COLOURS[entry - (256 - LAST_COLOURS.length)] ?? 0);
  const [first, length, light, middle, dark] = run;
  const place = (2 * (entry - first)) / (length - 1);
  const from = channelsOf(place < 1 ? light : middle);
  const to = channelsOf(place < 1 ? middle : dark);
  return from.map((value, channel) => Math.round(lerp(value, to[channel]!, place < 1 ? place : place - 1)));
}

/** Gives the tile for a face's texture name, which is in lower case, or for its palette entry. */
export function tileFinder(findFile: FindFile): (paint: string | number) => Tile {
  const palette = findFile(PALETTE_NAME)?.bytes;
  const teamList = decodeText(findFile(TEAM_TILES_NAME)?.bytes ?? new Uint8Array());
  const teamNames = new Set(teamList.split(/[\r\n]/).map((line) => line.split('//')[0]!.trim().toLowerCase()));
  return (paint) => {
    if (typeof paint === 'string') {
      // A tile's file is named as the first frame of an animation, unless the tile is team-coloured.
      const stem = paint !== '' && teamNames.has(paint) ? paint : `${paint}00`;
      return { picture: `tatex/${stem}.tga`, isTeamColoured: teamNames.has(stem) };
    }
    if (paint < 0 || paint > 255) return { colour: PLAIN_GREY };
    const isInPalette = palette !== undefined && 4 * paint + 3 <= palette.length;
    return { colour: isInPalette ? [...palette.subarray(4 * paint, 4 * paint + 3)] : standInColour(paint) };
  };
}

/** From a share of a tile's width (axis 0) or height to the skin's u or v. */
export function tileCoordinate(tileCount: number, index: number, axis: number, share: number): number {
  const side = cellsPerSide(tileCount);
  return ((axis === 0 ? index % side : Math.floor(index / side)) + lerp(MARGIN, 1 - MARGIN, share)) / side;
}

/** Red, green, blue and the share of team colour, then gloss. */
const CHANNELS = 5;
interface TileTexels {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8Array;
}

/** A picture's alpha is its gloss. In a team-coloured one, any shade of pure purple is that shade of the team's colour. */
function texelsOf({ width, height, data }: Rgba, isTeamColoured: boolean): TileTexels {
  const hasAlpha = data.some((value, at) => at % 4 === 3 && value < 255);
  const texels = new Uint8Array(CHANNELS * width * height);
  for (let from = 0, to = 0; from < data.length; from += 4, to += CHANNELS) {
    const red = data[from]!;
    if (isTeamColoured && red === data[from + 2] && data[from + 1] === 0) texels[to + 3] = Math.min(255, 1.5 * red);
    else texels.set(data.subarray(from, from + 3), to);
    texels[to + 4] = hasAlpha ? data[from + 3]! : DEFAULT_GLOSS;
  }
  return { width, height, data: texels };
}

/** The two texels on either side of each pixel of a cell's row or column, and the weight of the second. */
function tapsOf(cellSide: number, texelCount: number): (readonly [number, number, number])[] {
  return Array.from({ length: cellSide }, (_, pixel) => {
    const share = ((pixel + 0.5) / cellSide - MARGIN) / (1 - 2 * MARGIN);
    const place = clamp(share * texelCount - 0.5, 0, texelCount - 1);
    return [Math.floor(place), Math.ceil(place), place - Math.floor(place)];
  });
}

/** A tile whose picture `load` does not give is grey. */
export async function paintTiles(
  tiles: readonly Tile[],
  load: (name: string) => Promise<Rgba | undefined>,
): Promise<{ colour: Rgba; extra: Rgba }> {
  const side = cellsPerSide(tiles.length);
  const largestSide = Math.min(MAX_TILE_SIDE, 2 ** Math.floor(Math.log2(((1 - 2 * MARGIN) * MAX_SKIN_SIDE) / side)));
  const sources: TileTexels[] = [];
  for (const tile of tiles) {
    const picture = 'picture' in tile ? await load(tile.picture) : undefined;
    const plain = Uint8Array.of(...('colour' in tile ? tile.colour : PLAIN_GREY), 0, DEFAULT_GLOSS);
    sources.push(
      picture
        ? texelsOf(shrunkToFit(picture, largestSide), 'picture' in tile && tile.isTeamColoured)
        : { width: 1, height: 1, data: plain },
    );
  }
  const neededSide = Math.max(MIN_TILE_SIDE, ...sources.flatMap(({ width, height }) => [width, height]));
  const cellSide = Math.round(2 ** Math.ceil(Math.log2(neededSide)) / (1 - 2 * MARGIN));
  const colour = blankPicture(side * cellSide, side * cellSide);
  const extra = blankPicture(side * cellSide, side * cellSide);
  new Uint32Array(extra.data.buffer).fill(0xff000000);

  for (const [index, { width, height, data }] of sources.entries()) {
    const columnTaps = tapsOf(cellSide, width);
    for (const [row, [top, bottom, down]] of tapsOf(cellSide, height).entries()) {
      let to = 4 * ((Math.floor(index / side) * cellSide + row) * colour.width + (index % side) * cellSide);
      for (const [left, right, across] of columnTaps) {
        for (let channel = 0; channel < CHANNELS; channel++) {
          const upper = CHANNELS * top * width + channel;
          const lower = CHANNELS * bottom * width + channel;
          const above = lerp(data[upper + CHANNELS * left]!, data[upper + CHANNELS * right]!, across);
          const below = lerp(data[lower + CHANNELS * left]!, data[lower + CHANNELS * right]!, across);
          const value = Math.round(lerp(above, below, down));
          if (channel < 4) colour.data[to + channel] = value;
          else extra.data[to + 1] = value;
        }
        to += 4;
      }
    }
  }
  return { colour, extra };
}
