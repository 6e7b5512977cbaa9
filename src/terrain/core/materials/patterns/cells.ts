// A repeating Voronoi pattern, for cobbles and the faces of split rock.
import { randomSource, SIDE } from './sheet';

export interface CellLayout {
  readonly columns: number;
  readonly rows: number;
  /** From 0, for courses of equal cells, to 1. */
  readonly jitter: number;
  readonly seed: number;
}

/** What lies at one place. */
export interface CellHit {
  cell: number;
  /** The cell on the other side of the nearest border. */
  neighbour: number;
  /** The distance to that border, in cells, and the unit direction toward it. */
  borderCells: number;
  outwardX: number;
  outwardY: number;
}

/** The function that it returns takes texels, and fills the same object each time. */
export function cellFinder({ columns, rows, jitter, seed }: CellLayout): (x: number, y: number) => CellHit {
  const random = randomSource(seed);
  const count = columns * rows;
  // Every other row is shifted, as in masonry.
  const stagger = (cell: number): number => ((Math.floor(cell / columns) % 2) - 0.5) * 0.5 * (1 - jitter);
  const centresX = Float32Array.from({ length: count }, (_, cell) => 0.5 + stagger(cell) + jitter * random(-0.5, 0.5));
  const centresY = Float32Array.from({ length: count }, () => 0.5 + jitter * random(-0.5, 0.5));
  const hit: CellHit = { cell: 0, neighbour: 0, borderCells: 0, outwardX: 0, outwardY: 0 };

  return (x, y) => {
    const u = (x / SIDE + 1) * columns;
    const v = (y / SIDE + 1) * rows;
    let nearest = 9;
    let second = 9;
    let nearestX = 0;
    let nearestY = 0;
    let secondX = 0;
    let secondY = 0;
    for (let row = (v | 0) - 1; row <= v + 1; row++) {
      const first = (row % rows) * columns;
      for (let column = (u | 0) - 1; column <= u + 1; column++) {
        const cell = first + (column % columns);
        const toX = column + centresX[cell]! - u;
        const toY = row + centresY[cell]! - v;
        const squared = toX * toX + toY * toY;
        if (squared < nearest) {
          second = nearest;
          secondX = nearestX;
          secondY = nearestY;
          hit.neighbour = hit.cell;
          nearest = squared;
          nearestX = toX;
          nearestY = toY;
          hit.cell = cell;
        } else if (squared < second) {
          second = squared;
          secondX = toX;
          secondY = toY;
          hit.neighbour = cell;
        }
      }
    }
    const apart = Math.sqrt((secondX - nearestX) ** 2 + (secondY - nearestY) ** 2);
    hit.borderCells = (second - nearest) / (2 * apart);
    hit.outwardX = (secondX - nearestX) / apart;
    hit.outwardY = (secondY - nearestY) / apart;
    return hit;
  };
}
