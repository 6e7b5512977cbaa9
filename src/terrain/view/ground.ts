import { Mesh, MeshLambertMaterial, type BufferGeometry, type IUniform } from 'three';
import { CRISP_SHADOW_GLSL, patchMaterial } from '../../render/materials';
import { BRUSH_RING_GLSL } from './brush-ring';
import { GROUND_LOOK_GLSL } from './ground-look';
import { OVERLAYS_GLSL } from './overlays';
import { PATCH_ATTRIBUTES_GLSL, placeInPatchGlsl } from './patch-geometry';

// Inside the level a patch's skirt fills the pinholes along its seams. At the level's edge it drops to the floor and
// becomes the side of the table.
const LIFT = /* glsl */ `
  ${placeInPatchGlsl('vertexHeight')}
  vec2 wanted = patchStart.xy + position.xy * patchStart.z;
  float water = vertexWater(grid), dryShare = 0.0;
  // Where a lake's water layer ends, its shore fades out. A sharp end would show the cells as steps.
  if (water > seaMeters) {
    for (int at = 0; at < 9; at++) dryShare += float(!isKnown(vertexWater(grid + vec2(at % 3 - 1, at / 3 - 1)))) / 9.0;
  }
  vAboveWater = isKnown(water) ? clamp(height - water, -8.0, 8.0) + 2.2 * dryShare : 1.6;
  vWallMeters = 0.0;
  if (any(lessThan(wanted, vec2(0.0))) || any(greaterThanEqual(wanted - patchStart.z, lastVertex))) {
    vWallMeters = height - floorMeters;
    height = floorMeters;
  } else if (inPatch != position.xy) {
    height -= max(max(patchAround.x, patchAround.y), max(patchAround.z, patchAround.w)) * cellMeters;
  }
  // Where the mesh is finer than the light map, it brings its own normals.
  vTilt = vec3(0.0);
  if (patchStart.z < cellsPerTexel) {
    vec2 reach = vec2(patchStart.z, 0.0);
    float east = vertexHeight(grid + reach.xy) - vertexHeight(grid - reach.xy);
    float north = vertexHeight(grid + reach.yx) - vertexHeight(grid - reach.yx);
    vTilt = vec3(normalize(vec3(-east, 2.0 * reach.x * cellMeters, north)).xz * 0.5 + 128.0 / 255.0, 1.0);
  }
  vPlace = vec3(placeOf(grid), height).xzy;
  transformed = vPlace;`;

const COLOUR = /* glsl */ `
  vec4 light = groundLight(vPlace.xz);
  light.xy = mix(light.xy, vTilt.xy, vTilt.z);
  vec4 look = groundLook(vPlace, light, vAboveWater);
  diffuseColor.rgb = look.rgb;
  // Rock shows the mesh's facets, as the models do. A skirt has none worth showing.
  vec3 facet = normalize(cross(dFdx(vPlace), dFdy(vPlace)));
  vec3 worldNormal = normalize(mix(groundNormal(light), facet, 0.65 * saturate(-look.a) * step(0.05, facet.y)));
  bool isWall = vWallMeters > 1e-4;
  if (isWall) {
    vec2 side = (gridOf(vPlace.xz) / lastVertex - 0.5) * vec2(1.0, -1.0);
    worldNormal = abs(side.x) > abs(side.y) ? vec3(sign(side.x), 0.0, 0.0) : vec3(0.0, 0.0, sign(side.y));
    float band = sin((0.6 * vPlace.y - 0.4 * vWallMeters) / cellMeters * 2.2 / max(lastVertex.x / 256.0, 1.0));
    diffuseColor.rgb = mix(vec3(0.2, 0.125, 0.075), vec3(0.27, 0.18, 0.11), smoothstep(-0.3, 0.3, band));
    light.z = 1.0;
  }`;

const MARKS = /* glsl */ `
  float sun = saturate(dot(reflectedLight.directDiffuse, vec3(1.4)) / dot(diffuseColor.rgb, vec3(1.0)));
  vec3 marked = withOverlays(gl_FragColor.rgb, vPlace, sun, true);
  gl_FragColor.rgb = withBrushRing(isWall ? gl_FragColor.rgb : marked, vPlace.xz);`;

export function createGround(
  patches: BufferGeometry,
  uniforms: Record<string, IUniform>,
): Mesh<BufferGeometry, MeshLambertMaterial> {
  const material = patchMaterial(new MeshLambertMaterial(), {
    uniforms,
    declarations: `${GROUND_LOOK_GLSL} uniform float floorMeters; varying vec3 vPlace, vTilt; varying float vAboveWater, vWallMeters;`,
    vertex: {
      color_pars_vertex: PATCH_ATTRIBUTES_GLSL,
      beginnormal_vertex: 'objectNormal = vec3(0, 1, 0);',
      begin_vertex: LIFT,
    },
    fragment: {
      color_pars_fragment: BRUSH_RING_GLSL + OVERLAYS_GLSL,
      shadowmap_pars_fragment: CRISP_SHADOW_GLSL,
      color_fragment: COLOUR,
      normal_fragment_maps: 'normal = mat3(viewMatrix) * worldNormal;',
      lights_fragment_end: 'reflectedLight.directDiffuse *= light.z;',
      colorspace_fragment: MARKS,
    },
  });
  // After the things that stand on it, which are cheaper to shade.
  return Object.assign(new Mesh(patches, material), { frustumCulled: false, receiveShadow: true, renderOrder: 5 });
}
