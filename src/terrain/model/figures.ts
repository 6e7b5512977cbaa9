// What the status line says of the ground.
import type { Place } from '../../common/maths';
import { formatFixed } from '../../common/text';
import { groundFigure, type Figure } from '../../store';
import {
  columnAt,
  figuresOf,
  groundAt,
  mapFrameOf,
  rowAt,
  slopeDegreesAt,
  WARCRAFT_UNITS_PER_METER,
  type Path,
  type Terrain,
} from '../core';

/** In metres and in Warcraft units. */
export function heightInWords(meters: number): string {
  return `${formatFixed(meters, 1)} m · ${formatFixed(meters * WARCRAFT_UNITS_PER_METER, 0)} u`;
}

/** Its length, its steepest grade and the radius of its tightest bend. */
export function pathInWords(path: Path): string {
  const { lengthMeters, steepestGrade, tightestRadiusMeters } = figuresOf(path);
  const meters = (value: number): string => `${formatFixed(value, value < 10 ? 1 : 0)} m`;
  const bend = tightestRadiusMeters === Infinity ? 'straight' : `bend ${meters(tightestRadiusMeters)}`;
  return `${meters(lengthMeters)} · grade ${formatFixed(100 * steepestGrade, 0)}% · ${bend}`;
}

/** In the coordinates of the game whose map was opened, and otherwise in metres. */
function positionInWords(terrain: Terrain, place: Place): string {
  const { unitsPerMeter, cellUnits, westUnits, southUnits } = mapFrameOf(terrain);
  if (unitsPerMeter === 1) return `x ${formatFixed(place.x, 1)}, z ${formatFixed(place.z, 1)} m`;
  const x = westUnits + columnAt(terrain, place.x) * cellUnits;
  const y = southUnits + rowAt(terrain, place.z) * cellUnits;
  return `x ${formatFixed(x, 0)}, y ${formatFixed(y, 0)} u`;
}

export const FIGURES: readonly Figure[] = [
  groundFigure('At', 10, (place, { terrain }) => positionInWords(terrain, place)),
  groundFigure('Ground', 20, (place, { terrain }) => heightInWords(groundAt(terrain, place))),
  groundFigure('Slope', 40, (place, { terrain }) => `${formatFixed(slopeDegreesAt(terrain, place), 0)}°`),
];
