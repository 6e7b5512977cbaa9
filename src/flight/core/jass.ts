import { clamp } from '../../common/maths';
import { lapMetersOf } from '../../common/route';
import { formatFixed } from '../../common/text';
import { WARCRAFT_UNITS_PER_METER, warcraftPlaceOf } from '../../terrain/core';
import type { Flyer } from './flyers';
import { sampleRoute } from './profile';
import type { Airspace } from './rules';

/** A function with more lines than this risks the game's limit on operations in one thread. */
const MAX_POINTS = 2000;

/** The fly heights that keep a unit at one absolute height along its route, about one for each tile. */
export function correctionsAsJass(
  airspace: Airspace,
  flyer: Flyer,
  holdUnits: number,
): { text: string; points: number; negatives: number } {
  const { terrain, rules } = airspace;
  const steps = clamp(Math.ceil(lapMetersOf(flyer.route) / terrain.cellMeters), 1, MAX_POINTS);
  const name = flyer.name.replace(/[^A-Za-z0-9]/g, '').replace(/^(?![A-Za-z])/, 'Flyer');
  const points = sampleRoute(airspace, flyer, steps)
    .slice(0, -1)
    .map((sample) => ({
      ...warcraftPlaceOf(terrain, sample),
      height: holdUnits - sample.naturalMeters * WARCRAFT_UNITS_PER_METER,
    }));
  const lines = [
    `// At each point, call SetUnitFlyHeight(unit, ${name}Height[i], 0.0) to stay at ${formatFixed(holdUnits, 2)}.`,
    `// From Sandtable, by the ${rules.model} model of natural fly height.`,
    'globals',
    `    constant integer ${name}Count = ${points.length}`,
    ...['X', 'Y', 'Height'].map((array) => `    real array ${name}${array}`),
    'endglobals',
    '',
    `function Init${name}Route takes nothing returns nothing`,
    ...points.flatMap(({ x, y, height }, index) =>
      Object.entries({ X: x, Y: y, Height: height }).map(
        ([array, value]) => `    set ${name}${array}[${index}] = ${formatFixed(value, 2)}`,
      ),
    ),
    'endfunction',
  ];
  return {
    text: `${lines.join('\n')}\n`,
    points: points.length,
    negatives: points.filter(({ height }) => height < 0).length,
  };
}
