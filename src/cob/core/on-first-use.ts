// Most visits never list a game or export an animation, so these load when they are first called.
import type * as Glb from './formats/gltf/write-glb';
import type * as Game from './game/list-units';

export const listUnits: typeof Game.listUnits = async (...values) =>
  (await import('./game/list-units')).listUnits(...values);

export const writeAnimatedGlb = async (options: Glb.AnimatedGlbOptions): Promise<Uint8Array> =>
  (await import('./formats/gltf/write-glb')).writeAnimatedGlb(options);
