// What each engine gets besides the heightmap: its maps, its script, and the terrain's numbers for that script.
import { encodeText } from '../../../common/text';
import { fullSpanOf, landscapeOf, type PresetName } from '../formats/presets';
import type { GridSize } from '../grid';
import type { Range } from '../statistics';
import { halfExtentOf, type Shading, type Terrain } from '../terrain';
import { godotAxes, UNITY_AXES, UNREAL_AXES, type Axes } from './axes';
import type { Fit } from './fit';
import { GODOT_FOG, UNITY_FOG, UNREAL_FOG, type FogMode } from './fog';
import { terrain3dLayoutOf } from './grids';
import { controlMapOf, type Cover, type Files } from './maps';
import { layerMaps, splatMaps, usualSplatMaps, type Masks } from './masks';
import godotScript from './scripts/build_level.gd?raw';
import unrealScript from './scripts/build_level.py?raw';
import godotScene from './scripts/level.tscn?raw';
import unityScript from './scripts/SandtableLevel.cs?raw';

/** The scripts are the same for every level. All that differs, names included, is in build.json. */
export interface EngineScript {
  /** For the README. */
  readonly steps: readonly string[];
  readonly fogModes: readonly FogMode[];
  /** For a script that cannot make the engine's own kind of terrain. */
  readonly needsGroundMesh?: boolean;
  axesOf(terrain: Terrain): Axes;
  terrainOf(terrain: Terrain, fit: Fit, range: Range): object;
  filesOf(cover: Cover): Files;
}

export interface EngineKit {
  /** It is the heightmap's unless given. */
  maskSizeOf?(fit: Fit): GridSize;
  masksOf(shading: Shading, cover: Cover): Masks;
  /** Whether every level gets a colour map. Otherwise only one that has a planet's colours does. */
  readonly takesColourMap?: boolean;
  readonly script?: EngineScript;
}

export const ENGINE_KITS: Readonly<Record<PresetName, EngineKit>> = {
  unity: {
    maskSizeOf: ({ columns, rows }) => ({ columns: columns - 1, rows: rows - 1 }),
    masksOf: splatMaps,
    script: {
      steps: [
        'In the Package Manager, add glTFast by its name, com.unity.cloud.gltfast. It imports the meshes.',
        'Unpack this zip into a folder under Assets. A project needs only one copy of Editor/SandtableLevel.cs.',
        'Right-click build.json, and choose Build Sandtable Level.',
      ],
      fogModes: UNITY_FOG,
      axesOf: () => UNITY_AXES,
      terrainOf(terrain, { columns, covered, spacingMeters }, range) {
        const half = halfExtentOf(terrain);
        const sideMeters = (columns - 1) * spacingMeters;
        return {
          resolution: columns,
          position: [-half.x, range.min, -half.z],
          size: [sideMeters, fullSpanOf(range), sideMeters],
          levelCells: [covered.columns - 1, covered.rows - 1],
        };
      },
      filesOf: () => [['Editor/SandtableLevel.cs', encodeText(unityScript)]],
    },
  },
  unreal: {
    masksOf: layerMaps,
    script: {
      steps: [
        'Enable the Python Editor Script Plugin, and unpack this zip anywhere.',
        'Choose Tools, Execute Python Script, and then build_level.py.',
        'The ground is built as a mesh, since Python cannot make a landscape. To have one in its place, import heightmap.png in Landscape mode with the numbers below, the material M_Ground, and for each layer the file that the Output Log names. Then select it, and run the script again.',
      ],
      needsGroundMesh: true,
      fogModes: UNREAL_FOG,
      axesOf: () => UNREAL_AXES,
      terrainOf: (terrain, fit, range) => ({
        resolution: [fit.columns, fit.rows],
        ...landscapeOf(terrain, fit, range),
      }),
      filesOf: () => [['build_level.py', encodeText(unrealScript)]],
    },
  },
  godot: {
    masksOf: usualSplatMaps,
    takesColourMap: true,
    script: {
      steps: [
        'Install and enable Terrain3D 1.0 or later, in Godot 4.4 or later.',
        'Unpack this zip into a folder of the project, and open level.tscn.',
        'Select Level, press Build level in the Inspector, and save the scene.',
      ],
      fogModes: GODOT_FOG,
      axesOf(terrain) {
        const { unitsPerMeter, centre } = terrain3dLayoutOf(terrain);
        return godotAxes(unitsPerMeter, centre);
      },
      terrainOf(terrain, { columns, rows }, { min, max }) {
        const { unitsPerMeter, regionSize, importPosition } = terrain3dLayoutOf(terrain);
        return {
          size: [columns, rows],
          heightRange: [unitsPerMeter * min, unitsPerMeter * max],
          vertexSpacing: unitsPerMeter * terrain.cellMeters,
          regionSize,
          importPosition,
          hasOwnColours: (terrain.colour ?? terrain.picture) !== undefined,
        };
      },
      filesOf: (cover) => [
        ['control.exr', controlMapOf(cover)],
        ['level.tscn', encodeText(godotScene)],
        ['build_level.gd', encodeText(godotScript)],
      ],
    },
  },
  spring: { masksOf: usualSplatMaps },
};
