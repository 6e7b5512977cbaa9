// The shader puts each prop on the ground and tilts it, so sculpting costs nothing here however many there are.
import { MeshDepthMaterial, type IUniform, type Material } from 'three';
import { createStandingMaterial, patchMaterial } from '../../render/materials';
import type { Finish } from '../looks/finishes';

export interface PropMaterial {
  readonly colour: Material;
  /** For its shadow. */
  readonly depth: Material;
}

// `footing.x` is 1 for a prop that stands on the ground, and `footing.y` for one that is tilted to it.
const DECLARATIONS = /* glsl */ `
  uniform vec3 sightFrom; uniform vec3 sightTo; uniform float sightRadius;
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
    #if defined(LAMBERT) && !defined(FLAT_SHADED)
      transformedNormal = normalMatrix * mat3(instanceMatrix) * tilt * objectNormal;
      vNormal = normalize(transformedNormal);
    #endif
  #endif`;

/** In a close-up, a tree or a rock that would hide the subject shrinks away. At scale 1, each fits in this cylinder. */
const GIVE_WAY = /* glsl */ `
  #ifdef GIVES_WAY
    const float PROP_RADIUS = 4.5;
    const float PROP_HEIGHT = 10.5;
    const float SHRINK_METERS = 1.5;
    if (sightRadius > 0.0) {
      vec2 sight = sightTo.xz - sightFrom.xz;
      float along = dot(propPlace - sightFrom.xz, sight) / max(dot(sight, sight), 1e-6);
      vec3 nearest = mix(sightFrom, sightTo, clamp(along, 0.0, 1.0));
      float beside = distance(nearest.xz, propPlace) - PROP_RADIUS * propScale;
      // The line of sight is lower where it leaves the cylinder than where it passes its middle.
      float fall = PROP_RADIUS * propScale * abs(sightTo.y - sightFrom.y) / max(length(sight), 1e-3);
      float above = nearest.y - fall - propGround - instanceMatrix[3].y - PROP_HEIGHT * propScale;
      transformed *= smoothstep(0.0, SHRINK_METERS, max(beside, above) - sightRadius);
    }
  #endif`;

const PLACE_ON_GROUND = /* glsl */ `
  vec2 propPlace = instanceMatrix[3].xz;
  float propScale = instanceMatrix[1].y;
  float propGround = footing.x * groundHeight(gridOf(propPlace));
  ${TILT}
  ${GIVE_WAY}
  transformed.y += propGround / propScale;`;

/** `uniforms` are the terrain's and the line of sight's. */
export function createPropMaterial(uniforms: Record<string, IUniform>, finish: Finish): PropMaterial {
  const patch = { uniforms, declarations: DECLARATIONS, vertex: { begin_vertex: PLACE_ON_GROUND } };
  return {
    colour: createStandingMaterial(uniforms, finish, PLACE_ON_GROUND, DECLARATIONS),
    depth: patchMaterial(new MeshDepthMaterial(), patch),
  };
}
