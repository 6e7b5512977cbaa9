import { BufferAttribute, BufferGeometry, Points, PointsMaterial, type Color } from 'three';
import type { Point } from '../common/maths';
import { patchMaterial } from './materials';
import type { Stage } from './stage';

const MAX_PARTICLES = 20_000;

/** Soft round puffs. Each frame adds them anew, and then finishes. */
export interface Particles {
  add(at: Point, diameterMeters: number, colour: Color, opacity: number): void;
  finish(): void;
}

export function createParticles({ scene, camera }: Stage): Particles {
  const attributeOf = (size: number): BufferAttribute =>
    new BufferAttribute(new Float32Array(size * MAX_PARTICLES), size);
  const positions = attributeOf(3);
  const colours = attributeOf(4);
  const sizes = attributeOf(1);
  const geometry = new BufferGeometry()
    .setAttribute('position', positions)
    .setAttribute('color', colours)
    .setAttribute('meters', sizes);
  const material = patchMaterial(new PointsMaterial({ vertexColors: true, transparent: true, depthWrite: false }), {
    uniforms: {},
    declarations: '',
    vertex: { color_pars_vertex: 'attribute float meters;', fog_vertex: 'gl_PointSize *= meters;' },
    fragment: { color_fragment: 'diffuseColor.a *= smoothstep(0.5, 0.2, length(gl_PointCoord - 0.5));' },
  });
  const points = Object.assign(new Points(geometry, material), { frustumCulled: false, renderOrder: 7 });
  scene.add(points);
  let count = 0;

  return {
    add({ x, y, z }, diameterMeters, { r, g, b }, opacity) {
      if (count >= MAX_PARTICLES || opacity <= 0) return;
      positions.setXYZ(count, x, y, z);
      colours.setXYZW(count, r, g, b, Math.min(opacity, 1));
      sizes.setX(count++, diameterMeters);
    },
    finish() {
      // three sizes points as if the view were 90° high.
      material.size = camera.projectionMatrix.elements[5];
      geometry.setDrawRange(0, count);
      points.visible = count > 0;
      for (const attribute of count > 0 ? [positions, colours, sizes] : []) {
        attribute.addUpdateRange(0, count * attribute.itemSize);
        attribute.needsUpdate = true;
      }
      count = 0;
    },
  };
}
