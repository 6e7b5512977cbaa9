import { BufferGeometry, Float32BufferAttribute } from 'three';
import { DRY_METERS, halfExtentOf, placeOfVertex, readRect, spanMetersOf, type Rect, type Terrain } from '../core';

/** South-west, south-east, north-east and north-west. */
type Corners = readonly [number, number, number, number];

/** Two triangles over a block of vertices. */
export function addWaterQuad(
  positions: number[],
  terrain: Terrain,
  { firstColumn, firstRow, columns, rows }: Rect,
  [sw, se, ne, nw]: Corners,
): void {
  const { x: west, z: south } = placeOfVertex(terrain, firstColumn, firstRow);
  const { x: east, z: north } = placeOfVertex(terrain, firstColumn + columns - 1, firstRow + rows - 1);
  positions.push(west, sw, south, east, se, south, east, ne, north, west, sw, south, east, ne, north, west, nw, north);
}

/** The sea cut off at the level's edge. The shader leaves out what is below the ground. */
export function addSeaSides(positions: number[], terrain: Terrain): void {
  const { x, z } = halfExtentOf(terrain);
  const top = terrain.seaMeters;
  const bottom = top - spanMetersOf(terrain);
  const corners = [[-x, z], [x, z], [x, -z], [-x, -z], [-x, z]] as const; // prettier-ignore
  for (const [index, [toX, toZ]] of corners.slice(1).entries()) {
    const [fromX, fromZ] = corners[index]!;
    positions.push(fromX, bottom, fromZ, toX, bottom, toZ, toX, top, toZ);
    positions.push(fromX, bottom, fromZ, toX, top, toZ, fromX, top, fromZ);
  }
}

export function waterGeometryOf(positions: number[]): BufferGeometry {
  return new BufferGeometry().setAttribute('position', new Float32BufferAttribute(positions, 3));
}

/** Level cells side by side are joined. A river's cells slope, and a dry corner takes the cell's highest level. */
export function lakesAndRivers(terrain: Terrain, vertices: Rect): number[] {
  const levels = readRect(terrain.waterMeters, vertices);
  const { columns } = vertices;
  const positions: number[] = [];
  for (let row = 0; row < vertices.rows - 1; row++) {
    const add = (from: number, to: number, corners: Corners): void =>
      addWaterQuad(
        positions,
        terrain,
        {
          firstColumn: vertices.firstColumn + from,
          firstRow: vertices.firstRow + row,
          columns: to - from + 1,
          rows: 2,
        },
        corners,
      );
    let run = { from: 0, meters: DRY_METERS };
    for (let column = 0; column < columns; column++) {
      const index = row * columns + column;
      const corners = [levels[index]!, levels[index + 1]!, levels[index + columns + 1]!, levels[index + columns]!];
      // The last column begins no cell. It counts as dry, which ends the row's last run.
      const highest = column < columns - 1 ? Math.max(corners[0]!, corners[1]!, corners[2]!, corners[3]!) : DRY_METERS;
      const isLevel = highest === DRY_METERS || corners.every((meters) => meters === highest || meters === DRY_METERS);
      if (!isLevel)
        add(
          column,
          column + 1,
          corners.map((meters) => (meters === DRY_METERS ? highest : meters)) as unknown as Corners,
        );
      const meters = isLevel ? highest : DRY_METERS;
      if (meters === run.meters) continue;
      if (run.meters !== DRY_METERS) add(run.from, column, [run.meters, run.meters, run.meters, run.meters]);
      run = { from: column, meters };
    }
  }
  return positions;
}
