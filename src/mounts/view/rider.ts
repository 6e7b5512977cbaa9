import { ConeGeometry, CylinderGeometry, IcosahedronGeometry, type Material, type Mesh } from 'three';
import { addPart, loft, onBothSides, painted } from '../../render/shapes';

const [TUNIC, TROUSERS, BOOTS, SKIN, CLOAK, HAT] = [0xe9dfc6, 0x3f4a5e, 0x3a2619, 0xe0a981, 0xc63a33, 0x6a4527];

export interface Rider {
  readonly torso: Mesh;
  readonly cloak: Mesh;
}

/** Seats a rider in the saddle. The legs are part of the horse's barrel; the rest pivots at the hips. */
// prettier-ignore
export function addRider(barrel: Mesh, material: Material): Rider {
  addPart(barrel, material, [0, 1.66, 0], onBothSides((side) => [
    painted(TROUSERS, loft([[-0.08, 0.04, 0.1, 0.11], [0.12, -0.16, 0.085, 0.095], [0.26, -0.34, 0.065, 0.07]], 6).rotateZ(side * 0.62), [side * 0.11, 0, 0]),
    painted(BOOTS, loft([[0.26, -0.24, 0.062, 0.07], [0.18, -0.45, 0.058, 0.066], [0.13, -0.66, 0.045, 0.055], [0.3, -0.7, 0.04, 0.03]], 6), [side * 0.345, 0, 0]),
  ]));
  const torso = addPart(barrel, material, [0, 1.66, -0.04], [
    painted(TUNIC, loft([[0, -0.04, 0.19, 0.14], [0, 0.18, 0.15, 0.11], [0, 0.44, 0.21, 0.13], [0, 0.56, 0.12, 0.08]])),
    painted(BOOTS, loft([[0, 0.1, 0.175, 0.13], [0, 0.16, 0.168, 0.125]])),
    painted(CLOAK, loft([[0, 0.48, 0.225, 0.145], [0, 0.6, 0.085, 0.08]])),
    painted(SKIN, new IcosahedronGeometry(0.115, 1).scale(0.92, 1.1, 1), [0, 0.7, 0.02]),
    painted(HAT, new CylinderGeometry(0.2, 0.23, 0.025, 10), [0, 0.775, 0.02]),
    painted(HAT, new CylinderGeometry(0.09, 0.12, 0.12, 8), [0, 0.84, 0.02]),
    painted(0xefc45a, new ConeGeometry(0.028, 0.26, 4).rotateX(-0.9), [-0.11, 0.88, -0.07]),
    ...onBothSides((side) => [
      painted(TUNIC, loft([[0, 0.47, 0.06, 0.065], [0.08, 0.22, 0.052, 0.056], [0.34, 0.17, 0.04, 0.04]], 6).rotateY(-side * 0.36), [side * 0.23, 0, 0]),
      painted(BOOTS, new IcosahedronGeometry(0.052), [side * 0.1, 0.17, 0.35]),
    ]),
  ]);
  const cloak = addPart(torso, material, [0, 0.52, -0.12], [
    painted(CLOAK, loft([[0.02, 0, 0.17, 0.03], [-0.04, -0.22, 0.23, 0.04], [-0.1, -0.54, 0.29, 0.025]], 6)),
  ]);
  return { torso, cloak };
}
