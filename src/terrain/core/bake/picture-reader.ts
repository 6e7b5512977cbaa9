// Reads the part of a map's picture that lies under a bake: blended, at the size of the bake's pixels, and tinted.
import { clamp, lerp } from '../../../common/maths';
import type { Rgba } from '../../../common/pictures/picture';
import { linearOf } from '../materials/linear-colour';
import { COARSEST_PICTURE_LEVEL, PICTURE_TILE_PIXELS, picturePixelsOf, shareAcross } from '../picture/picture';
import type { GroundPicture } from '../picture/picture';
import { tintedByteOf } from '../picture/tint';
import type { GroundPoint } from './ground-point';
import { pixelMetersOf, type PixelGrid } from './pixel-grid';
import type { VertexValues } from './vertex-block';

export class PictureReader {
  readonly #picture: GroundPicture;
  readonly #tints: VertexValues;
  readonly #pixels: Rgba;
  readonly #tilePixels: number;
  readonly #firstColumn: number;
  readonly #firstRow: number;
  readonly #displayed = new Float64Array(3);

  constructor(picture: GroundPicture, tints: VertexValues, grid: PixelGrid) {
    const { columns, rows, northWest, southEast } = picture;
    const finestMeters = (southEast.x - northWest.x) / (columns * PICTURE_TILE_PIXELS);
    const level = clamp(Math.round(Math.log2(pixelMetersOf(grid) / finestMeters)), 0, COARSEST_PICTURE_LEVEL);
    const first = { x: grid.west, z: grid.north };
    const last = { x: first.x + grid.width * grid.pixelWidthMeters, z: first.z + grid.height * grid.pixelHeightMeters };
    // A quarter of a tile more on each side holds the neighbours that the outermost pixels blend with.
    const tileAt = (share: number, count: number, margin: number): number =>
      clamp(Math.floor(share * count + margin), 0, count - 1);
    const firstColumn = tileAt(shareAcross(picture, first, 'x'), columns, -0.25);
    const firstRow = tileAt(shareAcross(picture, first, 'z'), rows, -0.25);
    this.#picture = picture;
    this.#tints = tints;
    this.#tilePixels = PICTURE_TILE_PIXELS >> level;
    this.#firstColumn = firstColumn;
    this.#firstRow = firstRow;
    this.#pixels = picturePixelsOf(picture, level, {
      firstColumn,
      firstRow,
      columns: tileAt(shareAcross(picture, last, 'x'), columns, 0.25) + 1 - firstColumn,
      rows: tileAt(shareAcross(picture, last, 'z'), rows, 0.25) + 1 - firstRow,
    });
  }

  /** Adds a share of the picture to a linear colour. */
  addTo(colour: Float64Array, point: GroundPoint, share: number): void {
    const picture = this.#picture;
    const { width, height, data } = this.#pixels;
    const tilesEast = shareAcross(picture, point, 'x') * picture.columns - this.#firstColumn;
    const tilesSouth = shareAcross(picture, point, 'z') * picture.rows - this.#firstRow;
    const x = clamp(tilesEast * this.#tilePixels - 0.5, 0, width - 1);
    const y = clamp(tilesSouth * this.#tilePixels - 0.5, 0, height - 1);
    const left = Math.min(Math.floor(x), width - 2);
    const top = Math.min(Math.floor(y), height - 2);
    const displayed = this.#displayed;
    for (let channel = 0, at = 4 * (top * width + left); channel < 3; channel++, at++) {
      const above = lerp(data[at]!, data[at + 4]!, x - left);
      const below = lerp(data[at + 4 * width]!, data[at + 4 * width + 4]!, x - left);
      displayed[channel] = lerp(above, below, y - top);
    }
    const tint = this.#tints.blendAt(point.column, point.row);
    for (let channel = 0; channel < 3; channel++)
      colour[channel]! += share * linearOf(tintedByteOf(displayed, tint, channel));
  }
}
