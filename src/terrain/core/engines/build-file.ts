// build.json, which is all that an engine's script knows of the level, and the meshes and textures that it names.
import { linearToSrgb, srgbToLinear } from '../../../common/colour';
import type { Quaternion, SceneNode, Vector } from '../../../common/scene/description';
import { encodeText } from '../../../common/text';
import type { Figures } from '../formats/presets';
import type { OnProgress } from '../layer';
import type { Rgb } from '../materials/linear-colour';
import { materialsOf } from '../materials/stock';
import { MATERIALS } from '../paint';
import type { Terrain } from '../terrain';
import { rotationIn, rounded, type Axes } from './axes';
import { fogInWords, nearestFog, type LevelFog } from './fog';
import { textureOf, type Files } from './maps';
import type { EngineScript } from './kits';
import { placementsOf } from './placements';
import { waterAlone, waterAndGround } from './surfaces';

/** What a level has besides its terrain. Colours are as displayed, and strengths are three's. */
export interface LevelScene {
  readonly name: string;
  readonly nodes: readonly SceneNode[];
  readonly sun: { readonly rotation: Quaternion; readonly colour: Vector; readonly intensity: number };
  readonly ambient: { readonly colour: Vector; readonly intensity: number };
  readonly fog: LevelFog | undefined;
  /** The linear colour of a planet's open sea. */
  readonly ocean: Rgb | undefined;
}

export interface Build {
  readonly script: EngineScript;
  /** The engine's own numbers for the terrain. */
  readonly terrainSettings: object;
  /** For each of MATERIALS, the file that has its weights. */
  readonly weightFiles: readonly (string | undefined)[];
  readonly onProgress: OnProgress;
}

/** One copy of a plain colour may as well be this wide. */
const SWATCH_METERS = 4;

function materialsIn({ unitsPerMeter }: Axes, { shading }: Terrain, { weightFiles }: Build): object[] {
  return materialsOf(shading).map(({ name, texture }, index) => {
    const width = unitsPerMeter * (texture?.widthMeters ?? SWATCH_METERS);
    return {
      id: MATERIALS[index],
      name,
      texture: `textures/${MATERIALS[index]!}.png`,
      tileSize: [width, width * (texture?.aspect ?? 1)].map(rounded),
      weights: weightFiles[index] ?? '',
    };
  });
}

/** In Unity and Godot, a light of strength 1 shows a white surface as white. In three and Unreal, that takes π. */
function lightIn(axes: Axes, { sun, ambient }: LevelScene): object {
  const ambientShare = ambient.intensity / Math.PI;
  return {
    rotation: rotationIn(axes, sun.rotation, axes.forwardTurn),
    colour: sun.colour.map(rounded),
    intensity: rounded(sun.intensity / Math.PI),
    ambient: ambient.colour.map((part) => rounded(linearToSrgb(ambientShare * srgbToLinear(part)))),
  };
}

export async function buildFilesOf(
  terrain: Terrain,
  scene: LevelScene,
  build: Build,
): Promise<{ files: Files; figures: Figures }> {
  const axes = build.script.axesOf(terrain);
  const surfacesOf = build.script.needsGroundMesh ? waterAndGround : waterAlone;
  const { ground, water, figures } = await surfacesOf(terrain, scene.ocean, build.onProgress);
  const { meshes, markers, files } = placementsOf(axes, [...water, ...scene.nodes], ground);
  const fog = scene.fog && nearestFog(scene.fog, build.script.fogModes, axes.unitsPerMeter);
  const fogNumbers = Object.entries({ ...fog?.settings, error: fog?.error ?? 0 });
  const description = {
    version: 1,
    name: scene.name,
    terrain: build.terrainSettings,
    materials: materialsIn(axes, terrain, build),
    sun: lightIn(axes, scene),
    fog: {
      mode: fog?.mode ?? '',
      colour: (scene.fog?.colour ?? [0, 0, 0]).map(rounded),
      ...Object.fromEntries(fogNumbers.map(([key, value]) => [key, rounded(value)])),
    },
    markers,
    meshes,
  };
  const textures: Files = materialsOf(terrain.shading).map((material, index) => [
    `textures/${MATERIALS[index]!}.png`,
    textureOf(material),
  ]);
  return {
    files: [['build.json', encodeText(`${JSON.stringify(description)}\n`)], ...textures, ...files],
    figures: [['Fog', fogInWords(fog)], ...figures],
  };
}
