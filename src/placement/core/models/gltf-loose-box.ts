// The first release stood a glTF on the box around its meshes' own boxes, which is too large where a mesh is turned.
// Scenery that it stored is placed by that box, so it is needed to put such scenery back exactly.
import type { Accessor, Document } from '@gltf-transform/core';
import { memoByIdentity } from '../../../common/memo';

const cornersOf = memoByIdentity((positions: Accessor): number[][] => {
  const ends = [positions.getMinNormalized([]), positions.getMaxNormalized([])];
  return Array.from({ length: 8 }, (_, bits) => [0, 1, 2].map((axis) => ends[(bits >> axis) & 1]![axis]!));
});

/** The corners of every mesh's box, in the scene. Empty if a skin or instances move any mesh from its node. */
export function looseCornersOf(document: Document): number[] {
  const root = document.getRoot();
  const corners: number[] = [];
  if (root.listNodes().some((node) => node.getSkin() || node.getExtension('EXT_mesh_gpu_instancing'))) return corners;
  (root.getDefaultScene() ?? root.listScenes()[0]!).traverse((node) => {
    const lists =
      node
        .getMesh()
        ?.listPrimitives()
        .flatMap((primitive) => primitive.getAttribute('POSITION') ?? []) ?? [];
    const m = node.getWorldMatrix();
    for (const [x = 0, y = 0, z = 0] of lists.flatMap(cornersOf))
      for (let axis = 0; axis < 3; axis++)
        corners.push(m[axis]! * x + m[axis + 4]! * y + m[axis + 8]! * z + m[axis + 12]!);
  });
  return corners.every(Number.isFinite) ? corners : [];
}
