// The planet's cloud layers, over a level that was cut from it.
import { DataTexture, LinearFilter, PlaneGeometry, type IUniform } from 'three';
import type { View } from '../../../render/stage';
import { TERRAIN_GLSL } from '../../../render/terrain-glsl';
import { notify, requestRedraw, showFailure, WorkerError } from '../../../store';
import type { StageContext } from '../../../ui/page';
import { PLANET_LIMITS, SKY_MAP_TEXELS, type Planet, type Site } from '../../core';
import { BUILD_SKY_MAP } from '../../model';
import { CLOUD_GLSL } from '../look/cloud-glsl';
import { createCloudMesh, type CloudMesh } from '../look/cloud-mesh';

const VERTEX = /* glsl */ `
  uniform float scaleMeters, layerAltitude;
  varying vec3 vPlace;
  varying vec2 vDepth;
  void main() {
    vPlace = vec3(position.x * 40.0 * scaleMeters, layerAltitude, position.y * 40.0 * scaleMeters);
    gl_Position = projectionMatrix * viewMatrix * vec4(vPlace, 1.0);
    // Like the sky, clouds are not cut off by the far plane.
    vDepth = gl_Position.zw;
    gl_Position.z = -0.05;
  }`;

const FRAGMENT = /* glsl */ `
  ${TERRAIN_GLSL}
  ${CLOUD_GLSL}
  uniform sampler2D skyMap;
  uniform vec4 channel;
  uniform vec3 layerColour, sunDirection, skyTint;
  uniform float scaleMeters, layerAltitude, opacity;
  varying vec3 vPlace;
  varying vec2 vDepth;

  float densityAt(vec2 uv) {
    return dot(texture(skyMap, uv), channel);
  }

  // Noise around 0 that drifts with the wind.
  vec4 driftingGrainAt(vec2 xz) {
    vec2 drifted = xz + 3.0 * seconds;
    return texture(noiseMap, drifted / 7000.0) + 0.6 * texture(noiseMap, drifted.yx / 1300.0) - 0.8;
  }

  void main() {
    // The sky map squeezes the whole plane into a disc of radius 1, with most detail over the level.
    vec2 onDisc = vec2(vPlace.x, -vPlace.z) / (length(vPlace.xz) + scaleMeters);
    vec2 uv = 0.5 + 0.5 * onDisc;
    vec2 toSun = vec2(sunDirection.x, -sunDirection.z) / ${SKY_MAP_TEXELS}.0;
    float eyeMeters = distance(vPlace, cameraPosition);
    float eyeAboveMeters = cameraPosition.y - layerAltitude;
    vec4 cloud = cloudLook(densityAt(uv), densityAt(uv + toSun), driftingGrainAt(vPlace.xz), eyeMeters, eyeAboveMeters > 0.0);
    cloud.a *= opacity * fadeNearEye(eyeMeters, eyeAboveMeters) * smoothstep(0.94, 0.7, length(onDisc));

    vec2 grid = gridOf(vPlace.xz);
    bool isOverLevel = grid == clamp(grid, vec2(0.0), lastVertex);
    if (isOverLevel) cloud.a *= fadeNearGround(layerAltitude - groundHeight(grid));
    gl_FragColor = vec4(pow(skyTint * layerColour * cloud.rgb, vec3(1.0 / 2.2)), cloud.a);
    gl_FragDepth = min(0.5 + 0.5 * vDepth.x / vDepth.y, 1.0);
  }`;

/** Seen from above in clear view, they must not hide the ground that is being edited. */
const EDITING_OPACITY = 0.3;

function createSheet(shared: Record<string, IUniform>, index: number): CloudMesh & { opacity: IUniform<number> } {
  const opacity = { value: 1 };
  const shaders = { vertexShader: VERTEX, fragmentShader: FRAGMENT };
  return { opacity, ...createCloudMesh(new PlaneGeometry(1, 1, 8, 8), shaders, { ...shared, opacity }, index) };
}

export function createLevelClouds({ stage, store, workers }: StageContext): View {
  const { scene, camera, terrainUniforms, daylight } = stage;
  const map = new DataTexture(null, SKY_MAP_TEXELS, SKY_MAP_TEXELS);
  map.minFilter = LinearFilter;
  map.magFilter = LinearFilter;
  const scaleMeters = { value: 1 };
  const shared = {
    ...terrainUniforms,
    scaleMeters,
    skyMap: { value: map },
    sunDirection: { value: daylight.sunDirection },
    skyTint: { value: daylight.skyTint },
  };
  const sheets = Array.from({ length: PLANET_LIMITS.clouds }, (_, index) => createSheet(shared, index));
  scene.add(...sheets.map(({ mesh }) => mesh));
  let latest: { readonly planet: Planet; readonly cut: Site; readonly cancel: AbortController } | undefined;
  let isBuilt = false;

  async function build(planet: Planet, cut: Site): Promise<void> {
    const cancel = new AbortController();
    latest?.cancel.abort();
    latest = { planet, cut, cancel };
    isBuilt = false;
    try {
      const sky = await workers.run(BUILD_SKY_MAP, [planet, cut], { signal: cancel.signal });
      map.image.data = sky.densities;
      map.needsUpdate = true;
      scaleMeters.value = sky.scaleMeters;
      isBuilt = true;
      requestRedraw(store);
    } catch (error) {
      if (cancel.signal.aborted) return;
      if (error instanceof WorkerError)
        notify(store, 'error', 'The clouds could not be built. Is Sandtable still being served?');
      else showFailure(store, error);
    }
  }

  return ({ level, ui }) => {
    const { definition: planet, cut } = level.planet;
    const layers = cut && ui.globe.showsClouds ? planet.clouds : [];
    if (cut && layers.length > 0 && (latest?.planet !== planet || latest.cut !== cut)) void build(planet, cut);
    sheets.forEach(({ mesh, show, opacity }, index) => {
      const layer = isBuilt ? layers[index] : undefined;
      mesh.visible = layer !== undefined;
      if (!layer) return;
      const aboveMeters = camera.position.y - layer.altitudeMeters;
      show(layer);
      opacity.value = ui.clearView && aboveMeters > 0 ? EDITING_OPACITY : 1;
      // Farthest first. Those overhead are behind the water, and those below are in front of it.
      mesh.renderOrder = (aboveMeters > 0 ? 5 : -5) + 1 / (1 + Math.abs(aboveMeters));
    });
  };
}
