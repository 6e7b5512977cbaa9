import { reportFailure, type Store } from '../../../store';
import { chooseFiles } from '../../../ui/dom';
import type { PageCommand } from '../../../ui/page';
import { hasUnit, SCRIPT_MODE } from '../../model';

async function bringIn(store: Store, chosen: readonly File[]): Promise<void> {
  const { importGltfAnimations } = await import('../../model/keys/actions');
  const files = chosen.map(async (file) => ({ name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) }));
  importGltfAnimations(store, await Promise.all(files));
}

export const KEYS_FROM_GLTF: PageCommand = {
  id: 'keys.fromGltf',
  label: 'Keys from a glTF…',
  keywords: 'import animation blender glb',
  help: 'Each animation of a .glb or .gltf whose nodes are named as the pieces are',
  modes: [SCRIPT_MODE.id],
  place: 'Workbench › Keys',
  when: hasUnit,
  run: ({ store }) => chooseFiles(['glb', 'gltf', 'bin'], true, (files) => reportFailure(store, bringIn(store, files))),
};
