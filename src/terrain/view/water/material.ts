import { MeshBasicMaterial, MeshLambertMaterial, type IUniform, type Material } from 'three';
import { BEYOND_EDGE_FRAGMENT, BEYOND_EDGE_GLSL } from '../../../render/beyond-edge';
import { patchMaterial, setFeatures } from '../../../render/materials';
import { freeboardMetersOf } from '../../core';
import { BRUSH_RING_GLSL } from '../brush-ring';
import { DRAWN_GROUND_GLSL } from './drawn-ground';
import { WATER_LOOK_GLSL } from './look';

const DECLARATIONS = /* glsl */ `
  varying vec3 vPlace;
  #ifdef BEYOND_EDGE
    ${BEYOND_EDGE_GLSL}
    varying float vSeaDepth;
  #endif
  #ifdef RIVER
    varying vec4 vChannel, vFlow;
    varying float vOpenness;
  #endif`;

const VERTEX_DECLARATIONS = /* glsl */ `
  #ifdef BEYOND_EDGE
    attribute float seaDepth;
  #endif
  #ifdef RIVER
    attribute vec4 channel, flow;
    attribute float openness;
    ${DRAWN_GROUND_GLSL}
  #endif`;

const PLACE_VERTEX = /* glsl */ `
  vec2 grid = gridOf(position.xz);
  #ifdef RIVER
    vChannel = channel;
    vFlow = flow;
    vOpenness = openness;
    vPlace = position;
    float stepCells = meshStepAt(grid);
    float buriedMeters = max(meshHeightAt(grid, stepCells) - position.y + 0.04 * stepCells * cellMeters, 0.0) * (1.0 - openness);
    vec3 toEye = cameraPosition - position;
    // On a coarse mesh the river is lifted. On the finest it slides toward the eye, which keeps its outline as it is.
    if (stepCells > 1.0) transformed.y += buriedMeters;
    else transformed += toEye * min(min(buriedMeters, 0.2 * channel.w) / max(toEye.y, 0.2 * length(toEye)), 0.5);
  #elif defined(BEYOND_EDGE)
    vPlace = position;
    vSeaDepth = seaDepth;
    vMelt = meltAt(position);
  #else
    // Where water ends on ground that is lower than itself, as while a bank is being dug away, it bends down to meet it.
    if (position.y > seaMeters && vertexWater(grid + 0.5) <= seaMeters)
      transformed.y = min(position.y, max(vertexHeight(grid + 0.5), seaMeters));
    vPlace = transformed;
  #endif`;

/** Sets `depth`, `shoreMeters`, `surface`, `tilt` and `coverage`. */
const MEASURE = /* glsl */ `
  vec2 grid = gridOf(vPlace.xz);
  #ifdef BEYOND_EDGE
    // As for a gentle slope in full sun.
    vec4 light = vec4(0.55, 0.5, 1.0, 0.5);
    float depth = vSeaDepth;
  #else
    vec4 light = groundLight(vPlace.xz);
    float depth = vPlace.y - groundHeight(grid);
  #endif
  // Over a gentle shore the shallows are wide, and would be white from end to end if foam went by depth.
  float shoreMeters = depth / clamp(2.0 * length(light.xy - 0.5), 0.03, 0.6);
  #ifdef RIVER
    // The depth of the channel as it was carved has no cells. The ground's own counts where another river joins.
    float inside = 1.0 - length(vChannel.xy);
    float carved = vChannel.w * (smoothstep(0.0, 0.8, inside) - ${freeboardMetersOf({ depthMeters: 1 })});
    float joined = depth - 0.25 * vChannel.w;
    depth = mix(max(carved, joined), depth, vOpenness);
    shoreMeters = mix(max((inside - 0.29) * vChannel.z, 3.0 * joined), shoreMeters, vOpenness);
    float coverage = vFlow.w * smoothstep(0.0, 0.25 + 0.35 * vOpenness, inside) * float(grid == clamp(grid, vec2(0.0), lastVertex));
    vec2 tilt = vFlow.xy;
    Surface surface = riverSurface(vChannel.x * vChannel.z, vFlow.z, length(tilt));
  #else
    float coverage = step(seaMeters - 0.01, vPlace.y);
    vec2 tilt = vec2(0.0);
    Surface surface = stillSurface(vPlace.xz);
  #endif
  coverage *= saturate(depth / max(fwidth(depth), 0.02));`;

