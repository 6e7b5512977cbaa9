// What a screenshot shows, and how large it may be.
import { InputError } from '../common/errors';
import { writeParam } from '../common/params';
import type { State } from './state';

export interface PictureSize {
  readonly width: number;
  readonly height: number;
}

export const SCREENSHOT_SIDE_RANGE = { min: 16, max: 7680 };
/** An 8K picture. Chromium gives a canvas no more than this. */
const MAX_SCREENSHOT_PIXELS = 7680 * 4320;

export function checkScreenshotSize({ width, height }: PictureSize): void {
  const { min, max } = SCREENSHOT_SIDE_RANGE;
  if (![width, height].every((side) => Number.isInteger(side) && side >= min && side <= max))
    throw new InputError(`A screenshot's sides must be whole numbers from ${min} to ${max}.`);
  if (width * height > MAX_SCREENSHOT_PIXELS)
    throw new InputError(`${width} × ${height} is too large. A screenshot has at most as many pixels as 7680 × 4320.`);
}

/** The state to draw: of the picture's shape, with nothing selected, no tool at work and every aid off. */
export function stateForScreenshot(state: State, { width, height }: PictureSize): State {
  const { mechanics, params } = state.registry;
  const bare = mechanics
    .flatMap(({ aidParamIds = [] }) => aidParamIds)
    .reduce((result, id) => writeParam(params.get(id)!, result, false), state);
  return { ...bare, ui: { ...bare.ui, aspect: width / height, pointer: null, selection: [] } };
}
