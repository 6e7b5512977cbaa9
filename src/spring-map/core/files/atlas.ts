// An S3O has one texture and no colours of its own. So plain colours are looked up in a palette of them all, and a
// model's pictures lie beside that palette in an atlas.
import { WebIO, Logger, type Material } from '@gltf-transform/core';
import { ALL_EXTENSIONS } from '@gltf-transform/extensions';
import { InputError } from '../../../common/errors';
import { openPicture } from '../../../common/pictures/open-picture';
import { blankPicture, rgbaOf, type Rgba } from '../../../common/pictures/picture';
import { displayedByteOf, linearOf } from '../../../terrain/core';

/** It has a pixel for each colour of 5, 6 and 5 bits. */
export const PALETTE_SIDE = 256;
const MAX_CELL_SIDE = 1024;
const MAX_ATLAS_SIDE = 2048;
/** The first cell is the palette's. */
export const MAX_ATLAS_PICTURES = (MAX_ATLAS_SIDE / PALETTE_SIDE) ** 2 - 1;

export interface Look {
  /** Linear red, green, blue and opacity. They multiply the picture. */
  readonly colour: readonly number[];
  readonly picture?: Rgba;
  /** Opacity below this is cut out. */
  readonly cutoff: number;
  readonly isDoubleSided: boolean;
  /** Whether it has a picture that could not be read. */
  readonly lacksPicture?: boolean;
}

/** A picture, and the least and greatest u and v at which a model reads it. Beyond 0 to 1 it repeats. */
export interface AtlasCell {
  readonly look: Look;
  readonly min: readonly [number, number];
  readonly max: readonly [number, number];
}

export interface Atlas {
  /** Its alpha is the team's colour, of which a feature has none. */
  readonly colour: Rgba;
  /** Its alpha cuts holes. */
  readonly extra: Rgba;
  uvOfColour(linear: readonly number[]): [number, number];
  uvInCell(cell: AtlasCell, u: number, v: number): [number, number];
}

async function lookOf(material: Material): Promise<Look> {
  const cutoffs = { OPAQUE: 0, MASK: material.getAlphaCutoff(), BLEND: 0.25 };
  const plain = {
    colour: material.getBaseColorFactor(),
    cutoff: cutoffs[material.getAlphaMode()],
    isDoubleSided: material.getDoubleSided(),
  };
  const bytes = material.getBaseColorTexture()?.getImage();
  if (!bytes) return plain;
  try {
    return { ...plain, picture: rgbaOf(await openPicture({ name: 'picture', bytes }, () => undefined, 'PNG or JPEG')) };
  } catch (error) {
    if (error instanceof InputError) return { ...plain, lacksPicture: true };
    throw error;
  }
}

/** From the GLB in which a level keeps a model's materials. */
export async function looksIn(glb: Uint8Array): Promise<Look[]> {
  const io = new WebIO().setLogger(new Logger(Logger.Verbosity.SILENT)).registerExtensions(ALL_EXTENSIONS);
  const looks: Look[] = [];
  for (const material of (await io.readBinary(glb)).getRoot().listMaterials()) looks.push(await lookOf(material));
  return looks;
}

function drawPalette({ width, data }: Rgba): void {
  for (let colour = 0; colour < PALETTE_SIDE ** 2; colour++) {
    const at = 4 * ((colour >> 8) * width + (colour & 0xff));
    data[at] = Math.round(((colour >> 11) * 255) / 31);
    data[at + 1] = Math.round((((colour >> 5) & 63) * 255) / 63);
    data[at + 2] = Math.round(((colour & 31) * 255) / 31);
  }
}

/** Each pixel is the mean of four samples of the picture. */
function drawCell(
  atlas: Pick<Atlas, 'colour' | 'extra'>,
  cell: AtlasCell,
  left: number,
  top: number,
  side: number,
): void {
  const { look, min, max } = cell;
  const { width, height, data } = look.picture!;
  const texelOf = (pixel: number, axis: 0 | 1, size: number): number => {
    const place = min[axis] + (pixel / side) * (max[axis] - min[axis]);
    return Math.min(Math.floor((place - Math.floor(place)) * size), size - 1);
  };
  const tints = [0, 1, 2].map((channel) =>
    new Uint8Array(256).map((_, byte) => displayedByteOf(linearOf(byte) * look.colour[channel]!)),
  );
  for (let row = 0; row < side; row++) {
    const upper = 4 * width * texelOf(row + 0.25, 1, height);
    const lower = 4 * width * texelOf(row + 0.75, 1, height);
    for (let column = 0; column < side; column++) {
      const first = 4 * texelOf(column + 0.25, 0, width);
      const second = 4 * texelOf(column + 0.75, 0, width);
      const to = 4 * ((top + row) * atlas.colour.width + left + column);
      for (let channel = 0; channel < 4; channel++) {
        const above = data[upper + first + channel]! + data[upper + second + channel]!;
        const mean = (above + data[lower + first + channel]! + data[lower + second + channel]! + 2) >> 2;
        if (channel < 3) atlas.colour.data[to + channel] = tints[channel]![mean]!;
        else if ((mean / 255) * look.colour[3]! < look.cutoff) atlas.extra.data[to + 3] = 0;
      }
    }
  }
}

/** Without cells, it is the palette alone. */
export function atlasOf(cells: readonly AtlasCell[]): Atlas {
  const powerOfTwoFrom = (value: number): number => 2 ** Math.ceil(Math.log2(value));
  const cellsASide = powerOfTwoFrom(Math.sqrt(cells.length + 1));
  const wantedSides = cells.map(({ look: { picture }, min, max }) =>
    Math.max(picture!.width * (max[0] - min[0]), picture!.height * (max[1] - min[1])),
  );
  const wantedSide = powerOfTwoFrom(Math.max(PALETTE_SIDE, ...wantedSides));
  const cellSide = Math.min(wantedSide, MAX_CELL_SIDE, MAX_ATLAS_SIDE / cellsASide);
  const side = cellSide * cellsASide;
  const colour = blankPicture(side, side);
  const extra = blankPicture(side, side);
  for (let alpha = 3; alpha < extra.data.length; alpha += 4) extra.data[alpha] = 255;
  const corners = new Map(
    cells.map((cell, index) => [cell, [(index + 1) % cellsASide, Math.floor((index + 1) / cellsASide)] as const]),
  );
  drawPalette(colour);
  for (const [cell, [column, row]] of corners)
    drawCell({ colour, extra }, cell, column * cellSide, row * cellSide, cellSide);

  return {
    colour,
    extra,
    uvOfColour(linear) {
      const bits = (channel: number, max: number): number =>
        Math.round((displayedByteOf(linear[channel]!) * max) / 255);
      const packed = (bits(0, 31) << 11) | (bits(1, 63) << 5) | bits(2, 31);
      return [((packed & 0xff) + 0.5) / side, ((packed >> 8) + 0.5) / side];
    },
    uvInCell(cell, u, v) {
      // It stays half a pixel inside, so that no neighbour bleeds in.
      const along = (value: number, axis: 0 | 1): number => {
        const share = (value - cell.min[axis]) / (cell.max[axis] - cell.min[axis] || 1);
        return (corners.get(cell)![axis] * cellSide + 0.5 + share * (cellSide - 1)) / side;
      };
      return [along(u, 0), along(v, 1)];
    },
  };
}
