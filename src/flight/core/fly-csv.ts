import { formatDecimal, shortestFloat32 } from '../../common/text';
import { mapFrameOf, tilesUnder, valueAt, type Terrain } from '../../terrain/core';
import { flyTileOf, type FlyTile } from './fly-tile';

/** A line for each odd vertex, south row first, in the terrain's own units. It comes a row at a time. */
export function* flyCsv(terrain: Terrain): Generator<string> {
  const { unitsPerMeter, cellUnits, westUnits, southUnits } = mapFrameOf(terrain);
  const height = (meters: number): number => shortestFloat32(meters * unitsPerMeter);
  yield 'column,row,x,y,ground,fly\n';
  let band: FlyTile[] = [];
  for (let row = 1; row < terrain.rows; row += 2) {
    const y = formatDecimal(southUnits + row * cellUnits, 6);
    let lines = '';
    const indices = tilesUnder(terrain, { firstColumn: 0, firstRow: row, columns: terrain.columns, rows: 1 });
    band = indices.map((index, across) => flyTileOf(terrain, index, band[across]));
    for (const { firstColumn, firstRow, columns, flyMeters } of band) {
      for (let node = 0; node < columns; node++) {
        const column = firstColumn + 2 * node;
        const x = formatDecimal(westUnits + column * cellUnits, 6);
        const fly = flyMeters[((row - firstRow) / 2) * columns + node]!;
        lines += `${column},${row},${x},${y},${height(valueAt(terrain.heightMeters, column, row))},${height(fly)}\n`;
      }
    }
    yield lines;
  }
}
