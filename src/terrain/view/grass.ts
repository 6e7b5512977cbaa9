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
import { markAsScenery } from '../../render/scenery';
import { triangles, type Triple } from '../../render/shapes';
import type { Stage, View } from '../../render/stage';
import { groundAt } from '../core';
import { featuresOf } from './features';
import { GROUND_LOOK_GLSL } from './ground-look';

const TUFTS_PER_SQUARE_METER = 1.6;
/** From higher up, tufts would be mere specks. */
const MAX_EYE_METERS = 12;

const VERTEX_FUNCTIONS = /* glsl */ `
  // Four random numbers from 0 to 1. xy: the tuft's place in the field. z: its size and turn. w: whether it flowers.
  attribute vec4 tuft;

  // A tuft grows only on the level's grass, and shrinks away toward the edge of the field.
  float tuftSize(vec2 grid, vec4 look, vec2 fromCentre) {
    if (grid != clamp(grid, vec2(0.0), lastVertex)) return 0.0;
    return (0.6 + 0.8 * tuft.z) * step(0.9, look.a) * smoothstep(0.5, 0.34, length(fromCentre) / field.z);
  }

  // Turns a vertex of the tuft about its root, and sways the tips in the wind.
  vec3 swayed(vec3 vertex, vec2 root, float isTip) {
    float turn = 40.0 * tuft.z;
    vertex.xz = mat2(cos(turn), sin(turn), -sin(turn), cos(turn)) * vertex.xz;
    vertex.x += isTip * 0.04 * sin(1.8 * seconds + 0.5 * root.x + 0.3 * root.y);
    return vertex;
  }

  // Blades take the ground's colour, and are lighter at the tip. 3% of tufts have white flowers, and 3% yellow ones.
  vec3 tuftColour(vec3 groundColour, float isTip) {
    vec3 petal = tuft.w > 0.97 ? vec3(1.0, 0.95, 0.9) : vec3(1.0, 0.72, 0.08);
    return mix(groundColour * mix(0.72, 1.45, isTip), petal, isTip * step(0.94, tuft.w));
  }
`;

// The tufts fill a square that wraps around a point ahead of the camera, so each keeps its place on the ground.
const PLANT = /* glsl */ `
  // The field is that square: its centre in xy, and its side in z.
  vec2 fromCentre = (fract(tuft.xy - field.xy / field.z) - 0.5) * field.z;
  vec2 root = field.xy + fromCentre;
  vec2 grid = gridOf(root);
  vec3 place = vec3(root, groundHeight(grid)).xzy;
  vec4 light = groundLight(root);
  vec4 look = groundLook(place, light, min(place.y - vertexWater(grid + 0.5), 8.0), vec4(0.0));
  float isTip = step(0.01, position.y);
  transformed = place + swayed(position, root, isTip) * tuftSize(grid, look, fromCentre);
  vTuft = vec4(tuftColour(look.rgb, isTip), light.z);`;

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
    vertex: { color_pars_vertex: VERTEX_FUNCTIONS, begin_vertex: PLANT },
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
  markAsScenery(mesh);
  scene.add(mesh);

  return (frame) => {
    const { terrain } = frame.level;
    const { preset } = frame;
    setFeatures(material, featuresOf(terrain));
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
