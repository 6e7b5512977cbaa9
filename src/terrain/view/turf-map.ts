// A picture from above of the ground around the camera, so that a blade of grass need not work out the ground's look.
import { ShaderMaterial, Vector3, WebGLRenderTarget, type IUniform, type WebGLRenderer } from 'three';
import { FullScreenQuad } from 'three/addons/postprocessing/Pass.js';
import type { Place } from '../../common/maths';
import { haveSameItems } from '../../common/memo';
import { setFeatures } from '../../render/materials';
import { TERRAIN_GLSL } from '../../render/terrain-glsl';
import type { Terrain } from '../core';
import { featuresOf } from './features';
import { GROUND_LOOK_GLSL } from './ground-look';

const TEXEL_METERS = 0.25;
/** The map moves in steps of this size, and is baked anew at each. */
const STEP_METERS = 8;

export const TURF_GLSL = /* glsl */ `
  uniform sampler2D turfMap;
  // The x and z of the map's middle, and its side in metres.
  uniform vec3 turfSquare;

  // The ground's colour, and in a whether grass grows there.
  vec4 turfAt(vec2 xz) {
    vec4 texel = textureLod(turfMap, (xz - turfSquare.xy) / turfSquare.z + 0.5, 0.0);
    return vec4(texel.rgb * texel.rgb, texel.a);
  }`;

const BAKE_VERTEX = /* glsl */ `
  uniform vec3 turfSquare;
  varying vec2 vPlace;
  void main() {
    vPlace = turfSquare.xy + (uv - 0.5) * turfSquare.z;
    gl_Position = vec4(position.xy, 0.0, 1.0);
  }`;

const BAKE_FRAGMENT = /* glsl */ `
  #include <common>
  ${TERRAIN_GLSL}
  ${GROUND_LOOK_GLSL}
  varying vec2 vPlace;

  void main() {
    const float EYE_METERS = 15.0;
    vec2 grid = gridOf(vPlace);
    vec3 place = vec3(vPlace, groundHeight(grid)).xzy;
    float aboveWater = metersAboveWater(place);
    vec3 level = vec3(vPlace.x, 0.0, vPlace.y);
    GroundPoint point = groundPointAt(place, dFdx(level), dFdy(level), groundLight(vPlace), aboveWater, EYE_METERS);
    vec4 look = groundSurface(point).look;
    bool grows = look.a > 0.9 && aboveWater > 0.05 && grid == clamp(grid, vec2(0.0), lastVertex);
    // The root spends the bytes' precision on dark colours.
    gl_FragColor = vec4(sqrt(look.rgb), float(grows));
  }`;

export interface TurfMap {
  readonly uniforms: Record<string, IUniform>;
  sync(terrain: Terrain, around: Place, reachMeters: number): void;
}

export function createTurfMap(renderer: WebGLRenderer, groundUniforms: Record<string, IUniform>): TurfMap {
  const target = new WebGLRenderTarget(1, 1, { depthBuffer: false });
  const turfSquare = { value: new Vector3() };
  const uniforms = { ...groundUniforms, turfSquare };
  const material = new ShaderMaterial({ uniforms, vertexShader: BAKE_VERTEX, fragmentShader: BAKE_FRAGMENT });
  const bake = new FullScreenQuad(material);
  let bakedFor: unknown[] = [];
  renderer.domElement.addEventListener('webglcontextrestored', () => (bakedFor = []));

  return {
    uniforms: { turfSquare, turfMap: { value: target.texture } },
    sync(terrain, around, reachMeters) {
      const x = STEP_METERS * Math.round(around.x / STEP_METERS);
      const z = STEP_METERS * Math.round(around.z / STEP_METERS);
      const wanted = [terrain, x, z, reachMeters];
      if (haveSameItems(wanted, bakedFor)) return;
      bakedFor = wanted;
      const sideMeters = 2 * reachMeters + STEP_METERS;
      turfSquare.value.set(x, z, sideMeters);
      target.setSize(sideMeters / TEXEL_METERS, sideMeters / TEXEL_METERS);
      setFeatures(material, featuresOf(terrain));
      renderer.setRenderTarget(target);
      bake.render(renderer);
      renderer.setRenderTarget(null);
    },
  };
}
