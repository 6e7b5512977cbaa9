// three's reader of glTF, for a model's materials alone. Import it lazily.
import { LoadingManager, type Material } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

export async function loadMaterials(glb: Uint8Array): Promise<Material[]> {
  // The loader makes blobs of the pictures inside. Any other address, in a level that was tampered with, leads nowhere.
  const manager = new LoadingManager().setURLModifier((url) => (url.startsWith('blob:') ? url : 'data:,'));
  const { parser } = await new GLTFLoader(manager).parseAsync(new Uint8Array(glb).buffer, '');
  return (await parser.getDependencies('material')) as Material[];
}
