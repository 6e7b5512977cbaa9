// The rival: a mesh with three-mesh-bvh, tuned. Only overlapping nodes are refitted, and only touched rows uploaded.
import {
  BufferAttribute,
  BufferGeometry,
  Camera,
  DoubleSide,
  DynamicDrawUsage,
  Mesh,
  MeshBasicMaterial,
  Sphere,
} from 'three';
import { MeshBVH } from 'three-mesh-bvh';
import { CELL_METERS, LIFT_METERS } from './common.js';

function meshOf(side, heights) {
  const positions = new Float32Array(3 * side * side);
  const corners = new Uint32Array(6 * (side - 1) ** 2);
  for (let vertex = 0, at = 0; vertex < side * side; vertex++) {
    const column = vertex % side;
    const row = Math.floor(vertex / side);
    positions[3 * vertex] = (column - (side - 1) / 2) * CELL_METERS;
    positions[3 * vertex + 1] = heights[vertex];
    positions[3 * vertex + 2] = ((side - 1) / 2 - row) * CELL_METERS;
    if (column === side - 1 || row === side - 1) continue;
    for (const offset of [0, 1, side + 1, 0, side + 1, side]) corners[at++] = vertex + offset;
  }
  const geometry = new BufferGeometry().setIndex(new BufferAttribute(corners, 1));
  geometry.setAttribute('position', new BufferAttribute(positions, 3).setUsage(DynamicDrawUsage));
  geometry.setAttribute(
    'normal',
    new BufferAttribute(new Float32Array(positions.length), 3).setUsage(DynamicDrawUsage),
  );
  return Object.assign(new Mesh(geometry, new MeshBasicMaterial()), { frustumCulled: false });
}

export function bvhContender(renderer, side, heights, radius) {
  const mesh = meshOf(side, heights);
  const camera = new Camera();
  const meters = radius * CELL_METERS;
  const { geometry } = mesh;
  const bvh = new MeshBVH(geometry);
  const corners = geometry.index.array;
  const { position, normal } = geometry.attributes;
  geometry.boundingSphere = new Sphere();
  // Rendering is how three uploads attributes. With an empty range, nothing is drawn.
  geometry.setDrawRange(0, 0);
  renderer.render(mesh, camera);
  const positions = position.array;
  const normals = normal.array;
  const visited = new Uint16Array(side * side);
  const arrays = [positions, normals, corners, ...MeshBVH.serialize(bvh, { cloneBuffers: false }).roots];
  let dabs = 0;

  function dab(ray) {
    const { x, z } = bvh.raycastFirst(ray, DoubleSide).point;
    const nodes = new Set();
    const vertices = [];
    const rows = new Map();
    dabs++;
    bvh.shapecast({
      intersectsBounds({ min, max }, _isLeaf, _score, _depth, node) {
        const east = Math.max(min.x - x, x - max.x, 0);
        const south = Math.max(min.z - z, z - max.z, 0);
        return east * east + south * south < meters * meters && Boolean(nodes.add(node));
      },
      intersectsRange(offset, count) {
        for (let corner = 3 * offset; corner < 3 * (offset + count); corner++) {
          if (visited[corners[corner]] !== dabs) vertices.push(corners[corner]);
          visited[corners[corner]] = dabs;
        }
        return false;
      },
    });
    for (const vertex of vertices) {
      const fade = 1 - Math.sqrt((positions[3 * vertex] - x) ** 2 + (positions[3 * vertex + 2] - z) ** 2) / meters;
      if (fade > 0) positions[3 * vertex + 1] += LIFT_METERS * fade * fade * (3 - 2 * fade);
    }
    for (const vertex of vertices) {
      const at = 3 * vertex + 1;
      const east = positions[at - 3] - positions[at + 3];
      const south = positions[at + 3 * side] - positions[at - 3 * side];
      const scale = 1 / Math.sqrt(east * east + south * south + 4 * CELL_METERS * CELL_METERS);
      normal.setXYZ(vertex, east * scale, 2 * CELL_METERS * scale, south * scale);
      const span = rows.get(Math.floor(vertex / side));
      if (!span) rows.set(Math.floor(vertex / side), { first: vertex, last: vertex });
      else if (vertex < span.first) span.first = vertex;
      else if (vertex > span.last) span.last = vertex;
    }
    bvh.refit(nodes);
    for (const attribute of [position, normal]) {
      for (const { first, last } of rows.values()) attribute.addUpdateRange(3 * first, 3 * (last - first + 1));
      attribute.needsUpdate = true;
    }
    renderer.render(mesh, camera);
    return x / CELL_METERS + (side - 1) / 2;
  }
  return { dab, byteCount: arrays.reduce((sum, { byteLength }) => sum + byteLength, 0) };
}
