// The props that come with Sandtable: enough for a village. Levels name them by kind, so their sizes must not change.
import { memoByIdentity } from '../../../common/memo';
import { linearOfHex } from '../../../terrain/core';
import { fence, FENCE_METERS, wall, WALL_METERS } from './boundaries';
import { bridge } from './bridge';
import { cottage } from './cottage';
import type { Part } from './faces';
import { tower } from './tower';
import { well } from './well';

export { LAMPLIGHT } from './cottage';

export const KIT_KINDS = ['cottage', 'tower', 'fence', 'wall', 'bridge', 'well'] as const;
export type KitKind = (typeof KIT_KINDS)[number];

export interface KitPiece {
  readonly name: string;
  readonly build: () => Part;
  /** Copies this far apart along their heading meet end to end. */
  readonly tileMeters?: number;
}

/** Doors face +z. The fence, the wall and the bridge run along z. */
export const KIT: Readonly<Record<KitKind, KitPiece>> = {
  cottage: { name: 'Cottage', build: cottage },
  tower: { name: 'Tower', build: tower },
  fence: { name: 'Fence', build: fence, tileMeters: FENCE_METERS },
  wall: { name: 'Wall', build: wall, tileMeters: WALL_METERS },
  bridge: { name: 'Bridge', build: bridge },
  well: { name: 'Well', build: well },
};

/** In metres, with the origin on the floor. Faces share no vertices, so they shade flat. */
export interface KitGeometry {
  readonly positions: Float32Array;
  readonly indices: Uint32Array;
  /** Linear red, green and blue for each vertex. */
  readonly colours: Float32Array;
}

const geometryOf = memoByIdentity(({ build }: KitPiece): KitGeometry => {
  const positions: number[] = [];
  const indices: number[] = [];
  const colours: number[] = [];
  for (const { colour, corners } of build()) {
    const first = positions.length / 3;
    const channels = linearOfHex(colour);
    for (const [index, corner] of corners.entries()) {
      positions.push(...corner);
      colours.push(...channels);
      if (index >= 2) indices.push(first, first + index - 1, first + index);
    }
  }
  return {
    positions: Float32Array.from(positions),
    indices: Uint32Array.from(indices),
    colours: Float32Array.from(colours),
  };
});

export function kitGeometryOf(kind: KitKind): KitGeometry {
  return geometryOf(KIT[kind]);
}
