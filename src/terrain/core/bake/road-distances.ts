// How far each pixel of a picture is from the roads, measured from their curves so that an edge is crisp on any cells.
import { length, lerp } from '../../../common/maths';
import { centreLineOf, nearestShare, type LineSample } from '../paths/centre-line';
import type { Path, PathKind } from '../paths/path';
import type { PixelGrid } from './pixel-grid';

function measureSegment(
  outside: Float32Array,
  grid: PixelGrid,
  from: LineSample,
  to: LineSample,
  reachMeters: number,
): void {
  const marginMeters = Math.max(from.widthMeters, to.widthMeters) / 2 + reachMeters;
  const columnAt = (x: number): number => (x - grid.west) / grid.pixelWidthMeters;
  const rowAt = (z: number): number => (z - grid.north) / grid.pixelHeightMeters;
  const firstColumn = Math.max(Math.ceil(columnAt(Math.min(from.x, to.x) - marginMeters)), 0);
  const lastColumn = Math.min(columnAt(Math.max(from.x, to.x) + marginMeters), grid.width - 1);
  const firstRow = Math.max(Math.ceil(rowAt(Math.min(from.z, to.z) - marginMeters)), 0);
  const lastRow = Math.min(rowAt(Math.max(from.z, to.z) + marginMeters), grid.height - 1);
  for (let row = firstRow; row <= lastRow; row++) {
    for (let column = firstColumn; column <= lastColumn; column++) {
      const x = grid.west + column * grid.pixelWidthMeters;
      const z = grid.north + row * grid.pixelHeightMeters;
      const share = nearestShare(from, to, { x, z });
      const fromMiddle = length(x - lerp(from.x, to.x, share), z - lerp(from.z, to.z, share));
      const pixel = row * grid.width + column;
      outside[pixel] = Math.min(outside[pixel]!, fromMiddle - lerp(from.widthMeters, to.widthMeters, share) / 2);
    }
  }
}

/** Metres past the nearest road's edge, or Infinity beyond the reach. A river cuts the roads that it crosses. */
export function metersOutsideRoads(paths: readonly Path[], grid: PixelGrid, reachMeters: number): Float32Array {
  function outsideOf(kind: PathKind): Float32Array {
    const outside = new Float32Array(grid.width * grid.height).fill(Infinity);
    for (const line of paths.filter((path) => path.kind === kind).map(centreLineOf))
      for (let end = 1; end < line.length; end++)
        measureSegment(outside, grid, line[end - 1]!, line[end]!, reachMeters);
    return outside;
  }
  const rivers = outsideOf('river');
  return outsideOf('road').map((meters, pixel) => Math.max(meters, -rivers[pixel]!));
}
