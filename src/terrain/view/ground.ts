import { Mesh, MeshLambertMaterial, type BufferGeometry, type IUniform } from 'three';
import { CRISP_SHADOW_GLSL, patchMaterial } from '../../render/materials';
import { BRUSH_RING_GLSL } from './brush-ring';
import { GROUND_LOOK_GLSL } from './ground-look';
import { PATCH_ATTRIBUTES_GLSL, placeInPatchGlsl } from './patch-geometry';

const VERTEX_FUNCTIONS = /* glsl */ `
  // The x and z of the mesh's normal, encoded as in the light map.
  vec2 encodedNormalAt(vec2 grid, float stepCells) {
    vec2 offset = vec2(stepCells, 0.0);
    float riseEast = vertexHeight(grid + offset.xy) - vertexHeight(grid - offset.xy);
    float riseNorth = vertexHeight(grid + offset.yx) - vertexHeight(grid - offset.yx);
    return normalize(vec3(-riseEast, 2.0 * stepCells * cellMeters, riseNorth)).xz * 0.5 + 128.0 / 255.0;
  }
`;

const FRAGMENT_FUNCTIONS = /* glsl */ `
  // Rock shows the mesh's facets, as the models do. The upright facets of a skirt are left out.
  vec3 facetedNormal(vec3 place, vec3 smoothNormal, float rockShare) {
    vec3 facet = normalize(cross(dFdx(place), dFdy(place)));
    return normalize(mix(smoothNormal, facet, 0.3 * rockShare * step(0.05, facet.y)));
  }

  // The outward normal of the nearest side of the table.
  vec3 wallNormal(vec3 place) {
    vec2 fromCentre = (gridOf(place.xz) / lastVertex - 0.5) * vec2(1.0, -1.0);
    if (abs(fromCentre.x) > abs(fromCentre.y)) return vec3(sign(fromCentre.x), 0.0, 0.0);
    return vec3(0.0, 0.0, sign(fromCentre.y));
  }

  // Bands of earth, which partly follow the ground above them.
  vec3 wallColour(vec3 place, float belowGroundMeters) {
    float band = sin((0.6 * place.y - 0.4 * belowGroundMeters) / cellMeters * 2.2 / max(lastVertex.x / 256.0, 1.0));
    return mix(vec3(0.2, 0.125, 0.075), vec3(0.27, 0.18, 0.11), smoothstep(-0.3, 0.3, band));
  }
`;

// Inside the level a patch's skirt fills the pinholes along its seams. At the level's edge it drops to the floor and
// becomes the side of the table.
const LIFT = /* glsl */ `
  ${placeInPatchGlsl('vertexHeight')}

  vec2 unclampedGrid = patchStart.xy + position.xy * patchStart.z;
  bool isOffLevel = any(lessThan(unclampedGrid, vec2(0.0))) || any(greaterThanEqual(unclampedGrid - patchStart.z, lastVertex));
  bool isSkirt = inPatch != position.xy;
  vWallMeters = 0.0;
  if (isOffLevel) {
    vWallMeters = height - floorMeters;
    height = floorMeters;
  } else if (isSkirt) {
    height -= max(max(patchAround.x, patchAround.y), max(patchAround.z, patchAround.w)) * cellMeters;
  }

  // Where the mesh is finer than the light map, its normal replaces the light map's, and z is 1 to say so.
  vTilt = vec3(0.0);
  if (patchStart.z < cellsPerTexel) vTilt = vec3(encodedNormalAt(grid, patchStart.z), 1.0);
  vPlace = vec3(placeOf(grid), height).xzy;
  transformed = vPlace;`;

const COLOUR = /* glsl */ `
  vec4 light = groundLight(vPlace.xz);
  light.xy = mix(light.xy, vTilt.xy, vTilt.z);
  float eyeMeters = distance(vPlace, cameraPosition);
  GroundPoint point = groundPointAt(vPlace, dFdx(vPlace), dFdy(vPlace), light, metersAboveWater(vPlace), eyeMeters);
  GroundSurface surface = groundSurface(point);
  diffuseColor.rgb = surface.look.rgb;
  vec3 worldNormal = normalize(facetedNormal(vPlace, point.normal, saturate(-surface.look.a)) + surface.tilt);
  bool isWall = vWallMeters > 1e-4;
  if (isWall) {
    worldNormal = wallNormal(vPlace);
    diffuseColor.rgb = wallColour(vPlace, vWallMeters);
    // No hill shades the side of the table.
    light.z = 1.0;
  }`;

const MARKS = /* glsl */ `
  float sun = saturate(dot(reflectedLight.directDiffuse, vec3(1.4)) / dot(diffuseColor.rgb, vec3(1.0)));
  vec3 marked = withOverlays(gl_FragColor.rgb, vPlace, sun, true);
  gl_FragColor.rgb = withBrushRing(isWall ? gl_FragColor.rgb : marked, vPlace.xz);`;

export function createGround(
  patches: BufferGeometry,
  uniforms: Record<string, IUniform>,
  overlaysGlsl: string,
): Mesh<BufferGeometry, MeshLambertMaterial> {
  const material = patchMaterial(new MeshLambertMaterial(), {
    uniforms,
    declarations: `${GROUND_LOOK_GLSL} uniform float floorMeters; varying vec3 vPlace, vTilt; varying float vWallMeters;`,
    vertex: {
      color_pars_vertex: PATCH_ATTRIBUTES_GLSL + VERTEX_FUNCTIONS,
      beginnormal_vertex: 'objectNormal = vec3(0, 1, 0);',
      begin_vertex: LIFT,
    },
    fragment: {
      color_pars_fragment: BRUSH_RING_GLSL + overlaysGlsl + FRAGMENT_FUNCTIONS,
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
