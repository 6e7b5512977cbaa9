// The ground, the water and the paths in an exported scene, and the ground of such a scene when it is opened again.
import { baseNameOf, extensionOf } from '../../common/bytes';
import { counted } from '../../common/text';
import {
  chosenFile,
  defineJob,
  groundOpening,
  type Importer,
  type Level,
  type Registry,
  type SceneSource,
} from '../../store';
import {
  DRY_METERS,
  isOwnGroundMesh,
  isOwnScene,
  layerStatistics,
  linearOfHex,
  loadGroundMeshReader,
  loadSceneReader,
  loadTerrainScene,
  PATH_KINDS,
  pathsOf,
  SCENE_SIGNATURE_BYTES,
  type LevelScene,
} from '../core';

/** More than a prop's or a unit's claim on a GLB. */
const CLAIM = 4;

/** The linear colour of the open sea, for a level that was cut from a planet. */
export function oceanOf({ mechanics }: Registry, level: Level): LevelScene['ocean'] {
  const [colour] = mechanics.flatMap((mechanic) => mechanic.oceanColour?.(level) ?? []);
  return colour ? linearOfHex(parseInt(colour.slice(1), 16)) : undefined;
}

export const TERRAIN_SCENE: SceneSource = {
  contents({ terrain }) {
    const hasWater = Math.max(terrain.seaMeters, layerStatistics(terrain.waterMeters).max) > DRY_METERS;
    const paths = PATH_KINDS.flatMap((kind) => {
      const count = pathsOf(terrain).filter((path) => path.kind === kind).length;
      return count > 0 ? counted(count, kind) : [];
    });
    return ['the ground', ...(hasWater ? ['water'] : []), ...paths];
  },
  async describe(level, job) {
    const terrainScene = await loadTerrainScene();
    return terrainScene(level.terrain, { ...job, ocean: oceanOf(job.registry, level) });
  },
};

export const READ_SCENE_GROUND = defineJob({
  id: 'terrain.readScene',
  async run({ onProgress }, file: File) {
    const bytes = await chosenFile(file, file.name).read();
    const read = await (isOwnGroundMesh(bytes) ? loadGroundMeshReader() : loadSceneReader());
    return read({ name: file.name, bytes }, onProgress);
  },
});

/** As a prop, a scene would put a second ground on top of the level's. Among other files it is one nonetheless. */
export const SCENE_IMPORTER: Importer = {
  id: 'scene',
  label: 'The ground of a scene or a mesh that Sandtable exported',
  order: 0,
  fileTypes: [],
  async claim(file, among) {
    const isLoneGlb = among.length === 1 && extensionOf(file.path) === 'glb';
    if (!isLoneGlb) return 0;
    const start = await file.slice(0, SCENE_SIGNATURE_BYTES);
    return isOwnScene(start) || isOwnGroundMesh(start) ? CLAIM : 0;
  },
  async read([file], { runJob }) {
    const name = baseNameOf(file!.path);
    const ground = await runJob(`Reading ${name}`, READ_SCENE_GROUND, [new File([await file!.blob()], name)]);
    return groundOpening([{ kind: 'terrain', name, ...ground }]);
  },
};
