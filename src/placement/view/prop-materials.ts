// The shader puts each prop on the ground and tilts it, so sculpting costs nothing here however many there are.
import { MeshDepthMaterial, type IUniform, type Material } from 'three';
import { createStandingMaterial, lightLamps, patchMaterial } from '../../render/materials';
import { LAMPLIGHT } from '../core';
import { BUILT_IN_FINISH, type Finish } from '../looks/finishes';
import { withSightFade } from './sight-fade';

export interface PropMaterial {
  readonly colour: Material;
  /** For its shadow. */
  readonly depth: Material;
}

// `footing.x` is 1 for a prop that stands on the ground, and `footing.y` for one that is tilted to it.
const DECLARATIONS = /* glsl */ `
  #ifdef attribute
    attribute vec2 footing;
  #endif`;

/** As `poseOf` has it, but in the prop's own space. */
const TILT = /* glsl */ `
  #ifdef TILTS
    vec2 propGrid = gridOf(propPlace);
    vec3 groundUp = vec3(
      groundHeight(propGrid - vec2(1, 0)) - groundHeight(propGrid + vec2(1, 0)),
      2.0 * cellMeters,
      groundHeight(propGrid + vec2(0, 1)) - groundHeight(propGrid - vec2(0, 1)));
    vec3 propUp = normalize(mix(vec3(0, 1, 0), groundUp, footing.y) * mat3(instanceMatrix));
    vec3 propAhead = normalize(vec3(0.0, -propUp.z, propUp.y));
    mat3 tilt = mat3(cross(propUp, propAhead), propUp, propAhead);
    transformed = tilt * transformed;
    #if (defined(LAMBERT) || defined(STANDARD)) && !defined(FLAT_SHADED)
      transformedNormal = normalMatrix * mat3(instanceMatrix) * tilt * objectNormal;
      vNormal = normalize(transformedNormal);
    #endif
  #endif`;

const PLACE_ON_GROUND = /* glsl */ `
  vec2 propPlace = instanceMatrix[3].xz;
  float propScale = instanceMatrix[1].y;
  float propGround = footing.x * groundHeight(gridOf(propPlace));
  ${TILT}
  transformed.y += propGround / propScale;`;

/** `uniforms` are the terrain's and the line of sight's. */
export function createPropMaterial(uniforms: Record<string, IUniform>, finish: Finish): PropMaterial {
  const patch = { uniforms, declarations: DECLARATIONS, vertex: { begin_vertex: PLACE_ON_GROUND } };
  const colour = withSightFade(createStandingMaterial(uniforms, finish, PLACE_ON_GROUND, DECLARATIONS));
  if (finish === BUILT_IN_FINISH) lightLamps(colour, LAMPLIGHT);
  return {
    colour,
    depth: patchMaterial(new MeshDepthMaterial(), patch),
  };
}
