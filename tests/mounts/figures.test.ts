import { Matrix4, Scene, Vector3 } from 'three';
import { expect, it } from 'vitest';
import { createDummies } from '../../src/mounts/view/figures';

it('draws all 200 dummies that a level may hold', () => {
  const scene = new Scene();
  const looks = Array.from({ length: 200 }, (_, x) => ({
    x,
    y: 0,
    z: 0,
    headingDegrees: 0,
    tumbleDegrees: 0,
    isGiant: false,
    flash: 0,
  }));
  createDummies({ scene, terrainUniforms: {} }).show(looks);
  const [mesh] = scene.children;
  expect(mesh.count).toBe(200);
  expect(new Vector3().setFromMatrixPosition(mesh.getMatrixAt(199, new Matrix4())).x).toBe(199);
});
