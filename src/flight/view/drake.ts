import { ConeGeometry, DoubleSide, Group, MeshLambertMaterial, type BufferGeometry, type Mesh } from 'three';
import { patchMaterial } from '../../render/materials';
import { addPart, loft, onBothSides, painted, triangles, type Triple } from '../../render/shapes';

export interface Livery {
  readonly hide: number;
  readonly wing: number;
}

export const LIVERIES: readonly Livery[] = [
  { hide: 0xc8402e, wing: 0xf59a4a },
  { hide: 0x3577c9, wing: 0xa9def7 },
  { hide: 0x7043a8, wing: 0xe08fd0 },
];

const HORN = 0xf3e6c4;
// Light comes through a wing, so its underside is not dark.
const MATERIAL = patchMaterial(new MeshLambertMaterial({ vertexColors: true, side: DoubleSide }), {
  uniforms: {},
  declarations: '',
  fragment: { lights_fragment_end: 'reflectedLight.indirectDiffuse += 0.35 * diffuseColor.rgb;' },
});

export interface Drake {
  readonly root: Group;
  /** One wing beat for each whole number. */
  flap(beats: number): void;
}

/** A flat piece of wing, fanned out from its first corner. */
function fan(
  colour: number,
  side: number,
  corners: readonly (readonly [x: number, z: number])[],
  y = 0,
): BufferGeometry {
  const points = corners.map(([x, z]): Triple => [side * x, y, z]);
  return painted(colour, triangles(points.slice(2).flatMap((point, index) => [points[0]!, points[index + 1]!, point])));
}

function bone(colour: number, side: number, x: number, z: number, radius: number): BufferGeometry {
  const length = Math.hypot(x, z);
  return painted(colour, loft([[0, 0, radius, radius], [length, 0, radius / 2, radius / 2]], 4).rotateY(Math.atan2(side * x, z))); // prettier-ignore
}

// prettier-ignore
function bodyShapes({ hide, wing }: Livery): BufferGeometry[] {
  const spike = (z: number, y: number): BufferGeometry => painted(wing, triangles([[0, y - 0.1, z + 0.3], [0, y + 0.32, z - 0.2], [0, y - 0.1, z - 0.2]]));
  return [
    painted(hide, loft([[-1.5, 0, 0.26, 0.26], [-0.7, -0.05, 0.48, 0.46], [0.4, -0.08, 0.62, 0.62], [1.1, 0.08, 0.38, 0.4],
      [1.8, 0.42, 0.22, 0.24], [2.4, 0.62, 0.2, 0.21], [2.7, 0.66, 0.32, 0.3], [3.1, 0.58, 0.22, 0.19], [3.65, 0.48, 0.13, 0.1]], 6)),
    spike(-0.8, 0.38), spike(-0.1, 0.48), spike(0.6, 0.5), spike(1.4, 0.52),
    ...onBothSides((side) => [
      painted(HORN, new ConeGeometry(0.09, 0.8, 4).rotateX(-1.1), [side * 0.19, 1.02, 2.35]),
      painted(hide, loft([[-0.6, -0.2, 0.2, 0.28], [-0.9, -0.62, 0.12, 0.14], [-1.7, -0.62, 0.07, 0.07]], 4), [side * 0.38, 0, 0]),
    ]),
  ];
}

// prettier-ignore
function addWing(body: Mesh, { hide, wing }: Livery, side: number): { arm: Mesh; hand: Mesh; side: number } {
  const arm = addPart(body, MATERIAL, [side * 0.4, 0.3, 0.6], [
    fan(wing, side, [[0, 0], [1.9, 0.7], [1.9, -1.5], [1, -1.25], [0, -1.7]]),
    bone(hide, side, 1.9, 0.7, 0.2),
  ]);
  const hand = addPart(arm, MATERIAL, [side * 1.9, 0, 0.7], [
    fan(wing, side, [[0, 0], [3, -0.5], [2, -0.95], [2, -1.8], [0.95, -1.6], [0, -2.2]]),
    bone(hide, side, 3, -0.5, 0.12), bone(hide, side, 2, -1.8, 0.07), bone(hide, side, 0, -2.2, 0.07),
  ]);
  return { arm, hand, side };
}

/** A small dragon, about ten metres from wing tip to wing tip. */
export function createDrake(livery: Livery): Drake {
  const root = new Group();
  root.rotation.order = 'YXZ';
  const body = addPart(root, MATERIAL, [0, 0, 0], bodyShapes(livery));
  const wings = [1, -1].map((side) => addWing(body, livery, side));
  // prettier-ignore
  const tail = addPart(body, MATERIAL, [0, 0, -1.4], [
    painted(livery.hide, loft([[-3, 0.1, 0.04, 0.04], [-1.4, -0.08, 0.15, 0.15], [0, 0, 0.27, 0.27]], 6)),
    ...onBothSides((side) => [fan(livery.wing, side, [[0, -2.4], [0.55, -3.1], [0, -3.9]], 0.08)]),
  ]);
  return {
    root,
    flap(beats) {
      const phase = beats * 2 * Math.PI;
      for (const { arm, hand, side } of wings) {
        arm.rotation.z = side * (0.2 + 0.5 * Math.sin(phase));
        hand.rotation.z = side * (-0.15 + 0.45 * Math.sin(phase - 1));
      }
      tail.rotation.set(0.1 * Math.sin(phase - 2), 0.12 * Math.sin(phase / 2), 0);
    },
  };
}
