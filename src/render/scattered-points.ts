// One point in each cell of a repeating grid, for patterns of chips and bubbles.
import { valueNoise } from '../common/random';

export interface NearestPoint {
  readonly column: number;
  readonly row: number;
  readonly distanceCells: number;
}

/** Returns what finds the point nearest to a place, which is from 0 to 1 each way. */
export function scatteredPoints(cells: number, seed: number): (u: number, v: number) => NearestPoint {
  // With a border of one cell, a search never has to wrap around.
  const side = cells + 2;
  const points = Array.from({ length: side * side }, (_, index) => {
    const column = (index % side) - 1;
    const row = Math.floor(index / side) - 1;
    const x = column + valueNoise(column, row, seed, cells);
    const y = row + valueNoise(column, row, seed + 1, cells);
    return { column, row, x, y };
  });

  return (u, v) => {
    const first = Math.floor(v * cells) * side + Math.floor(u * cells);
    let nearest = points[first]!;
    let leastSquared = Infinity;
    for (let neighbour = 0; neighbour < 9; neighbour++) {
      const point = points[first + Math.floor(neighbour / 3) * side + (neighbour % 3)]!;
      const across = point.x - u * cells;
      const along = point.y - v * cells;
      const squared = across * across + along * along;
      if (squared >= leastSquared) continue;
      nearest = point;
      leastSquared = squared;
    }
    return { column: nearest.column, row: nearest.row, distanceCells: Math.sqrt(leastSquared) };
  };
}
