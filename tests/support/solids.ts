// Models for tests of solid props. They are placed facing south, so that their axes are the world's.
import { BoxGeometry } from 'three';

/** A model of triangles, each three corners of [x, y, z]. Its bounds must be centred on the origin, with y from 0 up. */
export function modelOfTriangles(id, triangles) {
  const corners = triangles.flat();
  const reach = (axis) => Math.max(...corners.map((corner) => Math.abs(corner[axis])));
  const content = {
    size: { x: 2 * reach(0), y: reach(1), z: 2 * reach(2) },
    positions: Float32Array.from(corners.flat()),
    indices: Uint32Array.from(corners.keys()),
  };
  return { id, name: id, fileName: `${id}.glb`, metersPerUnit: 1, content };
}

/** The triangles of a closed box, by its span along each axis. */
export function block([west, east], [bottom, top], [north, south]) {
  const { array } = new BoxGeometry(east - west, top - bottom, south - north)
    .translate((west + east) / 2, (bottom + top) / 2, (north + south) / 2)
    .toNonIndexed().attributes.position;
  const corner = (index) => [...array.subarray(3 * index, 3 * index + 3)];
  return Array.from({ length: 12 }, (_, triangle) => [0, 1, 2].map((index) => corner(3 * triangle + index)));
}

export const sheet = (a, b, c, d) => [
  [a, b, c],
  [a, c, d],
];

export const propOf = (kind, x, z, fields = {}) => ({ kind, x, z, headingDegrees: 180, scale: 1, ...fields });

/** A placement of one copy of a model. */
export function placed(triangles, x, z, fields = {}) {
  return { props: [propOf('model', x, z, fields)], boxes: [], models: [modelOfTriangles('model', triangles)] };
}
