import type { Terrain } from '../terrain/core';
import { element } from './dom';
import { drawThumbnail } from './thumbnail';

const SIDE_PIXELS = 112;

/** A small map of a level, as it can be stored. */
export function pictureOf(terrain: Terrain): ImageData {
  const canvas = element('canvas');
  const context = canvas.getContext('2d', { willReadFrequently: true })!;
  drawThumbnail(canvas, terrain, undefined, SIDE_PIXELS);
  return context.getImageData(0, 0, canvas.width, canvas.height);
}
