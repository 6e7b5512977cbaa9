import { Mesh, MeshBasicMaterial, type IUniform } from 'three';
import { patchMaterial } from '../../render/materials';
import type { GroundPatches } from '../../terrain/page-extensions';
import { FLY_NODES_GLSL } from './node-textures';

// It is thin where it lies on the ground, and milky where it is lifted. Its lines run through the nodes.
const COLOUR = /* glsl */ `
  if (!isKnown(vPlace.y)) discard;
  vec2 node = 0.5 * (gridOf(vPlace.xz) - 1.0), perPixel = max(fwidth(node), 1e-6);
  vec2 lines = saturate(1.1 - abs(fract(node + 0.5) - 0.5) / perPixel) * smoothstep(0.25, 0.08, max(perPixel.x, perPixel.y));
  float lifted = smoothstep(0.0, 0.5 * cellMeters, vLift), line = max(lines.x, lines.y);
  float lit = 0.5 + 0.5 * dot(normalize(cross(dFdx(vPlace), dFdy(vPlace))), vec3(-0.73, 0.59, 0.34));
  diffuseColor = vec4(mix(vec3(0.35, 0.68, 1.0) * (0.35 + 0.85 * lit), vec3(1.0), line), mix(0.16, 0.5, lifted) + 0.3 * line);`;

/** The fly surface, on the ground's own patches. */
export function createFlySheet(patches: GroundPatches, uniforms: Record<string, IUniform>): Mesh {
  const material = patchMaterial(new MeshBasicMaterial({ transparent: true, depthWrite: false }), {
    uniforms,
    declarations: `${FLY_NODES_GLSL} varying vec3 vPlace; varying float vLift;`,
    vertex: {
      color_pars_vertex: patches.attributesGlsl,
      begin_vertex: /* glsl */ `
        ${patches.placeVertexGlsl('flyHeight')}
        vLift = height - max(vertexHeight(grid), vertexWater(grid));
        vPlace = vec3(placeOf(grid), height).xzy;
        transformed = vPlace;`,
      // Drawn a little nearer than it is, so that flat ground does not flicker through it.
      project_vertex: 'gl_Position = projectionMatrix * vec4(mvPosition.xyz * 0.995, 1.0);',
    },
    fragment: { color_fragment: COLOUR },
  });
  return Object.assign(new Mesh(patches.geometry, material), { frustumCulled: false, renderOrder: 6 });
}
