// The models of starts, metal spots and vents. Each stands at the origin, and reaches into the ground to suit a slope.
import {
  BoxGeometry,
  CylinderGeometry,
  DodecahedronGeometry,
  ExtrudeGeometry,
  IcosahedronGeometry,
  LatheGeometry,
  Shape,
  Vector2,
  type BufferGeometry,
} from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { painted } from '../../render/shapes';

export const FLAG_METERS = 11;
/** Seeds that turn by this angle from each to the next fill a disc evenly. */
const GOLDEN_RADIANS = 2.39996;

/** A profile of radii and heights, from the outside in, turned about the upright. */
function turned(sides: number, profile: readonly (readonly [number, number])[]): BufferGeometry {
  return new LatheGeometry(
    profile.map(([radius, height]) => new Vector2(radius, height)),
    sides,
  );
}

function pennant(): BufferGeometry {
  // prettier-ignore
  const outline = [[0, 0], [5.2, -0.2], [4, -1.5], [5.2, -2.8], [0, -3]].map(([x, y]) => new Vector2(x, y));
  return new ExtrudeGeometry(new Shape(outline), { depth: 0.08, bevelEnabled: false }).rotateY(0.5);
}

/** A flag on a landing pad. */
export function startBody(): BufferGeometry {
  const lights = [0, 1, 2, 3].map((quarter) =>
    painted(0x4fb4ff, new BoxGeometry(1, 0.1, 1.1).translate(2.6, 0.4, 0).rotateY(((quarter + 0.5) * Math.PI) / 2)),
  );
  return mergeGeometries([
    painted(0x8c9198, new CylinderGeometry(3.7, 4.6, 2, 8).rotateY(Math.PI / 8), [0, -0.6, 0]),
    painted(0x4a5059, new CylinderGeometry(0.9, 1.3, 0.7, 8).rotateY(Math.PI / 8), [0, 0.7, 0]),
    ...lights,
    painted(0xe8eaee, new CylinderGeometry(0.12, 0.18, FLAG_METERS, 6), [0, FLAG_METERS / 2, 0]),
    painted(0xf2c16b, new IcosahedronGeometry(0.32), [0, FLAG_METERS, 0]),
    painted(0x2f9bff, pennant(), [0, FLAG_METERS - 0.4, 0]),
  ]);
}

/** Bright ore that breaks through a dark bed. */
export function metalBody(): BufferGeometry {
  const count = 13;
  const lumps = Array.from({ length: count }, (_, index) => {
    const share = index / count;
    const lump = new DodecahedronGeometry(0.95 - 0.6 * share).rotateX(index).rotateZ(2.3 * index);
    lump.translate(2.6 * Math.sqrt(share), 0.45 - 0.3 * share, 0).rotateY(index * GOLDEN_RADIANS);
    return painted([0xdfe9f2, 0x9db4c8, 0xbfd0de][index % 3]!, lump);
  });
  // prettier-ignore
  const bed = turned(11, [[3.8, -0.8], [3, 0.12], [1.6, 0.32], [0, 0.36]]);
  return mergeGeometries([painted(0x3b424d, bed), ...lumps]);
}

/** A cone of cinders around a glowing throat. */
export function ventBody(): BufferGeometry {
  const cinders = Array.from({ length: 14 }, (_, index) => {
    const share = index / 14;
    const cinder = new DodecahedronGeometry(0.4 + 0.3 * share).rotateX(index).rotateZ(2.3 * index);
    cinder.translate(1.9 + 1.4 * share, 1 - 1.05 * share, 0).rotateY(index * GOLDEN_RADIANS);
    return painted([0x3a302d, 0x5d4b43][index % 2]!, cinder);
  });
  // prettier-ignore
  return mergeGeometries([
    painted(0x4a3c37, turned(9, [[4, -0.8], [2.9, 0.25], [1.8, 1.3]])),
    painted(0x8f7a3a, turned(9, [[1.8, 1.3], [1.4, 1.35]])),
    painted(0xd8401a, turned(9, [[1.4, 1.35], [1, 0.95]])),
    painted(0xffa726, turned(9, [[1, 0.95], [0, 0.9]])),
    ...cinders,
  ]);
}

/** Puffs that overlap, and widen as they rise and drift. */
export function steamBody(): BufferGeometry {
  const puffs = Array.from({ length: 12 }, (_, index) => {
    const share = index / 12;
    const puff = new IcosahedronGeometry(0.6 + 1.1 * share, 2).translate(0.6 * share, 0, 0);
    return puff.rotateY(index * GOLDEN_RADIANS).translate(2.4 * share * share, 1.7 + 6 * share, 0);
  });
  return mergeGeometries(puffs);
}