const MIRROR_LAND = /* glsl */ `
  #ifdef MIRROR
    vec4 land = mirroredLand(vPlace, surface.slope, depth, eyeMeters);
    // The land comes with the fog of the whole way. What the water's own fog will add is taken out, so it counts once.
    gl_FragColor.rgb = vec3(0.0);
    {
      #include <fog_fragment>
    }
    vec3 foggedBlack = gl_FragColor.rgb;
    gl_FragColor.rgb = vec3(1.0);
    {
      #include <fog_fragment>
    }
    land.rgb = saturate((land.rgb - foggedBlack) / max(gl_FragColor.rgb - foggedBlack, 0.01));
    reflection = mix(reflection, linearOf(land.rgb), land.a);
    sparkle *= 1.0 - land.a;
  #endif`;

const COLOUR = /* glsl */ `
  ${MEASURE}
  float eyeMeters = distance(cameraPosition, vPlace);
  vec3 toEye = (cameraPosition - vPlace) / eyeMeters;
  // Far off, ripples blend. Their pattern would otherwise look like waves many metres long.
  surface.slope *= 0.3 + 0.7 * 90.0 / (90.0 + eyeMeters);
  vec3 rippleNormal = normalize(vec3(tilt - surface.slope, 1.0).xzy);
  float sun = light.z * cloudShade(vPlace);
  #ifdef HAS_THREE_MAPS
    sun *= sunPastThings();
  #endif
  vec3 daylit = lightFromAbove(sun);
  vec3 reflection = mirroredSky(reflect(-toEye, rippleNormal));
  float sparkle = sun * glitter(toEye, surface.slope - tilt, eyeMeters);
  ${MIRROR_LAND}
  float foam = shoreFoam(surface, shoreMeters, eyeMeters);
  #ifdef RIVER
    foam = max(foam, whiteWater(surface, eyeMeters));
  #endif

  // From the bed upward: the water's body, what it mirrors, the sun on its ripples, and foam.
  vec4 water = covered(vec4(0.0), litBody(depth, daylit), mix(0.3, 1.0, absorption(2.6 * depth)));
  water = covered(water, reflection, reflectance(dot(toEye, rippleNormal), surface.gust));
  water = covered(water, 1.3 * daylight.sunColour, saturate(sparkle));
  water = covered(water, 0.85 * (daylit + 0.2 * sun * daylight.sunColour), foam);
  diffuseColor = vec4(water.rgb / water.a, water.a * coverage);
  #if !defined(RIVER) && !defined(BEYOND_EDGE)
    // Water shows its side where the edge of the level cuts it.
    if (abs(normalize(cross(dFdx(vPlace), dFdy(vPlace))).y) < 0.01)
      diffuseColor = vec4(bodyColour(20.0) * daylit, 0.94 * step(0.0, depth));
  #endif`;

export type WaterKind = 'still' | 'river' | 'beyondEdge';

/** With `isRich` it mirrors the land, and is a lit material only to be given the shadows and the haze. */
export function createWaterMaterial(
  kind: WaterKind,
  isRich: boolean,
  uniforms: Record<string, IUniform>,
  overlaysGlsl: string,
): Material {
  // From far off, shallow water is closer to its bed than the depth buffer can tell.
  const overBed = { polygonOffset: true, polygonOffsetFactor: -0.1, polygonOffsetUnits: -8 };
  const parameters = { transparent: true, depthWrite: false, ...overBed };
  const material = patchMaterial(isRich ? new MeshLambertMaterial(parameters) : new MeshBasicMaterial(parameters), {
    uniforms,
    declarations: DECLARATIONS,
    vertex: { color_pars_vertex: VERTEX_DECLARATIONS, begin_vertex: PLACE_VERTEX },
    fragment: {
      color_pars_fragment: BRUSH_RING_GLSL + overlaysGlsl + WATER_LOOK_GLSL,
      color_fragment: COLOUR,
      envmap_fragment: 'outgoingLight = diffuseColor.rgb;',
      colorspace_fragment:
        kind === 'beyondEdge'
          ? BEYOND_EDGE_FRAGMENT
          : 'gl_FragColor.rgb = withBrushRing(withOverlays(gl_FragColor.rgb, vPlace, sun, false), vPlace.xz);',
    },
  });
  setFeatures(material, { RIVER: kind === 'river', BEYOND_EDGE: kind === 'beyondEdge', MIRROR: isRich });
  return material;
}
