// Grass and flowers near a low camera. They give a rider something to judge speed by.
import { Box3, DoubleSide, DynamicDrawUsage, Frustum, InstancedBufferAttribute, InstancedBufferGeometry } from 'three';
import { Matrix4, Mesh, MeshLambertMaterial, Sphere, Vector2, type IUniform, type Material } from 'three';
import { CRISP_SHADOW_GLSL, patchMaterial, setFeatures } from '../../render/materials';
import { markAsScenery } from '../../render/scenery';
import { discard } from '../../render/shapes';
import type { Stage, View } from '../../render/stage';
import { WIND_GLSL } from '../../render/wind-glsl';
import type { Quality } from '../../store';
import { groundAt, type Terrain } from '../core';
import { PLOT_METERS, plotOf } from './grass-plot';
import { createTurfMap, TURF_GLSL } from './turf-map';
import { leaveOutOfMirror } from './water/mirror';

interface GrassQuality {
  readonly tuftsPerSquareMeter: number;
  /** Up to here every tuft shows. Beyond, their number falls with the square of the distance. */
  readonly denseMeters: number;
  readonly reachMeters: number;
  readonly hasCurvedBlades: boolean;
}

const QUALITIES: Readonly<Record<Quality, GrassQuality>> = {
  low: { tuftsPerSquareMeter: 3, denseMeters: 7, reachMeters: 20, hasCurvedBlades: false },
  medium: { tuftsPerSquareMeter: 14, denseMeters: 8, reachMeters: 40, hasCurvedBlades: false },
  high: { tuftsPerSquareMeter: 28, denseMeters: 10, reachMeters: 60, hasCurvedBlades: true },
};

/** A plot is drawn with the least of these shares of its tufts that has all those that show. */
const PLOT_SHARES = [1, 1 / 3, 1 / 9];

const VERTEX_FUNCTIONS = /* glsl */ `
  ${TURF_GLSL}
  ${WIND_GLSL}
  // See Plot. \`plotCorner\` is the plot's north-west corner, counted in plots.
  attribute vec4 tuft;
  attribute vec3 part;
  attribute vec2 plotCorner;
  uniform vec2 denseAndReach;

  // Each plot is shifted around within its square, so that the repeats do not show.
  vec2 rootOfTuft() {
    vec2 shift = fract(mat2(0.618, 0.273, 0.414, 0.732) * mod(plotCorner, 64.0));
    return (plotCorner + fract(tuft.xy + shift)) * ${PLOT_METERS}.0;
  }

  // Each tuft shrinks away at a distance of its own, so the grass has no edge.
  float growthAt(float eyeMeters) {
    float lastMeters = min(denseAndReach.x * inversesqrt(tuft.z + 1e-4), denseAndReach.y * (0.7 + 0.3 * tuft.w));
    return smoothstep(lastMeters, 0.65 * lastMeters, eyeMeters);
  }

  // Flowers grow in drifts of one colour, with a yellow centre.
  vec3 petalColour(float drift) {
    vec3 petal = drift < 0.44 ? vec3(0.95, 0.66, 0.05) : drift < 0.6 ? vec3(0.92, 0.9, 0.82) : vec3(0.42, 0.33, 0.88);
    return part.z > 0.75 ? petal : vec3(0.95, 0.7, 0.12);
  }
`;

const PLANT = /* glsl */ `
  vec2 root = rootOfTuft();
  vec3 place = vec3(root, groundHeight(gridOf(root))).xzy;
  vec4 turf = turfAt(root);
  vec4 light = groundLight(root);
  vec4 drifts = textureLod(noiseMap, root / 90.0, 0.0);
  float eyeMeters = distance(place, cameraPosition);

  float lushness = smoothstep(0.3, 0.7, drifts.b);
  float blooms = step(0.56 - 0.12 * tuft.w, drifts.a * 0.4 + drifts.b * 0.6);
  float size = mix((0.55 + 0.55 * lushness) * (0.8 + 0.4 * tuft.w), blooms, part.y);
  size *= growthAt(eyeMeters) * smoothstep(0.6, 0.95, turf.a);
  // Distant tufts are fewer, and make up for it in width.
  vec3 fromRoot = position * size;
  fromRoot.xz *= clamp(eyeMeters / denseAndReach.x, 1.0, mix(2.6, 1.3, part.y));

  float gust = 0.5;
  #ifdef SWAYS
    gust = windGust(root);
    float tremble = sin(3.4 * seconds + 1.3 * root.x + 0.9 * root.y + 6.0 * tuft.w);
    fromRoot.xz += WIND_DIRECTION * fromRoot.y * part.x * (0.7 * gust - 0.15 + 0.12 * tremble);
  #endif
  transformed = place + fromRoot;

  // A blade has the ground's colour on average, so the two cannot be told apart where the grass ends.
  float contrast = smoothstep(denseAndReach.y, 0.25 * denseAndReach.y, eyeMeters);
  vec3 tip = vec3(1.42, 1.3, 1.15) * (0.8 + 0.25 * tuft.w + 0.2 * gust);
  vec3 blade = turf.rgb * mix(vec3(1.0), mix(vec3(0.8, 0.84, 0.86), tip, part.x), contrast);
  vTuft = vec4(part.z > 0.0 ? petalColour(drifts.g) : blade, light.z);
  transformedNormal = normalMatrix * groundNormal(light);
  vNormal = transformedNormal;`;

