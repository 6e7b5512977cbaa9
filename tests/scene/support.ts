import { decode } from 'fast-png';
import { levelOn, writeLevelAs } from '../../src/store';
import { withSea } from '../../src/terrain/core';
import { readGlb } from '../support/gltf';
import { laid } from '../support/paths';
import { propAt } from '../support/placing';
import { REGISTRY } from '../support/store';
import { terrainOf } from '../support/terrain';

export const levelWith = (terrain, parts = {}) => ({ ...levelOn(REGISTRY, 'Test', terrain), ...parts });

/** The export, and its root as glTF Transform reads it. */
export async function sceneOf(level, options = {}, registry = REGISTRY) {
  const written = await writeLevelAs(registry, 'scene', level, 'test.glb', { texturePixels: 64, ...options });
  const root = await readGlb(written.bytes);
  const node = (name) => root.listNodes().find((each) => each.getName() === name);
  return { ...written, root, node };
}

/** Each is three corners of x, y and z, from the meshes of a node or of its children. */
export function trianglesUnder(node) {
  return [node, ...node.listChildren()]
    .flatMap((each) => each.getMesh()?.listPrimitives() ?? [])
    .flatMap((primitive) => {
      const indices = primitive.getIndices().getArray();
      const corner = (at) => primitive.getAttribute('POSITION').getElement(indices[at], []);
      return Array.from({ length: indices.length / 3 }, (_, at) => [0, 1, 2].map((step) => corner(3 * at + step)));
    });
}

/** The pixel of a texture at a share of its width from the west, and of its height from the north. */
export function pixelReader(texture) {
  const { width, height, channels, data } = decode(texture.getImage());
  return (eastShare, southShare) => {
    const at = channels * (Math.round(southShare * (height - 1)) * width + Math.round(eastShare * (width - 1)));
    return [...data.subarray(at, at + channels)];
  };
}

/** 256 × 128 m with no symmetry: a hill in the north-east, the sea in the west, a road, a few props and two bookmarks. */
export function smallLevel() {
  const heightOf = (column, row) => column / 8 + Math.max(30 - 2 * Math.hypot(column - 100, row - 48), 0);
  const terrain = laid(withSea(terrainOf(129, 65, heightOf), 3), 'road', [[-40, 30], [110, 30]]); // prettier-ignore
  const props = [
    propAt('fir', 0, 0, { headingDegrees: 90, scale: 2 }),
    propAt('fir', 0, 30),
    propAt('fir', 16, -20, { headingDegrees: 90, scale: 2 }),
    propAt('oak', -16, -40, { isHidden: true }),
    propAt('cottage', -32, -24, { name: 'Inn', liftMeters: 1, isTilted: true }),
  ];
  const boxes = [{ x: 32, z: 0, headingDegrees: 90, widthMeters: 16, depthMeters: 32, heightMeters: 10 }];
  const bookmark = (name, fovDegrees, camera) => ({ name, fovDegrees, camera, isClearView: true });
  const bookmarks = [
    bookmark('Above', 30, { x: 0, y: 250, z: 0, yawDegrees: 0, pitchDegrees: -90 }),
    bookmark('Eastward', 60, { x: -100, y: 40, z: 8, yawDegrees: 90, pitchDegrees: -30 }),
  ];
  return levelWith(terrain, { placement: { props, boxes, models: [] }, views: { bookmarks } });
}
