// What the status line says of the ground.
import type { Place } from '../../common/maths';
import { formatFixed } from '../../common/text';
import { groundFigure, type Figure, type Level } from '../../store';
import {
  figuresOf,
  groundAt,
  halfExtentOf,
  lengthInWords,
  lengthUnitOf,
  purposeOf,
  slopeDegreesAt,
  warcraftPlaceOf,
  type Path,
} from '../core';

/** Its length, its steepest grade and the radius of its tightest bend. */
export function pathInWords(level: Level, path: Path): string {
  const { lengthMeters, steepestGrade, tightestRadiusMeters } = figuresOf(path);
  const meters = (value: number): string => lengthInWords(level, value, value < 10 ? 1 : 0);
  const bend = tightestRadiusMeters === Infinity ? 'straight' : `bend ${meters(tightestRadiusMeters)}`;
  return `${meters(lengthMeters)} · grade ${formatFixed(100 * steepestGrade, 0)}% · ${bend}`;
}

/** In the coordinates of the level's game. Spring's start from the north-west corner. */
export function positionInWords(level: Level, place: Place): string {
  const { symbol, perMeter } = lengthUnitOf(level);
  const purpose = purposeOf(level);
  if (purpose === 'any') return `x ${formatFixed(place.x, 1)}, z ${formatFixed(place.z, 1)} ${symbol}`;
  if (purpose === 'warcraft') {
    const { x, y } = warcraftPlaceOf(level.terrain, place);
    return `x ${formatFixed(x, 0)}, y ${formatFixed(y, 0)} ${symbol}`;
  }
  const half = halfExtentOf(level.terrain);
  return `x ${formatFixed((place.x + half.x) * perMeter, 0)}, z ${formatFixed((place.z + half.z) * perMeter, 0)} ${symbol}`;
}

export const FIGURES: readonly Figure[] = [
  groundFigure('At', 10, (place, level) => positionInWords(level, place)),
  groundFigure('Ground', 20, (place, level) => lengthInWords(level, groundAt(level.terrain, place))),
  groundFigure('Slope', 40, (place, { terrain }) => `${formatFixed(slopeDegreesAt(terrain, place), 0)}°`),
];
