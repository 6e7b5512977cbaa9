// People at marked distances, to judge the fog by.
import { IcosahedronGeometry, InstancedMesh, Object3D, type BufferGeometry } from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { directionOf, tanHalfFov } from '../../common/camera';
import { pointAlong } from '../../common/maths';
import { createStandingMaterial } from '../../render/materials';
import { loft, onBothSides, painted, yawOf } from '../../render/shapes';
import type { Stage, View } from '../../render/stage';
import { cameraOf, depthOf, footingIn } from '../../store';
import { clampToLevel, isInSight } from '../../terrain/core';
import { fogAmountAt, metersTo } from '../core';
import { lookOf } from '../model';

const HEIGHT_METERS = 1.8;
/** Each figure's distance in metres, and its place across the picture from −1 to 1. Far ones are nearer the middle. */
const ROW = [[5, -0.62], [10, 0.38], [20, -0.3], [35, 0.16], [50, -0.13], [100, 0.05], [200, -0.04]] as const; // prettier-ignore

function person(): BufferGeometry {
  const shirt = 0xf0783c;
  const trousers = 0x36496e;
  const skin = 0xe3b590;
  return mergeGeometries([
    painted(skin, new IcosahedronGeometry(0.115, 1).scale(0.85, 1.05, 0.92), [0, HEIGHT_METERS - 0.12, 0]),
    painted(skin, loft([[0, 1.48, 0.05, 0.05], [0, 1.6, 0.045, 0.045]])), // prettier-ignore
    painted(shirt, loft([[0, 0.94, 0.18, 0.11], [0, 1.12, 0.16, 0.1], [0, 1.42, 0.21, 0.12], [0, 1.52, 0.11, 0.07]])), // prettier-ignore
    ...onBothSides((side) => [
      painted(trousers, loft([[0.04, 0, 0.055, 0.12], [0, 0.1, 0.05, 0.06], [0, 0.5, 0.068, 0.07], [0, 0.96, 0.09, 0.1]]), [side * 0.095, 0, 0]), // prettier-ignore
      painted(shirt, loft([[0.02, 0.92, 0.038, 0.04], [-0.01, 1.17, 0.047, 0.05], [0, 1.46, 0.055, 0.06]]), [side * 0.245, 0, 0]), // prettier-ignore
      painted(skin, new IcosahedronGeometry(0.045).scale(0.8, 1.5, 1), [side * 0.245, 0.86, 0.025]),
    ]),
  ]);
}

export function createFigures({ scene, sketch, terrainUniforms }: Stage): View {
  const row = new InstancedMesh(person(), createStandingMaterial(terrainUniforms), ROW.length);
  scene.add(Object.assign(row, { castShadow: true, frustumCulled: false }));
  const figure = new Object3D();

  return (frame) => {
    row.visible = frame.ui.atmosphere.showsFigures;
    if (!row.visible) return;
    const { level, ui } = frame;
    const look = lookOf(frame);
    const camera = cameraOf(frame);
    const slope = Math.min(tanHalfFov(look.fovDegrees) * ui.aspect, 1);
    row.count = 0;
    for (const [meters, across] of ROW) {
      const ahead = pointAlong(camera, directionOf(camera.yawDegrees, 0), meters);
      const { x, z } = pointAlong(ahead, directionOf(camera.yawDegrees + 90, 0), across * slope * meters);
      const onLevel = clampToLevel(level.terrain, { x, z });
      if (onLevel.x !== x || onLevel.z !== z) continue;
      figure.position.set(x, footingIn(frame, onLevel), z);
      figure.rotation.y = yawOf(camera.yawDegrees + 180);
      figure.updateMatrix();
      row.setMatrixAt(row.count, figure.matrix);
      row.count++;
      const head = { x, y: figure.position.y + HEIGHT_METERS, z };
      const depthMeters = depthOf(camera, head);
      const fog =
        depthMeters > metersTo(look, 'far')
          ? 'clipped'
          : `${Math.round(100 * fogAmountAt(look, Math.max(depthMeters, 0.01)))}%`;
      if (!ui.atmosphere.isOutside && !isInSight(level.terrain, camera, head)) continue;
      sketch.tag(head, `${meters} m`, 'above');
      sketch.tag(head, fog, 'slight');
    }
    row.instanceMatrix.needsUpdate = true;
  };
}
