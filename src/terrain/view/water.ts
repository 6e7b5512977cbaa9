import { Color, Mesh, MeshBasicMaterial, type IUniform } from 'three';
import { patchMaterial, setFeatures } from '../../render/materials';
import { SEA_GLSL } from '../../render/sea-glsl';
import { discard } from '../../render/shapes';
import type { View } from '../../render/stage';
import type { Level } from '../../store';
import type { PageContext } from '../../ui/page';
import { changedTiles, grownRect, tileRect, tilesUnder } from '../core';
import { BRUSH_RING_GLSL } from './brush-ring';
import type { Overlays } from './overlays';
import { seaOver, waterGeometryOf, waterOverTile } from './water-geometry';

const FRAGMENT_FUNCTIONS = /* glsl */ `
  // The share of the bed's light that this depth of water absorbs.
  float absorption(float depth) {
    return 1.0 - exp(-max(depth, 0.0) / 2.4);
  }

  vec3 waterColour(float depth) {
    #ifdef PLANET
      return seaColour(oceanColour, depth);
    #else
      return mix(vec3(0.1, 0.56, 0.5), vec3(0.008, 0.15, 0.36), absorption(depth));
    #endif
  }

  // Foam laps at the shore, and fades with distance from the camera.
  float foamShare(vec3 place, float depth, vec4 swell, vec4 ripple) {
    // Over a gentle shore the shallows are wide, and would be white from end to end.
    float steepness = clamp(length(groundNormal(groundLight(place.xz)).xz) / 0.12, 0.2, 1.0);
    float lappingDepth = depth / steepness + 0.3 * (ripple.g - 0.5) + 0.04 * sin(1.4 * seconds + 9.0 * swell.g);
    return smoothstep(0.2, 0.12, lappingDepth) * smoothstep(220.0, 40.0, distance(cameraPosition, place));
  }

  // The colour and opacity of the surface. Its waves are two layers of noise that drift against each other.
  vec4 waterSurface(vec3 place, float depth, float sun) {
    vec4 swell = texture(noiseMap, place.xz / vec2(46.0, 26.0) + seconds * vec2(0.006, 0.004));
    vec4 ripple = texture(noiseMap, place.xz / vec2(19.0, 11.0) - seconds * vec2(0.011, 0.005));
    vec3 normal = normalize(vec3(swell.b - ripple.g, 3.2, swell.g - ripple.b));
    vec3 toEye = normalize(cameraPosition - place);
    float fresnel = pow(1.0 - saturate(dot(toEye, normal)), 5.0);
    float glint = sun * smoothstep(0.992, 0.997, dot(reflect(-toEye, normal), sunDirection));
    float foam = foamShare(place, depth, swell, ripple);

    vec3 colour = mix(waterColour(depth), vec3(0.42, 0.64, 0.9), 0.3 * fresnel);
    colour = mix(colour * mix(0.75, 1.0, sun), vec3(0.9, 0.96, 1.0), max(0.8 * foam, glint));
    float alpha = mix(0.55 + 0.25 * foam, 0.97, max(absorption(depth), fresnel));
    return vec4(colour, alpha * smoothstep(0.0, 0.05, depth));
  }

  // The colour and opacity of a side of the water.
  vec4 waterSide(float depth) {
    #ifdef PLANET
      vec3 colour = 1.5 * oceanColour;
    #else
      vec3 colour = vec3(0.01, 0.13, 0.3);
    #endif
    return vec4(colour * (0.6 + 0.4 * absorption(depth)), 0.94);
  }
`;

// Where the water ends on ground that is lower than itself, as while a bank is being dug away, it bends down to meet it.
const MEET_GROUND = /* glsl */ `
  vec2 grid = gridOf(position.xz) + 0.5;
  if (vertexWater(grid) <= seaMeters) transformed.y = min(position.y, max(vertexHeight(grid), seaMeters));
  vPlace = transformed;`;

const COLOUR = /* glsl */ `
  // Water shows its side where the edge of the level cuts it.
  bool isSide = abs(normalize(cross(dFdx(vPlace), dFdy(vPlace))).y) < 0.01;
  if (!isSide && vPlace.y < seaMeters - 0.01) discard;
  float depth = vPlace.y - groundHeight(gridOf(vPlace.xz));
  if (depth < 0.0) discard;
  float sun = groundLight(vPlace.xz).z;
  diffuseColor = waterSurface(vPlace, depth, sun);
  if (isSide) diffuseColor = waterSide(depth);
  diffuseColor.rgb *= skyTint;`;

/** The place of the sea among the meshes of the tiles. */
const SEA = -1;

/** The sea is one slab. Lakes and rivers are a mesh for each tile, and an edit rebuilds only those around it. */
export function createWaterView(
  { stage: { scene }, pages }: PageContext,
  uniforms: Record<string, IUniform>,
  overlays: Overlays,
): View {
  const oceanColour = { value: new Color() };
  // From far off, shallow water is closer to its bed than the depth buffer can tell.
  const overBed = { polygonOffset: true, polygonOffsetFactor: -0.1, polygonOffsetUnits: -8 };
  const material = patchMaterial(new MeshBasicMaterial({ transparent: true, depthWrite: false, ...overBed }), {
    uniforms: { ...uniforms, oceanColour },
    declarations: 'uniform vec3 oceanColour, sunDirection, skyTint; varying vec3 vPlace;',
    vertex: { begin_vertex: MEET_GROUND },
    fragment: {
      color_pars_fragment: BRUSH_RING_GLSL + overlays.glsl + SEA_GLSL + FRAGMENT_FUNCTIONS,
      color_fragment: COLOUR,
      colorspace_fragment:
        'gl_FragColor.rgb = withBrushRing(withOverlays(gl_FragColor.rgb, vPlace, sun, false), vPlace.xz);',
    },
  });
  const meshes = new Map<number, Mesh>();
  let shown: Pick<Level, 'id' | 'terrain'> | undefined;

  function put(index: number, positions: number[]): void {
    const old = meshes.get(index);
    if (old && meshes.delete(index)) discard(old);
    if (positions.length === 0) return;
    const mesh = Object.assign(new Mesh(waterGeometryOf(positions), material), { renderOrder: index === SEA ? 0 : 1 });
    meshes.set(index, mesh);
    scene.add(mesh);
  }

  return (frame) => {
    const { id, terrain } = frame.level;
    const [ocean] = pages.flatMap((page) => page.oceanColour?.(frame.level) ?? []);
    if (ocean !== undefined) oceanColour.value.set(ocean);
    setFeatures(material, { OVERLAYS: overlays.isAnyOn(frame), PLANET: ocean !== undefined });
    const before = shown?.id === id ? shown.terrain : undefined;
    shown = { id, terrain };
    if (!before) for (const index of [...meshes.keys()]) put(index, []);
    const stale = new Set(
      changedTiles(before?.waterMeters, terrain.waterMeters).flatMap((index) =>
        tilesUnder(terrain, grownRect(tileRect(terrain, index), 1)),
      ),
    );
    if (before?.seaMeters !== terrain.seaMeters) stale.add(SEA);
    for (const index of stale) put(index, index === SEA ? seaOver(terrain) : waterOverTile(terrain, index));
  };
}
