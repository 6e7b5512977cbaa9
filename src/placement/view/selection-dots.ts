// A dot on each selected thing, for when there are too many to outline. All of them are one draw call.
import { BufferAttribute, BufferGeometry, Points, ShaderMaterial } from 'three';
import type { Stage, View } from '../../render/stage';
import type { Selection } from '../../store';
import type { Terrain } from '../../terrain/core';
import { hasThingTool } from '../model';
import { bodyOf } from './handles';

export const MOST_OUTLINED = 40;
const DOT_PIXELS = 8;

export function createSelectionDotsView({ scene, renderer }: Stage): View {
  const pixels = { value: DOT_PIXELS };
  const material = new ShaderMaterial({
    uniforms: { pixels },
    depthTest: false,
    transparent: true,
    vertexShader: /* glsl */ `
      uniform float pixels;
      void main() {
        gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
        gl_PointSize = pixels;
      }`,
    fragmentShader: /* glsl */ `
      void main() {
        float radii = 2.0 * distance(gl_PointCoord, vec2(0.5));
        vec3 colour = mix(vec3(1.0, 0.82, 0.49), vec3(0.09, 0.11, 0.14), smoothstep(0.5, 0.75, radii));
        gl_FragColor = vec4(colour, 1.0 - smoothstep(0.85, 1.0, radii));
      }`,
  });
  const dots = Object.assign(new Points(new BufferGeometry(), material), { frustumCulled: false, renderOrder: 100 });
  scene.add(dots);
  let shown: { selection: Selection; terrain: Terrain } | undefined;

  return (frame) => {
    const { selection } = frame.ui;
    const { terrain } = frame.level;
    dots.visible = hasThingTool(frame.ui) && selection.length > MOST_OUTLINED;
    pixels.value = DOT_PIXELS * renderer.getPixelRatio();
    if (!dots.visible || (shown?.selection === selection && shown.terrain === terrain)) return;
    shown = { selection, terrain };
    const positions = new BufferAttribute(new Float32Array(3 * selection.length), 3);
    selection.forEach((thing, index) => {
      const { x, y, z } = bodyOf(frame, thing);
      positions.setXYZ(index, x, y, z);
    });
    dots.geometry.dispose();
    dots.geometry = new BufferGeometry().setAttribute('position', positions);
  };
}
