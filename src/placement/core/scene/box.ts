import type { SceneMesh, SceneNode } from '../../../common/scene/description';
import { normalsOf } from '../../../common/scene/surface-frames';
import { linearOfHex, type Terrain } from '../../../terrain/core';
import { BOX_COLOUR, boxHeights, type Box } from '../placement';

/** One metre a side, around the origin. Its faces share no vertices, so they shade flat. */
function cubeMesh(): SceneMesh {
  const positions = new Float32Array(3 * 24);
  const indices = new Uint16Array(36);
  for (let face = 0; face < 6; face++) {
    const axis = face >> 1;
    const outward = face % 2 === 0 ? 0.5 : -0.5;
    for (let corner = 0; corner < 4; corner++) {
      const at = 3 * (4 * face + corner);
      positions[at + axis] = outward;
      positions[at + ((axis + 1) % 3)] = corner === 1 || corner === 2 ? outward : -outward;
      positions[at + ((axis + 2) % 3)] = corner < 2 ? -0.5 : 0.5;
    }
    indices.set(
      [0, 1, 2, 0, 2, 3].map((corner) => 4 * face + corner),
      6 * face,
    );
  }
  const [red, green, blue] = linearOfHex(BOX_COLOUR);
  const material = { name: 'Box', colour: [red, green, blue, 1] } as const;
  return { name: 'Box', primitives: [{ material, positions, indices, normals: normalsOf(positions, indices) }] };
}

const CUBE = cubeMesh();

export function boxBodyOf(terrain: Terrain, box: Box): Pick<SceneNode, 'mesh' | 'translation' | 'scale'> {
  const { bottomMeters, topMeters } = boxHeights(terrain, box);
  return {
    mesh: CUBE,
    translation: [box.x, (bottomMeters + topMeters) / 2, box.z],
    scale: [box.widthMeters, topMeters - bottomMeters, box.depthMeters],
  };
}
