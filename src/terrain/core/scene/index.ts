// The bake, the simplifier and the reader load on first use.
import type { bakeColours, bakeGround } from '../bake';
import type { readSceneGround } from './read-ground';
import type { terrainScene } from './terrain-scene';

export type { BakedGround, PixelGrid } from '../bake';
export { isOwnGroundMesh, isOwnScene, SCENE_GENERATOR, SCENE_SIGNATURE_BYTES } from './scene-file';
export * from './settings';

export const loadGroundBaker = async (): Promise<typeof bakeGround> => (await import('../bake')).bakeGround;
export const loadColourBaker = async (): Promise<typeof bakeColours> => (await import('../bake')).bakeColours;
export const loadTerrainScene = async (): Promise<typeof terrainScene> =>
  (await import('./terrain-scene')).terrainScene;
export const loadSceneReader = async (): Promise<typeof readSceneGround> =>
  (await import('./read-ground')).readSceneGround;
