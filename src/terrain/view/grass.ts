import {
  DoubleSide,
  InstancedBufferAttribute,
  InstancedBufferGeometry,
  Mesh,
  MeshLambertMaterial,
  Vector3,
  type IUniform,
} from 'three';
import { nextRandom } from '../../common/random';
import { CRISP_SHADOW_GLSL, patchMaterial, setFeatures } from '../../render/materials';
import { PRESETS } from '../../render/quality';
import { triangles, type Triple } from '../../render/shapes';
import type { Stage, View } from '../../render/stage';
import { groundAt } from '../core';
import { featuresOf } from './features';
import { GROUND_LOOK_GLSL } from './ground-look';

const TUFTS_PER_SQUARE_METER = 1.6;
/** From higher up, tufts would be mere specks. */
const MAX_EYE_METERS = 12;

// The tufts fill a square that wraps around a point ahead of the camera, so each keeps its place on the ground.
const PLANT = /* glsl */ `
  vec2 offset = (fract(tuft.xy - field.xy / field.z) - 0.5) * field.z;
  vec2 root = field.xy + offset, grid = gridOf(root);
  vec3 place = vec3(root, groundHeight(grid)).xzy;
  vec4 light = groundLight(root);
  vec4 look = groundLook(place, light, min(place.y - vertexWater(grid + 0.5), 8.0));
  float size = (0.6 + 0.8 * tuft.z) * step(0.9, look.a) * smoothstep(0.5, 0.34, length(offset) / field.z);
  if (grid != clamp(grid, vec2(0.0), lastVertex)) size = 0.0;
  float turn = 40.0 * tuft.z, tip = step(0.01, position.y);
  transformed.xz = mat2(cos(turn), sin(turn), -sin(turn), cos(turn)) * position.xz;
  transformed.x += tip * 0.04 * sin(1.8 * seconds + 0.5 * root.x + 0.3 * root.y);
  transformed = place + transformed * size;
  vec3 petal = tuft.w > 0.97 ? vec3(1.0, 0.95, 0.9) : vec3(1.0, 0.72, 0.08);
  vTuft = vec4(mix(look.rgb * mix(0.72, 1.45, tip), petal, tip * step(0.94, tuft.w)), light.z);`;

function tuftGeometry(): InstancedBufferGeometry {
  const blades = [0, 1, 2, 3].flatMap((blade): Triple[] => {
    const x = Math.cos(blade * 1.7);
    const z = Math.sin(blade * 1.7);
    const height = 0.17 + 0.035 * blade;
    const foot = (side: number): Triple => [0.04 * x + 0.028 * z * side, -0.02, 0.04 * z - 0.028 * x * side];
    return [foot(1), foot(-1), [0.15 * x, height, 0.15 * z]];
  });
  const random = { seed: 5 };
  const tufts = new Float32Array(4 * PRESETS.high.grassTufts).map(() => nextRandom(random));
  const geometry = new InstancedBufferGeometry().setAttribute('position', triangles(blades).getAttribute('position'));
  geometry.computeVertexNormals();
  return geometry.setAttribute('tuft', new InstancedBufferAttribute(tufts, 4));
}

/** Tufts and flowers near a low camera. They give a rider something to judge speed by. */
export function createGrassView({ scene, camera }: Stage, uniforms: Record<string, IUniform>): View {
  const geometry = tuftGeometry();
  const field = { value: new Vector3() };
  const material = patchMaterial(new MeshLambertMaterial({ side: DoubleSide }), {
    uniforms: { ...uniforms, field },
    declarations: `${GROUND_LOOK_GLSL} uniform vec3 field; varying vec4 vTuft;`,
    vertex: { color_pars_vertex: 'attribute vec4 tuft;', begin_vertex: PLANT },
    fragment: {
      shadowmap_pars_fragment: CRISP_SHADOW_GLSL,
      color_fragment: 'diffuseColor.rgb = vTuft.rgb;',
      normal_fragment_maps: 'normal = viewMatrix[1].xyz;',
      lights_fragment_end: 'reflectedLight.directDiffuse *= vTuft.a;',
    },
  });
  const mesh = new Mesh(geometry, material);
  mesh.frustumCulled = false;
  mesh.receiveShadow = true;
  scene.add(mesh);

  return (frame) => {
    const { terrain } = frame.level;
    const { preset } = frame;
    const { TILES, COLOURS, PAINT } = featuresOf(frame);
    setFeatures(material, { TILES, COLOURS, PAINT });
    const sideMeters = Math.sqrt(preset.grassTufts / TUFTS_PER_SQUARE_METER);
    const isNear = camera.position.y - groundAt(terrain, camera.position) < MAX_EYE_METERS;
    geometry.instanceCount = preset.grassTufts;
    mesh.visible = isNear && terrain.shading.climate === 'meadow';
    const ahead = camera
      .getWorldDirection(new Vector3())
      .multiplyScalar(sideMeters * 0.36)
      .add(camera.position);
    field.value.set(ahead.x, ahead.z, sideMeters);
  };
}
