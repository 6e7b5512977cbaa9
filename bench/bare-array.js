// The floor: one Float32Array, with no undo and no level of detail.
import { Box2, DataTexture, FloatType, RedFormat, RGFormat, UnsignedByteType, Vector2 } from 'three';
import { CELL_METERS, LIFT_METERS } from './common.js';

/** Raises a disc with the same falloff as ours, and redoes its two-byte normals. Gives the block that it changed. */
export function raiseBare({ side, heights, normals }, centreColumn, centreRow, radius) {
  const west = Math.max(Math.ceil(centreColumn - radius), 1);
  const east = Math.min(Math.floor(centreColumn + radius), side - 2);
  const south = Math.max(Math.ceil(centreRow - radius), 1);
  const north = Math.min(Math.floor(centreRow + radius), side - 2);
  for (let row = south; row <= north; row++) {
    for (let column = west; column <= east; column++) {
      const squared = (column - centreColumn) * (column - centreColumn) + (row - centreRow) * (row - centreRow);
      if (squared >= radius * radius) continue;
      const fade = 1 - Math.sqrt(squared) / radius;
      heights[row * side + column] += LIFT_METERS * fade * fade * (3 - 2 * fade);
    }
  }
  for (let row = south; row <= north; row++) {
    for (let at = row * side + west; at <= row * side + east; at++) {
      const x = heights[at - 1] - heights[at + 1];
      const z = heights[at + side] - heights[at - side];
      const scale = 127 / Math.sqrt(x * x + z * z + 4 * CELL_METERS * CELL_METERS);
      normals[2 * at] = 128 + x * scale;
      normals[2 * at + 1] = 128 + z * scale;
    }
  }
  return new Box2(new Vector2(west, south), new Vector2(east + 1, north + 1));
}

function pickBare({ side, heights }, { origin, direction }) {
  const columnAt = (meters) => (origin.x + direction.x * meters) / CELL_METERS + (side - 1) / 2;
  const rowAt = (meters) => (side - 1) / 2 - (origin.z + direction.z * meters) / CELL_METERS;
  function isAbove(meters) {
    const column = columnAt(meters);
    const row = rowAt(meters);
    const at = (row | 0) * side + (column | 0);
    const below = heights[at] + (heights[at + 1] - heights[at]) * (column % 1);
    const above = heights[at + side] + (heights[at + side + 1] - heights[at + side]) * (column % 1);
    return origin.y + direction.y * meters > below + (above - below) * (row % 1);
  }
  const step = CELL_METERS / 2 / Math.hypot(direction.x, direction.z);
  let far = step;
  while (isAbove(far)) far += step;
  for (let round = 0, near = far - step; round < 20; round++) {
    if (isAbove((near + far) / 2)) near = (near + far) / 2;
    else far = (near + far) / 2;
  }
  return [columnAt(far), rowAt(far)];
}

export function bareContender(renderer, side, heights, radius) {
  const grid = { side, heights, normals: new Uint8Array(2 * side * side) };
  const uploads = [
    [grid.heights, RedFormat, FloatType],
    [grid.normals, RGFormat, UnsignedByteType],
  ].map(([data, format, type]) => {
    const [source, target] = [0, 1].map(() => new DataTexture(data, side, side, format, type));
    target.needsUpdate = true;
    renderer.initTexture(target);
    return (box) => renderer.copyTextureToTexture(source, target, box, box.min);
  });
  return (ray) => {
    const [column, row] = pickBare(grid, ray);
    const box = raiseBare(grid, column, row, radius);
    for (const upload of uploads) upload(box);
    return column;
  };
}
