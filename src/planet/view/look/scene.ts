// Puts the chosen tiles, the clouds and the sky into one scene, whose origin is the eye.
import { Color, Matrix4, Scene, Vector3, Vector4 } from 'three';
import { setFeatures } from '../../../render/materials';
import type { Frame, Stage } from '../../../render/stage';
import { PLANET_LIMITS, type DrawnTile, type Planet } from '../../core';
import type { Eye } from '../camera/eye';
import { GLOBE_PRESETS } from '../quality';
import { createAir } from './air';
import { createAtlas } from './atlas';
import { createCloudSheet } from './clouds';
import { createGround } from './ground';
import { createSky } from './sky';
import { createTileMesh } from './tile-mesh';

export interface GlobeScene {
  readonly scene: Scene;
  /** The stage's camera must be aimed first. */
  readonly show: (planet: Planet, tiles: readonly DrawnTile[], eye: Eye, frame: Frame) => void;
}

export function createGlobeScene({ renderer, canvas, camera, terrainUniforms }: Stage): GlobeScene {
  const scene = new Scene();
  const air = createAir();
  const atlas = createAtlas(renderer);
  const sceneUniforms = {
    screenToDirection: { value: new Matrix4() },
    eastward: { value: new Vector3() },
    northward: { value: new Vector3() },
    cloudAltitudes: { value: new Vector4() },
    oceanColour: { value: new Color() },
    oceanShare: { value: 0 },
  };
  const uniforms = { ...air.uniforms, ...atlas.uniforms, ...sceneUniforms, noiseMap: terrainUniforms.noiseMap! };
  const meshes = Array.from({ length: 1 + PLANET_LIMITS.clouds }, (_, index) => createTileMesh(index === 0));
  const ground = createGround(meshes[0]!.geometry, uniforms);
  const sheets = meshes.slice(1).map(({ geometry }, index) => createCloudSheet(geometry, uniforms, index));
  scene.add(ground, createSky(uniforms), ...sheets.map(({ mesh }) => mesh));
  canvas.addEventListener('webglcontextrestored', atlas.forget);

  function show(planet: Planet, tiles: readonly DrawnTile[], eye: Eye, { ui, quality }: Frame): void {
    const layers = ui.globe.showsClouds ? planet.clouds : [];
    air.sync(planet, eye);
    sceneUniforms.screenToDirection.value.extractRotation(camera.matrixWorld).multiply(camera.projectionMatrixInverse);
    sceneUniforms.eastward.value.copy(eye.east);
    sceneUniforms.northward.value.copy(eye.north);
    sceneUniforms.cloudAltitudes.value.fromArray(sheets.map((_, index) => layers[index]?.altitudeMeters ?? 0));
    sceneUniforms.oceanColour.value.set(planet.ocean.colour);
    sceneUniforms.oceanShare.value = Number(planet.ocean.isPresent);
    setFeatures(ground.material, { CLOUDS: layers.length > 0 });

    const slots = atlas.place(tiles.map(({ tile }) => tile));
    const placed = tiles.map((drawn, index) => [drawn, slots[index]!] as const);
    meshes.forEach((mesh, index) => {
      const inSight = placed.filter(
        ([{ pixels, tile }]) => (pixels[index] ?? 0) > 0 && (index === 0 || tile.hasClouds[index - 1]),
      );
      mesh.show(inSight, eye.position, planet.radiusMeters, inSight.length > GLOBE_PRESETS[quality].fineMeshes);
    });
    sheets.forEach((sheet, index) => {
      sheet.mesh.visible = index < layers.length;
      if (sheet.mesh.visible) sheet.sync(layers[index]!, eye.altitudeMeters);
    });
  }
  return { scene, show };
}