type PlotMesh = Mesh<InstancedBufferGeometry, Material>;

/** One for each of PLOT_SHARES. */
function plotMeshesOf(
  { tuftsPerSquareMeter, hasCurvedBlades, reachMeters }: GrassQuality,
  material: Material,
): PlotMesh[] {
  const { attributes, index } = plotOf(tuftsPerSquareMeter, hasCurvedBlades);
  const maxPlots = ((2 * reachMeters) / PLOT_METERS + 1) ** 2;
  return PLOT_SHARES.map((share) => {
    const geometry = new InstancedBufferGeometry().setIndex(index);
    const corners = new InstancedBufferAttribute(new Float32Array(2 * maxPlots), 2).setUsage(DynamicDrawUsage);
    geometry.attributes = { ...attributes, plotCorner: corners };
    geometry.boundingSphere = new Sphere();
    geometry.setDrawRange(0, 3 * Math.ceil((share * index.count) / 3));
    const mesh = Object.assign(new Mesh(geometry, material), { frustumCulled: false, receiveShadow: true });
    markAsScenery(mesh);
    leaveOutOfMirror(mesh);
    return mesh;
  });
}

/** Gives each plot in view to the mesh that is just dense enough for it. */
function layPlots(meshes: readonly PlotMesh[], terrain: Terrain, { camera }: Stage, quality: GrassQuality): void {
  const frustum = new Frustum().setFromProjectionMatrix(
    new Matrix4().multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse),
  );
  const box = new Box3();
  const reachPlots = quality.reachMeters / PLOT_METERS;
  const eyeColumn = Math.floor(camera.position.x / PLOT_METERS);
  const eyeRow = Math.floor(camera.position.z / PLOT_METERS);
  for (const { geometry } of meshes) geometry.instanceCount = 0;
  for (let row = eyeRow - reachPlots; row <= eyeRow + reachPlots; row++) {
    for (let column = eyeColumn - reachPlots; column <= eyeColumn + reachPlots; column++) {
      const middle = { x: (column + 0.5) * PLOT_METERS, z: (row + 0.5) * PLOT_METERS };
      box.min.set(middle.x, groundAt(terrain, middle), middle.z);
      box.max.copy(box.min);
      // The margin takes in blades that lean out of the plot, and slopes up to 45°.
      box.expandByScalar(PLOT_METERS / 2 + 0.3);
      const meters = box.distanceToPoint(camera.position);
      if (meters > quality.reachMeters || !frustum.intersectsBox(box)) continue;
      const shownShare = Math.min((quality.denseMeters / meters) ** 2, 1);
      const { geometry } = meshes[PLOT_SHARES.findLastIndex((share) => share >= shownShare)]!;
      geometry.getAttribute('plotCorner').setXY(geometry.instanceCount++, column, row);
    }
  }
  for (const mesh of meshes) {
    mesh.visible = mesh.geometry.instanceCount > 0;
    mesh.geometry.getAttribute('plotCorner').needsUpdate = true;
  }
}

export function createGrassView(stage: Stage, uniforms: Record<string, IUniform>): View {
  const { scene, camera, renderer } = stage;
  const turf = createTurfMap(renderer, uniforms);
  const denseAndReach = { value: new Vector2() };
  const material = patchMaterial(new MeshLambertMaterial({ side: DoubleSide }), {
    uniforms: { ...uniforms, ...turf.uniforms, denseAndReach },
    declarations: 'varying vec4 vTuft;',
    vertex: { color_pars_vertex: VERTEX_FUNCTIONS, begin_vertex: PLANT },
    fragment: {
      shadowmap_pars_fragment: CRISP_SHADOW_GLSL,
      color_fragment: 'diffuseColor.rgb = vTuft.rgb;',
      // Both sides of a blade are lit as the ground under it is.
      normal_fragment_maps: 'normal = normalize(vNormal);',
      lights_fragment_end: 'reflectedLight.directDiffuse *= vTuft.a;',
    },
  });
  let meshes: PlotMesh[] = [];
  let builtFor: GrassQuality | undefined;

  return (frame) => {
    const { terrain } = frame.level;
    const quality = QUALITIES[frame.quality];
    const eyeMeters = camera.position.y - groundAt(terrain, camera.position);
    if (eyeMeters > quality.reachMeters) {
      for (const mesh of meshes) mesh.visible = false;
      return;
    }
    if (builtFor !== quality) {
      meshes.forEach(discard);
      meshes = plotMeshesOf(quality, material);
      scene.add(...meshes);
      builtFor = quality;
    }
    denseAndReach.value.set(quality.denseMeters, quality.reachMeters);
    setFeatures(material, { SWAYS: !frame.preset.keepsScenery });
    layPlots(meshes, terrain, stage, quality);
    // The turf map's shader is slow to compile, and the opening view has no grass in reach.
    if (meshes.some((mesh) => mesh.visible)) turf.sync(terrain, camera.position, quality.reachMeters);
  };
}
