// The fields that several of the terrain's dialogs have.
import { CELL_METERS_RANGE, MAX_HEIGHT_METERS, MAX_SIDE_VERTICES } from '../terrain/core';

const SIDE = {
  help: 'One more than the cells along that side. Engines like a power of two, plus one.',
  unit: 'vertices',
  min: 2,
  max: MAX_SIDE_VERTICES,
  isWhole: true,
  suggestions: [65, 129, 257, 513, 1025, 2049, 4097],
};
const HEIGHT = { unit: 'm', min: -MAX_HEIGHT_METERS, max: MAX_HEIGHT_METERS };

export const COLUMNS_FIELD = { label: 'West to east', ...SIDE };
export const ROWS_FIELD = { label: 'South to north', ...SIDE };
export const CELL_FIELD = {
  label: 'Cell',
  help: 'From one vertex to the next. A Warcraft III tile is 2 m.',
  unit: 'm',
  ...CELL_METERS_RANGE,
};
export const BLACK_FIELD = {
  label: 'Black is',
  help: 'The height that the lowest possible value stands for.',
  ...HEIGHT,
};
export const WHITE_FIELD = {
  label: 'White is',
  help: 'The height that the highest possible value stands for.',
  ...HEIGHT,
};

export function checkedRange(min: number, max: number): { min: number; max: number } {
  if (min < max) return { min, max };
  throw new Error('White must be higher than black.');
}
