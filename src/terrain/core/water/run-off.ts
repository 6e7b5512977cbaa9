// Where water goes from one vertex. This is a priority flood from the source: the lowest vertex on the rim of all that
// is wet so far gets wet next, so the water runs down slopes, fills each pit and leaves it at its lowest pass.
import FlatQueue from 'flatqueue';
import { columnOf, keyOf, Marks, rowOf, type VertexKey, type WaterGrid } from './water-grid';

export interface RunOffLimits {
  /** The water rises no higher. */
  readonly ceilingMeters?: number;
  /** Where the water is gone, besides the level's edge. `count` vertices were reached before this one. */
  readonly isSink?: (key: VertexKey, count: number) => boolean;
}

export interface RunOff {
  /** In the order in which the water reached them. */
  readonly reached: readonly VertexKey[];
  /** Whether the last of them is a sink or on the edge. If not, the water stands at its ceiling. */
  readonly hasEscaped: boolean;
  /** The way from the source to the last of them. */
  route(): VertexKey[];
}

/** Heights have 24 bits, so a share this small reorders only those that are equal. */
const TIE_SHARE = 2 ** -40;
const SOURCE_MARK = markOfStep(0, 0);

/** From 1 to 9. */
function markOfStep(east: number, north: number): number {
  return 5 + east + 3 * north;
}

function stepBack(key: VertexKey, mark: number): VertexKey {
  return keyOf(columnOf(key) - (((mark - 1) % 3) - 1), rowOf(key) - (Math.floor((mark - 1) / 3) - 1));
}

export function runOff(grid: WaterGrid, source: VertexKey, limits: RunOffLimits = {}): RunOff {
  const { ceilingMeters = Infinity, isSink } = limits;
  const steps = new Marks(grid);
  const rim = new FlatQueue<VertexKey>();
  const reached: VertexKey[] = [];
  let from = source;

  function addToRim(key: VertexKey): void {
    const east = columnOf(key) - columnOf(from);
    const north = rowOf(key) - rowOf(from);
    if (!steps.add(key, markOfStep(east, north))) return;
    const meters = grid.surfaceAt(key);
    if (meters >= ceilingMeters) return;
    // On flat ground, water heads straight for the nearest edge instead of covering the whole plain.
    const detour = grid.cellsToEdge(key) + Math.abs(east * north) / 2;
    rim.push(key, meters + (Math.abs(meters) + Number.EPSILON) * detour * TIE_SHARE);
  }

  function route(): VertexKey[] {
    const keys = [from];
    for (let key = from; steps.at(key) !== SOURCE_MARK; keys.push(key)) key = stepBack(key, steps.at(key));
    return keys.reverse();
  }

  addToRim(source);
  while (rim.length > 0) {
    from = rim.pop()!;
    const hasEscaped = grid.cellsToEdge(from) === 0 || (isSink?.(from, reached.length) ?? false);
    reached.push(from);
    if (hasEscaped) return { reached, hasEscaped, route };
    grid.around(from, addToRim);
  }
  return { reached, hasEscaped: false, route };
}

/** Of the vertices that escaping water has reached, this is the level at which it spills. */
export function highestSurfaceOf(grid: WaterGrid, keys: readonly VertexKey[]): number {
  return keys.reduce((highest, key) => Math.max(highest, grid.surfaceAt(key)), -Infinity);
}
