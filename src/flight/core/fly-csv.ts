import { formatDecimal, shortestFloat32 } from '../../common/text';
import { mapFrameOf, valueAt, type OnProgress } from '../../terrain/core';
import { flyNodes, nodeGridOf } from './fly-surface';
import type { Airspace } from './rules';

const BAND_ROWS = 16;

/** A line for each odd vertex, south row first, in the terrain's own units. It comes a row at a time. */
export function* flyCsv(airspace: Airspace, onProgress?: OnProgress): Generator<string> {
  const { terrain } = airspace;
  const { unitsPerMeter, cellUnits, westUnits, southUnits } = mapFrameOf(terrain);
  const { columns, rows } = nodeGridOf(terrain);
  const height = (meters: number): number => shortestFloat32(meters * unitsPerMeter);
  const eastings = Array.from({ length: columns }, (_, node) =>
    formatDecimal(westUnits + (2 * node + 1) * cellUnits, 6),
  );
  yield 'column,row,x,y,ground,fly\n';
  for (let firstRow = 0; firstRow < rows; firstRow += BAND_ROWS) {
    const band = { firstColumn: 0, firstRow, columns, rows: Math.min(BAND_ROWS, rows - firstRow) };
    const fly = flyNodes(airspace, band);
    for (let line = 0; line < band.rows; line++) {
      const row = 2 * (firstRow + line) + 1;
      const y = formatDecimal(southUnits + row * cellUnits, 6);
      const ground = (node: number): number => height(valueAt(terrain.heightMeters, 2 * node + 1, row));
      yield eastings
        .map((x, node) => `${2 * node + 1},${row},${x},${y},${ground(node)},${height(fly[line * columns + node]!)}\n`)
        .join('');
    }
    onProgress?.(firstRow / rows);
  }
}
