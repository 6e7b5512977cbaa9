// Straw target dummies, all in one draw call.
import {
  BoxGeometry,
  Color,
  CylinderGeometry,
  IcosahedronGeometry,
  InstancedMesh,
  Object3D,
  type BufferGeometry,
} from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { RADIANS_PER_DEGREE, type Point } from '../../../common/maths';
import { createStandingMaterial } from '../../../render/materials';
import { onBothSides, painted, yawOf } from '../../../render/shapes';
import type { Stage } from '../../../render/stage';
import { DUMMY_SIZES, MAX_DUMMIES } from '../../core';
import { ball, tube, TURN } from './kit';

const STRAW = 0xe2bd58;
const SACK = 0xcdb48a;
const WOOD = 0x7a5230;
const ROPE = 0x54331f;
const RED = 0xc63a33;
const WHITE = 0xf2ebdc;
const { heightMeters: HEIGHT_METERS, radiusMeters: RADIUS_METERS } = DUMMY_SIZES.man;
const GIANT_SCALE = DUMMY_SIZES.giant.heightMeters / HEIGHT_METERS;
const PLAIN_TINT = new Color(1, 1, 1);
const GIANT_TINT = new Color(0.8, 0.62, 0.55);
const HIT_TINT = new Color(3, 1.2, 0.9);

export interface DummyLook extends Point {
  readonly headingDegrees: number;
  /** How far it has tipped over backward. */
  readonly tumbleDegrees: number;
  readonly isGiant: boolean;
  /** 1 when just hit, fading to 0. */
  readonly flash: number;
}

// prettier-ignore
function dummyShape(): BufferGeometry {
  return mergeGeometries([
    ...[0, 1].map((quarter) => painted(WOOD, new BoxGeometry(2 * RADIUS_METERS, 0.08, 0.1).rotateY((quarter * TURN) / 4), [0, 0.04, 0])),
    painted(WOOD, new BoxGeometry(0.09, 0.7, 0.09), [0, 0.35, 0]),
    tube(STRAW, [[0, 0.5, 0.3, 0.25], [0, 0.78, 0.19, 0.16], [0, 1.1, 0.28, 0.21], [0, 1.36, 0.29, 0.19], [0, 1.48, 0.08, 0.08]]),
    tube(ROPE, [[0, 0.75, 0.21, 0.18], [0, 0.81, 0.21, 0.18]]),
    painted(SACK, new IcosahedronGeometry(0.17, 1), [0, HEIGHT_METERS - 0.17, 0]),
    ...[RED, WHITE, RED].map((colour, ring) =>
      painted(colour, new CylinderGeometry(0.18 - 0.06 * ring, 0.18 - 0.06 * ring, 0.42 + 0.015 * ring, 10).rotateX(TURN / 4), [0, 1.14, 0])),
    ...onBothSides((side) => [
      tube(STRAW, [[0.2, 1.33, 0.09, 0.09], [0.46, 1.33, 0.055, 0.055], [0.6, 1.33, 0.11, 0.11]], 6).rotateY((side * TURN) / 4),
      ball(ROPE, 0.028, [side * 0.06, 1.66, 0.15]),
    ]),
  ]);
}

export function createDummies({ scene, terrainUniforms }: Stage): { show(dummies: readonly DummyLook[]): void } {
  const mesh = new InstancedMesh(dummyShape(), createStandingMaterial(terrainUniforms), MAX_DUMMIES);
  Object.assign(mesh, { castShadow: true, frustumCulled: false, visible: false });
  scene.add(mesh);
  const placing = new Object3D();
  const tint = new Color();

  return {
    show(dummies) {
      mesh.count = dummies.length;
      mesh.visible = mesh.count > 0;
      for (const [index, dummy] of dummies.entries()) {
        const scale = dummy.isGiant ? GIANT_SCALE : 1;
        const tumble = dummy.tumbleDegrees * RADIANS_PER_DEGREE;
        // However it is turned, its lowest part stays at the height given.
        const liftMeters =
          0.7 * RADIUS_METERS * Math.abs(Math.sin(tumble)) + HEIGHT_METERS * Math.max(-Math.cos(tumble), 0);
        placing.position.set(dummy.x, dummy.y + scale * liftMeters, dummy.z);
        placing.rotation.set(-tumble, yawOf(dummy.headingDegrees), 0, 'YXZ');
        placing.scale.setScalar(scale);
        placing.updateMatrix();
        mesh.setMatrixAt(index, placing.matrix);
        mesh.setColorAt(index, tint.lerpColors(dummy.isGiant ? GIANT_TINT : PLAIN_TINT, HIT_TINT, dummy.flash));
      }
      mesh.instanceMatrix.needsUpdate = true;
      if (mesh.instanceColor) mesh.instanceColor.needsUpdate = true;
    },
  };
}
