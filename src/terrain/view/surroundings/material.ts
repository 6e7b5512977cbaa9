// The land around a level has the ground's own look. On Low that is worked out for each vertex, not for each pixel.
import { MeshLambertMaterial, type IUniform } from 'three';
import { BEYOND_EDGE_FRAGMENT, BEYOND_EDGE_GLSL } from '../../../render/beyond-edge';
import { patchMaterial } from '../../../render/materials';
import { GROUND_LOOK_GLSL } from '../ground-look';

const DECLARATIONS = /* glsl */ `
  ${GROUND_LOOK_GLSL}
  ${BEYOND_EDGE_GLSL}
  varying vec3 vPlace;
  #ifdef LOOK_AT_VERTEX
    varying vec3 vLook;
  #else
    varying vec3 vUp;
    varying float vLookMeters, vConvexity;
  #endif

  // Paint and tile colours are taken from a strip just inside the edge, which is mirrored back and forth and bent.
  vec2 sourceOf(vec2 xz) {
    #if defined(PAINT) || defined(TILES) || defined(COLOURS)
      vec2 halfSize = 0.5 * lastVertex * cellMeters;
      float stripMeters = 0.12 * min(halfSize.x, halfSize.y);
      vec2 bend = textureLod(noiseMap, xz / (40.0 * stripMeters), 0.0).gb - 0.5;
      vec2 bent = xz + bend * min(metersBeyondEdge(xz), 5.0 * stripMeters);
      vec2 beyond = max(abs(bent) - halfSize, 0.0);
      vec2 inward = stripMeters - abs(mod(beyond, 2.0 * stripMeters) - stripMeters);
      return bent - sign(bent) * (beyond + inward);
    #else
      return xz;
    #endif
  }

  // The two steps are how the place changes to the next pixel.
  GroundSurface landSurface(vec3 place, vec3 stepRight, vec3 stepUp, vec3 normal, float lookMeters, float convexity) {
    // As in the light map: always in full sun.
    vec4 light = vec4(0.5 * normal.xz + 128.0 / 255.0, 1.0, 0.5 + convexity);
    vec3 lookPlace = vec3(place.x, lookMeters, place.z);
    float aboveWater = min(place.y - seaMeters, 8.0);
    GroundPoint point = groundPointAt(lookPlace, stepRight, stepUp, light, aboveWater, distance(place, cameraPosition));
    point.grid = clamp(gridOf(sourceOf(place.xz)), vec2(0.0), lastVertex);
    // The level's map of hollows ends at its edge.
    point.prominence *= smoothstep(10.0 * cellMeters, 0.0, metersBeyondEdge(place.xz));
    GroundSurface surface = groundSurface(point);
    // Dark patches on distant turf pass for woods.
    float scaleMeters = beyondScaleMeters();
    vec4 noise = textureLod(noiseMap, place.xz / (2.6 * scaleMeters), 0.0);
    float woods = smoothstep(0.52, 0.54, 0.6 * noise.g + 0.3 * noise.b + 0.1 * noise.a) * saturate(surface.look.a);
    woods *= smoothstep(0.04, 0.3, metersBeyondEdge(place.xz) / scaleMeters);
    surface.look.rgb *= mix(vec3(1.0), vec3(0.45, 0.6, 0.8), woods);
    return surface;
  }`;

const PLACE = /* glsl */ `
  vPlace = position;
  vMelt = meltAt(position);
  #ifdef LOOK_AT_VERTEX
    float stepMeters = 0.1 * length(position.xz);
    vLook = landSurface(position, vec3(stepMeters, 0.0, 0.0), vec3(0.0, 0.0, stepMeters), normal, lookMeters, convexity).look.rgb;
  #else
    vUp = normal;
    vLookMeters = lookMeters;
    vConvexity = convexity;
  #endif`;

const COLOUR = /* glsl */ `
  #ifdef LOOK_AT_VERTEX
    // Some grain hides how far apart the vertices are.
    vec4 grain = texture(noiseMap, vPlace.xz / (0.45 * beyondScaleMeters()));
    diffuseColor.rgb = vLook * (0.72 + 0.34 * grain.b + 0.1 * grain.a + 0.12 * grain.r);
  #else
    GroundSurface surface = landSurface(vPlace, dFdx(vPlace), dFdy(vPlace), normalize(vUp), vLookMeters, vConvexity);
    diffuseColor.rgb = surface.look.rgb;
    normal = normalize(normal + mat3(viewMatrix) * surface.tilt);
  #endif`;

export function createLandMaterial(uniforms: Record<string, IUniform>): MeshLambertMaterial {
  return patchMaterial(new MeshLambertMaterial(), {
    uniforms,
    declarations: DECLARATIONS,
    vertex: { color_pars_vertex: 'attribute float lookMeters, convexity;', begin_vertex: PLACE },
    fragment: { normal_fragment_maps: COLOUR, colorspace_fragment: BEYOND_EDGE_FRAGMENT },
  });
}
