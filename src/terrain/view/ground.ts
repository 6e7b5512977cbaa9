import {
  InstancedBufferAttribute,
  InstancedBufferGeometry,
  Mesh,
  MeshLambertMaterial,
  PlaneGeometry,
  type IUniform,
} from 'three';
import { CRISP_SHADOW_GLSL, patchMaterial } from '../../render/materials';
import { PRESETS } from '../../render/quality';
import type { Stage, View } from '../../render/stage';
import { layerStatistics, spanMetersOf } from '../core';
import { BRUSH_RING_GLSL } from './brush-ring';
import { GROUND_LOOK_GLSL } from './ground-look';
import { choosePatches, PATCH_CELLS, PATCH_TRIANGLES } from './patches';

// A patch's outer ring is a skirt. Inside the level it hides the cracks between patches of different steps;
// at the level's edge it drops to the floor and becomes the side of the table.
const LIFT = /* glsl */ `
  vec2 inPatch = clamp(position.xy, 0.0, ${PATCH_CELLS}.0);
  vec2 wanted = patchStart.xy + position.xy * patchStart.z;
  vec2 grid = min(patchStart.xy + inPatch * patchStart.z, lastVertex);
  float height = vertexHeight(grid);
  vAboveWater = clamp(height - vertexWater(grid), -8.0, 8.0);
  vWallMeters = 0.0;
  if (any(lessThan(wanted, vec2(0.0))) || any(greaterThanEqual(wanted - patchStart.z, lastVertex))) {
    vWallMeters = height - floorMeters;
    height = floorMeters;
  } else if (inPatch != position.xy) {
    height -= 2.0 * patchStart.z * cellMeters;
  }
  vPlace = vec3(placeOf(grid), height).xzy;
  transformed = vPlace;`;

const COLOUR = /* glsl */ `
  vec4 light = groundLight(vPlace.xz);
  vec4 look = groundLook(vPlace, light, vAboveWater);
  diffuseColor.rgb = look.rgb;
  // Rock shows the mesh's facets, as the models do. A skirt has none worth showing.
  vec3 facet = normalize(cross(dFdx(vPlace), dFdy(vPlace)));
  vec3 worldNormal = normalize(mix(groundNormal(light), facet, 0.65 * saturate(-look.a) * step(0.05, facet.y)));
  if (vWallMeters > 1e-4) {
    vec2 side = (gridOf(vPlace.xz) / lastVertex - 0.5) * vec2(1.0, -1.0);
    worldNormal = abs(side.x) > abs(side.y) ? vec3(sign(side.x), 0.0, 0.0) : vec3(0.0, 0.0, sign(side.y));
    float band = sin((0.6 * vPlace.y - 0.4 * vWallMeters) / cellMeters * 2.2);
    diffuseColor.rgb = mix(vec3(0.2, 0.125, 0.075), vec3(0.27, 0.18, 0.11), smoothstep(-0.3, 0.3, band));
    light.z = 1.0;
  }`;

/** One small grid, drawn once for each patch and lifted in the vertex shader. */
export function createGroundView({ scene, camera }: Stage, uniforms: Record<string, IUniform>): View {
  const side = PATCH_CELLS + 2;
  const plane = new PlaneGeometry(side, side, side, side).translate(PATCH_CELLS / 2, PATCH_CELLS / 2, 0);
  const starts = new InstancedBufferAttribute(
    new Float32Array(3 * Math.ceil(PRESETS.high.terrainTriangles / PATCH_TRIANGLES)),
    3,
  );
  const geometry = new InstancedBufferGeometry().setIndex(plane.index).setAttribute('patchStart', starts);
  geometry.setAttribute('position', plane.getAttribute('position').clone());
  geometry.setAttribute('normal', plane.getAttribute('normal'));
  geometry.getAttribute('position').array.forEach((value, index, array) => (array[index] = Math.round(value)));

  const floorMeters = { value: 0 };
  const material = patchMaterial(new MeshLambertMaterial(), {
    uniforms: { ...uniforms, floorMeters },
    declarations: `${GROUND_LOOK_GLSL} uniform float floorMeters; varying vec3 vPlace; varying float vAboveWater, vWallMeters;`,
    vertex: {
      color_pars_vertex: 'attribute vec3 patchStart;',
      beginnormal_vertex: 'objectNormal = vec3(0, 1, 0);',
      begin_vertex: LIFT,
    },
    fragment: {
      color_pars_fragment: BRUSH_RING_GLSL,
      shadowmap_pars_fragment: CRISP_SHADOW_GLSL,
      color_fragment: COLOUR,
      normal_fragment_maps: 'normal = mat3(viewMatrix) * worldNormal;',
      lights_fragment_end: 'reflectedLight.directDiffuse *= light.z;',
      colorspace_fragment: 'gl_FragColor.rgb = withBrushRing(gl_FragColor.rgb, vPlace.xz);',
    },
  });
  const mesh = new Mesh(geometry, material);
  mesh.frustumCulled = false;
  mesh.receiveShadow = true;
  // After the things that stand on it, which are cheaper to shade.
  mesh.renderOrder = 5;
  scene.add(mesh);

  return ({ level: { terrain }, preset }) => {
    floorMeters.value = layerStatistics(terrain.heightMeters).min - spanMetersOf(terrain) / 40;
    const patches = choosePatches(terrain, camera, floorMeters.value, preset.terrainTriangles / PATCH_TRIANGLES);
    patches.forEach(({ firstColumn, firstRow, step }, index) => starts.setXYZ(index, firstColumn, firstRow, step));
    starts.needsUpdate = true;
    geometry.instanceCount = patches.length;
  };
}
