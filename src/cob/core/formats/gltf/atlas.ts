// A model has one skin, so each glTF material gets a square cell of it. One material alone keeps its own pictures.
import { linearToSrgb } from '../../../../common/colour';
import { clamp, lerp } from '../../../../common/maths';
import type { Paint, PictureSource } from '../model';
import { blankPicture, cellsPerSide, MAX_SKIN_SIDE, shrunkToFit, texelAt, type Rgba } from '../pictures/rgba';

/** The share of a cell that is padding on each side, so that filtering does not reach the neighbouring cells. */
const MARGIN = 1 / 32;
const PLAIN_CELL_SIDE = 16;
const WHITE: Rgba = { width: 1, height: 1, data: Uint8Array.of(255, 255, 255, 255) };

interface Pictures {
  readonly colour: Rgba;
  readonly extra: Rgba;
}

interface Cell {
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
  /** From a share of the cell's width (axis 0) or height to the material's own u or v. */
  readonly uvAt: (share: number, axis: number) => number;
}

function sourcesOf(paint: Paint): (PictureSource | undefined)[] {
  return [paint.colourPicture, paint.emissivePicture, paint.roughnessPicture];
}

/** Moves one of a material's own coordinates, u on axis 0 or v on 1, into its cell. */
export function atlasCoordinate(paints: readonly Paint[], index: number, axis: number, value: number): number {
  if (paints.length === 1) return value;
  const side = cellsPerSide(paints.length);
  const { uvBounds } = paints[index]!;
  const span = uvBounds[axis + 2]! - uvBounds[axis]!;
  const share = span > 0 ? (value - uvBounds[axis]!) / span : 0.5;
  return ((axis === 0 ? index % side : Math.floor(index / side)) + lerp(MARGIN, 1 - MARGIN, share)) / side;
}

function paintCell({ colour, extra }: Pictures, cell: Cell, paint: Paint, pictures: (Rgba | undefined)[]): void {
  const [base = WHITE, emissive = WHITE, rough = WHITE] = pictures;
  // Without its picture, a material that glows in a few places would glow all over.
  const glows = paint.emissivePicture === undefined || pictures[1] !== undefined;
  const tint = paint.colour.map(linearToSrgb);
  const light = paint.emissive.map((value) => (glows ? linearToSrgb(value) : 0));
  for (let row = 0; row < cell.height; row++) {
    const v = cell.uvAt((row + 0.5) / cell.height, 1);
    for (let column = 0; column < cell.width; column++) {
      const u = cell.uvAt((column + 0.5) / cell.width, 0);
      const to = 4 * ((cell.top + row) * colour.width + cell.left + column);
      const baseAt = texelAt(base, u, v);
      const emissiveAt = texelAt(emissive, u, v);
      let brightest = 1;
      let emitted = 0;
      // A skin can only glow in its own colour, so that colour takes in the emitted light.
      for (let channel = 0; channel < 3; channel++) {
        const glow = emissive.data[emissiveAt + channel]! * light[channel]!;
        const value = Math.max(base.data[baseAt + channel]! * tint[channel]!, glow);
        colour.data[to + channel] = Math.round(value);
        brightest = Math.max(brightest, value);
        emitted = Math.max(emitted, glow);
      }
      extra.data[to] = Math.round((255 * emitted) / brightest);
      extra.data[to + 1] = Math.round(255 - rough.data[texelAt(rough, u, v) + 1]! * paint.roughness);
      extra.data[to + 3] = base.data[baseAt + 3]! * paint.colour[3]! < 255 * paint.cutoff ? 0 : 255;
    }
  }
}

export async function paintAtlas(
  paints: readonly Paint[],
  load: (source: PictureSource) => Promise<Rgba | undefined>,
): Promise<Pictures> {
  const side = cellsPerSide(paints.length);
  const maxCellSide = Math.floor(MAX_SKIN_SIDE / side);
  const loaded = new Map<PictureSource | undefined, Rgba | undefined>();
  for (const source of new Set(paints.flatMap(sourcesOf))) {
    const picture = source === undefined ? undefined : await load(source);
    loaded.set(source, picture && shrunkToFit(picture, 2 * maxCellSide));
  }
  const picturesOf = (paint: Paint): (Rgba | undefined)[] => sourcesOf(paint).map((source) => loaded.get(source));
  const largest = (paint: Paint, key: 'width' | 'height'): number =>
    Math.max(...picturesOf(paint).map((picture) => picture?.[key] ?? 1));
  const blank = (width: number, height: number): Pictures => ({
    colour: blankPicture(width, height),
    extra: blankPicture(width, height),
  });

  if (paints.length === 1) {
    const paint = paints[0]!;
    const width = largest(paint, 'width');
    const height = largest(paint, 'height');
    const whole = blank(width, height);
    paintCell(whole, { left: 0, top: 0, width, height, uvAt: (share) => share }, paint, picturesOf(paint));
    return whole;
  }
  const neededSides = paints.map((paint) => {
    const [lowU, lowV, highU, highV] = paint.uvBounds;
    return 2 * Math.max(largest(paint, 'width') * (highU - lowU), largest(paint, 'height') * (highV - lowV));
  });
  const cellSide = clamp(Math.ceil(Math.max(...neededSides)), PLAIN_CELL_SIDE, maxCellSide);
  const atlas = blank(side * cellSide, side * cellSide);
  // Unused cells are made opaque. Otherwise mipmaps would blend their zero alpha into the others, and cut holes there.
  new Uint32Array(atlas.extra.data.buffer).fill(0xff000000);
  for (const [index, paint] of paints.entries()) {
    const uvAt = (share: number, axis: number): number =>
      lerp(
        paint.uvBounds[axis]!,
        paint.uvBounds[axis + 2]!,
        clamp((share - MARGIN) / (1 - 2 * MARGIN), 1e-6, 1 - 1e-6),
      );
    const left = (index % side) * cellSide;
    const top = Math.floor(index / side) * cellSide;
    paintCell(atlas, { left, top, width: cellSide, height: cellSide, uvAt }, paint, picturesOf(paint));
  }
  return atlas;
}
