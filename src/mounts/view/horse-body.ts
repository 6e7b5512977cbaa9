// A bay horse, 1.6 m at the withers. Sections are [z, y, half width, half depth] in metres.
import { BoxGeometry, ConeGeometry, IcosahedronGeometry, type Material, type Mesh, type Object3D } from 'three';
import { addPart, loft, onBothSides, painted } from '../../render/shapes';

const [COAT, POINTS, WHITE, HOOF] = [0xa35a2d, 0x33231d, 0xf2ebdc, 0x3d3630];
const [LEATHER, CLOTH, TRIM] = [0x54331f, 0x1f6f8f, 0xefc45a];

export interface Leg {
  readonly upper: Mesh;
  readonly lower: Mesh;
  readonly jointY: number;
  readonly jointZ: number;
  readonly upperMeters: number;
  readonly lowerMeters: number;
  /** A fore knee points forward when it bends, and a hock backward. */
  readonly isFore: boolean;
}

export interface HorseBody {
  readonly barrel: Mesh;
  readonly neck: Mesh;
  readonly head: Mesh;
  readonly tail: Mesh;
  /** Left hind, right hind, left fore, right fore. */
  readonly legs: readonly Leg[];
}

// prettier-ignore
function addLeg(barrel: Mesh, material: Material, side: number, isFore: boolean): Leg {
  const [jointY, jointZ, upperMeters, lowerMeters] = isFore ? [1.1, 0.52, 0.6, 0.505] : [1.22, -0.55, 0.69, 0.56];
  const upper = addPart(barrel, material, [side * 0.17, jointY, jointZ], [painted(COAT, loft(isFore
    ? [[0, 0.22, 0.06, 0.1], [0, 0, 0.115, 0.17], [0, -0.24, 0.078, 0.1], [0, -0.52, 0.046, 0.052], [0, -0.62, 0.052, 0.058]]
    : [[0, 0.2, 0.08, 0.14], [0.04, -0.02, 0.15, 0.27], [0.07, -0.28, 0.11, 0.18], [0.01, -0.56, 0.052, 0.075], [0, -0.72, 0.05, 0.066]], 6))]);
  const ankle = 0.13 - lowerMeters;
  const lower = addPart(upper, material, [0, -upperMeters, 0], [
    painted(POINTS, loft([[0, 0.04, 0.052, 0.06], [0, -0.09, 0.036, 0.043], [0, ankle + 0.08, 0.035, 0.04]], 6)),
    painted(WHITE, loft([[0, ankle + 0.08, 0.035, 0.04], [0, ankle + 0.02, 0.049, 0.055], [0.012, ankle - 0.06, 0.045, 0.05]], 6)),
    painted(HOOF, loft([[0.015, ankle - 0.05, 0.052, 0.058], [0.025, -lowerMeters, 0.066, 0.078]], 6)),
  ]);
  return { upper, lower, jointY, jointZ, upperMeters, lowerMeters, isFore };
}

// prettier-ignore
export function addHorseBody(parent: Object3D, material: Material): HorseBody {
  const barrel = addPart(parent, material, [0, 0, 0], [
    painted(COAT, loft([[-0.88, 1.3, 0.1, 0.12], [-0.77, 1.28, 0.25, 0.27], [-0.5, 1.27, 0.31, 0.33], [-0.15, 1.21, 0.29, 0.31],
      [0.2, 1.2, 0.3, 0.35], [0.52, 1.24, 0.27, 0.37], [0.73, 1.22, 0.21, 0.27], [0.83, 1.2, 0.09, 0.13]], 10)),
    painted(CLOTH, loft([[-0.3, 1.32, 0.335, 0.25], [0, 1.3, 0.335, 0.25], [0.28, 1.32, 0.33, 0.27]], 10)),
    painted(TRIM, loft([[-0.35, 1.325, 0.34, 0.255], [-0.3, 1.32, 0.34, 0.255]], 10)),
    painted(LEATHER, loft([[0.1, 1.2, 0.312, 0.355], [0.18, 1.2, 0.314, 0.362]], 10)),
    painted(LEATHER, loft([[-0.27, 1.64, 0.14, 0.05], [-0.15, 1.56, 0.2, 0.06], [0.15, 1.56, 0.18, 0.06], [0.28, 1.65, 0.07, 0.05]], 6)),
  ]);
  const neck = addPart(barrel, material, [0, 1.32, 0.55], [
    painted(COAT, loft([[-0.06, -0.06, 0.2, 0.3], [0.22, 0.25, 0.135, 0.23], [0.42, 0.5, 0.095, 0.16], [0.56, 0.64, 0.08, 0.115]])),
    painted(POINTS, loft([[-0.22, 0.22, 0.02, 0.03], [-0.06, 0.36, 0.05, 0.09], [0.12, 0.52, 0.055, 0.1], [0.33, 0.69, 0.05, 0.085], [0.56, 0.78, 0.035, 0.05]], 4)),
  ]);
  const head = addPart(neck, material, [0, 0.66, 0.56], [
    painted(COAT, loft([[-0.05, 0.07, 0.06, 0.06], [0.04, 0, 0.105, 0.125], [0.16, -0.12, 0.1, 0.14], [0.35, -0.29, 0.064, 0.083]])),
    painted(POINTS, loft([[0.35, -0.29, 0.064, 0.083], [0.44, -0.37, 0.068, 0.08], [0.49, -0.42, 0.042, 0.048]])),
    painted(WHITE, loft([[0.14, 0.07, 0.015, 0.012], [0.25, -0.025, 0.04, 0.014], [0.405, -0.23, 0.02, 0.012]], 4)),
    painted(LEATHER, loft([[0.31, -0.255, 0.078, 0.102], [0.335, -0.277, 0.074, 0.096]])),
    ...onBothSides((side) => [
      painted(COAT, new ConeGeometry(0.042, 0.17, 4).rotateZ(-side * 0.2), [side * 0.065, 0.17, 0.03]),
      painted(0x14100e, new IcosahedronGeometry(0.022), [side * 0.094, -0.02, 0.16]),
      painted(LEATHER, new BoxGeometry(0.012, 0.025, 0.42).rotateX(0.76).rotateY(-side * 0.08), [side * 0.094, -0.13, 0.17]),
    ]),
  ]);
  const tail = addPart(barrel, material, [0, 1.45, -0.8], [
    painted(POINTS, loft([[0.04, 0, 0.04, 0.04], [-0.14, -0.04, 0.06, 0.065], [-0.24, -0.3, 0.095, 0.11], [-0.25, -0.62, 0.07, 0.09], [-0.22, -0.92, 0.015, 0.02]], 6)),
  ]);
  const legs = [false, true].flatMap((isFore) => [1, -1].map((side) => addLeg(barrel, material, side, isFore)));
  return { barrel, neck, head, tail, legs };
}
