// A dot for each marker that has no body. A group of any size is one draw call.
import { BufferAttribute, BufferGeometry, Points, ShaderMaterial } from 'three';
import type { Terrain } from '../../../terrain/core';
import { topOfPin, type Pin, type PinGroup } from './pins';

interface DotLook {
  /** How wide it would be if it were a thing in the world, and the CSS pixels between which it is kept. */
  readonly meters: number;
  readonly minPixels: number;
  readonly maxPixels: number;
  /** The power of the norm that measures it: 1 for a diamond, 2 for a disc, and more for a square. */
  readonly roundness: number;
  /** Whether it shows through trees and hills. */
  readonly isOnTop: boolean;
}

const LOOKS: Readonly<Record<PinGroup, DotLook>> = {
  doodads: { meters: 0.55, minPixels: 0, maxPixels: 8, roundness: 2, isOnTop: false },
  destructables: { meters: 0.8, minPixels: 0, maxPixels: 9, roundness: 8, isOnTop: false },
  units: { meters: 1.4, minPixels: 5, maxPixels: 13, roundness: 2, isOnTop: true },
  starts: { meters: 5, minPixels: 16, maxPixels: 24, roundness: 1, isOnTop: true },
};

const VERTEX_SHADER = /* glsl */ `
  uniform float meters, minPixels, maxPixels, pixelRatio, viewPixels;
  attribute vec3 colour;
  varying vec3 vColour;
  varying float vPixels;
  void main() {
    vec4 viewed = modelViewMatrix * vec4(position, 1.0);
    gl_Position = projectionMatrix * viewed;
    float pixelsPerMeter = 0.5 * viewPixels * projectionMatrix[1][1] / -viewed.z;
    vPixels = clamp(meters * pixelsPerMeter, minPixels, maxPixels);
    vColour = colour;
    gl_PointSize = max(vPixels, 2.0) * pixelRatio;
  }`;

const FRAGMENT_SHADER = /* glsl */ `
  uniform float roundness;
  varying vec3 vColour;
  varying float vPixels;
  void main() {
    vec2 powers = pow(abs(2.0 * gl_PointCoord - 1.0) + 1e-4, vec2(roundness));
    float pixelsInside = 0.5 * max(vPixels, 2.0) * (1.0 - pow(powers.x + powers.y, 1.0 / roundness));
    // A dot that is too small for a dark rim goes without, and then fades, so that far doodads do not hide the ground.
    float rim = smoothstep(3.0, 5.0, vPixels) * (1.0 - smoothstep(0.6, 1.6, pixelsInside));
    float alpha = smoothstep(-0.3, 0.5, pixelsInside) * smoothstep(0.6, 3.0, vPixels);
    gl_FragColor = vec4(mix(vColour, vec3(0.09, 0.11, 0.14), rim), alpha);
  }`;

export interface Dots {
  readonly object: Points;
  show(pins: readonly Pin[], terrain: Terrain): void;
  fitTo(viewPixels: number, pixelRatio: number): void;
}

export function createDots(group: PinGroup): Dots {
  const { isOnTop, ...look } = LOOKS[group];
  const values = Object.entries({ ...look, pixelRatio: 1, viewPixels: 1 });
  const uniforms = Object.fromEntries(values.map(([name, value]) => [name, { value }]));
  const material = new ShaderMaterial({
    uniforms,
    vertexShader: VERTEX_SHADER,
    fragmentShader: FRAGMENT_SHADER,
    transparent: true,
    depthTest: !isOnTop,
    depthWrite: false,
  });
  const object = new Points(new BufferGeometry(), material);
  object.frustumCulled = false;
  object.renderOrder = 90 + Object.keys(LOOKS).indexOf(group);
  return {
    object,
    show(all, terrain) {
      const pins = all.filter(({ block }) => !block);
      const positions = new BufferAttribute(new Float32Array(3 * pins.length), 3);
      const colours = new BufferAttribute(new Float32Array(3 * pins.length), 3);
      for (const [index, pin] of pins.entries()) {
        positions.setXYZ(index, pin.x, topOfPin(terrain, pin), pin.z);
        colours.setXYZ(index, (pin.colour >> 16) / 255, ((pin.colour >> 8) & 255) / 255, (pin.colour & 255) / 255);
      }
      object.geometry.dispose();
      object.geometry = new BufferGeometry().setAttribute('position', positions).setAttribute('colour', colours);
    },
    fitTo(viewPixels, pixelRatio) {
      uniforms.viewPixels!.value = viewPixels;
      uniforms.pixelRatio!.value = pixelRatio;
    },
  };
}
