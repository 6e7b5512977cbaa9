import { clamp } from '../common/maths';
import { memoByIdentity } from '../common/memo';
import {
  blendedAt,
  displayedByteOf,
  placeOfVertex,
  sampleGround,
  valueAt,
  wholeRect,
  type Rect,
  type Terrain,
} from '../terrain/core';

const SIDE_PIXELS = 280;
const STORED_SIDE_PIXELS = 112;
/** A stored map takes longer than a frame, so it is drawn this many pixels at a time. */
const SLICE_PIXELS = 1024;
const WATER = 0x3579b8;

interface Thumbnail {
  /** Blank until its pixels are painted. */
  readonly image: ImageData;
  readonly paintPixel: (pixel: number) => void;
}

/** The terrain from above with north up, lit from the north-west. Whatever lies outside `kept` is dimmed. */
function thumbnailOf(terrain: Terrain, kept: Rect, sidePixels: number): Thumbnail {
  const cellsPerPixel = (Math.max(terrain.columns, terrain.rows) - 1) / sidePixels;
  const [width, height] = [terrain.columns, terrain.rows].map((vertices) =>
    Math.max(Math.round((vertices - 1) / cellsPerPixel), 1),
  ) as [number, number];
  const image = new ImageData(width, height);
  const reach = Math.max(cellsPerPixel, 1) / 2;
  function paintPixel(pixel: number): void {
    const column = ((pixel % width) + 0.5) * cellsPerPixel;
    const row = (height - Math.floor(pixel / width) - 0.5) * cellsPerPixel;
    const at = (east: number, north: number): number => blendedAt(terrain.heightMeters, column + east, row + north);
    const isWet =
      Math.max(terrain.seaMeters, valueAt(terrain.waterMeters, Math.round(column), Math.round(row))) > at(0, 0);
    const facing = (at(reach, -reach) - at(-reach, reach)) / (2 * reach * terrain.cellMeters);
    const isKept =
      clamp(column - kept.firstColumn, 0, kept.columns - 1) === column - kept.firstColumn &&
      clamp(row - kept.firstRow, 0, kept.rows - 1) === row - kept.firstRow;
    const light = (0.9 + (isWet ? 0.1 : 0.5) * Math.tanh(0.9 * facing)) * (isKept ? 1 : 0.3);
    const { colour } = sampleGround(terrain, placeOfVertex(terrain, Math.round(column), Math.round(row)), Infinity);
    for (let channel = 0; channel < 3; channel++) {
      const byte = isWet ? (WATER >> (16 - 8 * channel)) & 0xff : displayedByteOf(colour[channel]!);
      image.data[4 * pixel + channel] = light * byte;
    }
    image.data[4 * pixel + 3] = 255;
  }
  return { image, paintPixel };
}

export function drawThumbnail(canvas: HTMLCanvasElement, terrain: Terrain, kept: Rect = wholeRect(terrain)): void {
  const { image, paintPixel } = thumbnailOf(terrain, kept, SIDE_PIXELS);
  for (let pixel = 0; pixel < image.width * image.height; pixel++) paintPixel(pixel);
  Object.assign(canvas, { width: image.width, height: image.height }).getContext('2d')?.putImageData(image, 0, 0);
}

/** Lets frames and input through. A timer would too, but a hidden tab holds timers back for up to a minute. */
function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => {
    port1.onmessage = resolve;
  }).then(() => port1.close());
}

/** A small map of a level, as it is stored. It does without a canvas, whose first use can wait long for the GPU. */
export const pictureOf = memoByIdentity(async (terrain: Terrain) => {
  const { image, paintPixel } = thumbnailOf(terrain, wholeRect(terrain), STORED_SIDE_PIXELS);
  for (let pixel = 0; pixel < image.width * image.height; pixel++) {
    if (pixel % SLICE_PIXELS === 0) await nextTask();
    paintPixel(pixel);
  }
  return image;
});
