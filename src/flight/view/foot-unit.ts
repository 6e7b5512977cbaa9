import { BoxGeometry, ConeGeometry, CylinderGeometry, Group, IcosahedronGeometry, MeshLambertMaterial } from 'three';
import { addPart, onBothSides, painted } from '../../render/shapes';

const STEEL = 0xcfd6de;
const CLOTH = 0x2f6df0;
const SKIN = 0xe8b890;

/** A footman with his feet at the origin. He is larger than life, to be seen beside a drake. */
export function createFootUnit(): Group {
  const root = new Group();
  addPart(
    root,
    new MeshLambertMaterial({ vertexColors: true, emissive: 0x222222 }),
    [0, 0, 0],
    [
      painted(CLOTH, new CylinderGeometry(0.5, 0.42, 1.2, 6), [0, 1.6, 0]),
      painted(SKIN, new IcosahedronGeometry(0.34), [0, 2.5, 0]),
      painted(STEEL, new ConeGeometry(0.4, 0.55, 6), [0, 2.9, 0]),
      painted(STEEL, new BoxGeometry(0.08, 1.7, 0.16), [-0.72, 2.2, 0.35]),
      painted(0xf2c16b, new CylinderGeometry(0.55, 0.55, 0.1, 6).rotateZ(Math.PI / 2), [0.72, 1.55, 0.15]),
      ...onBothSides((side) => [
        painted(STEEL, new BoxGeometry(0.3, 1.05, 0.36), [side * 0.22, 0.52, 0]),
        painted(STEEL, new IcosahedronGeometry(0.3), [side * 0.56, 2.08, 0]),
      ]),
    ],
  );
  return root;
}
