// The fly surface as strings of decimal digits, which both of the game's languages can cut and read without a table.
import { InputError } from '../../../common/errors';
import { counted } from '../../../common/text';
import { placeOfVertex, WARCRAFT_UNITS_PER_METER, warcraftPlaceOf, type OnProgress } from '../../../terrain/core';
import { pointGridOf, pointsOf, spacingOf } from '../fly-surface';
import type { Airspace } from '../rules';

/** Rounding to a quarter unit errs by an eighth, which leaves as much again for the game's 32-bit arithmetic. */
export const STEPS_PER_UNIT = 4;
/** A JASS literal of more than 1,023 characters crashes the game when a saved game is loaded. */
const MAX_STRING_LENGTH = 1000;
/** With these two limits a height has at most 7 digits, and the strings fit the 8,192 places of an old JASS array. */
const MAX_POINTS = 1_000_000;
const MAX_HEIGHT_UNITS = 250_000;
const BAND_ROWS = 16;

export interface BakedHeights {
  readonly columns: number;
  readonly rows: number;
  /** The map coordinates of the south-west point. */
  readonly westUnits: number;
  readonly southUnits: number;
  readonly spacingUnits: number;
  /** The height that a value of 0 stands for. */
  readonly lowestUnits: number;
  readonly digitsPerPoint: number;
  readonly pointsPerString: number;
  /** Every point's steps above the lowest, row by row from the south-west. */
  readonly strings: readonly string[];
}

/** Why an airspace has too many points to bake, if it has. */
export function bakingProblemOf(airspace: Airspace): string | undefined {
  const { columns, rows } = pointGridOf(airspace);
  if (columns * rows <= MAX_POINTS) return undefined;
  const remedy = spacingOf(airspace.rules) < 2 ? 'Raise SmoothLevels, or crop the terrain' : 'Crop the terrain';
  return `has ${counted(columns * rows, 'point')}, and a library holds at most ${MAX_POINTS.toLocaleString('en')}. ${remedy}.`;
}

function stepsOf(airspace: Airspace, onProgress?: OnProgress): Float64Array {
  const { columns, rows } = pointGridOf(airspace);
  const steps = new Float64Array(columns * rows);
  for (let firstRow = 0; firstRow < rows; firstRow += BAND_ROWS) {
    const band = { firstColumn: 0, firstRow, columns, rows: Math.min(BAND_ROWS, rows - firstRow) };
    for (const [index, meters] of pointsOf(airspace, band).entries())
      steps[firstRow * columns + index] = Math.round(meters * WARCRAFT_UNITS_PER_METER * STEPS_PER_UNIT);
    onProgress?.(firstRow / rows);
  }
  return steps;
}

/** `name` is for messages. */
export function bakeHeights(airspace: Airspace, name: string, onProgress?: OnProgress): BakedHeights {
  const problem = bakingProblemOf(airspace);
  if (problem) throw new InputError(`${name}: its fly surface ${problem}`);
  const steps = stepsOf(airspace, onProgress);
  const lowest = steps.reduce((least, step) => Math.min(least, step));
  const highest = steps.reduce((most, step) => Math.max(most, step));
  const farthestUnits = Math.max(highest, -lowest) / STEPS_PER_UNIT;
  if (farthestUnits > MAX_HEIGHT_UNITS) {
    const found = `its fly surface is up to ${counted(Math.ceil(farthestUnits), 'unit')} from zero`;
    throw new InputError(`${name}: ${found}, and a library holds at most ${MAX_HEIGHT_UNITS.toLocaleString('en')}.`);
  }

  const digitsPerPoint = String(highest - lowest).length;
  const pointsPerString = Math.floor(MAX_STRING_LENGTH / digitsPerPoint);
  const digitsOf = (step: number): string => String(step - lowest).padStart(digitsPerPoint, '0');
  const strings: string[] = [];
  for (let first = 0; first < steps.length; first += pointsPerString)
    strings.push(Array.from(steps.subarray(first, first + pointsPerString), digitsOf).join(''));

  const { terrain, rules } = airspace;
  const spacing = spacingOf(rules);
  const firstPoint = warcraftPlaceOf(terrain, placeOfVertex(terrain, spacing / 2, spacing / 2));
  return {
    ...pointGridOf(airspace),
    westUnits: firstPoint.x,
    southUnits: firstPoint.y,
    spacingUnits: spacing * terrain.cellMeters * WARCRAFT_UNITS_PER_METER,
    lowestUnits: lowest / STEPS_PER_UNIT,
    digitsPerPoint,
    pointsPerString,
    strings,
  };
}
