import { extensionOf, startsWithAscii, type NamedBytes } from '../../../common/bytes';
import { InputError } from '../../../common/errors';
import { isGlb } from '../../../common/glb';
import type { Engine } from '../program';
import { read3do } from './3do';
import { readCollada } from './collada/read-collada';
import { namesIn } from './gltf/document';
import { isGltfForRecoil, readGltf } from './gltf/read-gltf';
import type { FindFile, PieceModel } from './model';
import { settingsNamesOf } from './model-settings';
import { readS3o } from './s3o';
import { PALETTE_NAME, TEAM_TILES_NAME } from './tiles';

export const GLTF_EXTENSIONS: readonly string[] = ['glb', 'gltf'];
export const MODEL_EXTENSIONS: readonly string[] = ['s3o', '3do', 'dae', ...GLTF_EXTENSIONS];
/** The engine loads these too, by extension. */
export const UNSUPPORTED_MODEL_FORMATS: ReadonlyMap<string, string> = new Map([
  ['obj', 'OBJ'],
  ['fbx', 'FBX'],
]);

function isGltf({ name, bytes }: NamedBytes): boolean {
  return isGlb(bytes) || (GLTF_EXTENSIONS.includes(extensionOf(name)) && !startsWithAscii(bytes, 'Spring unit'));
}

/** A 3DO file has no signature of its own. */
function is3do({ name, bytes }: NamedBytes): boolean {
  return extensionOf(name) === '3do' && !startsWithAscii(bytes, 'Spring unit');
}

/** What `readModel` may ask `findFile` for. */
export function companionNamesOf(file: NamedBytes): string[] {
  if (is3do(file)) return [TEAM_TILES_NAME, PALETTE_NAME];
  if (extensionOf(file.name) === 'dae') return settingsNamesOf(file.name);
  return isGltf(file) ? [...namesIn(file, 'buffers'), ...settingsNamesOf(file.name)] : [];
}

/** Every file that a glTF names, whether it is to be a unit or a prop. */
export function linkedNamesOf(file: NamedBytes): string[] {
  return [...companionNamesOf(file), ...(isGltf(file) ? namesIn(file, 'images') : [])];
}

/** The engine that a model was made for, as far as its files tell. */
export function engineOfModel(file: NamedBytes, findFile: FindFile): Engine {
  return isGltf(file) && isGltfForRecoil(file, findFile) ? 'recoil' : 'spring';
}

/** Reading a level, a worker and an exported page all need a model at once, so no reader here can load late. */
export function readModel(
  file: NamedBytes,
  findFile: FindFile = () => undefined,
  engine: Engine = 'spring',
): PieceModel {
  if (isGltf(file)) return readGltf(file, findFile, engine);
  if (is3do(file)) return read3do(file, findFile);
  if (extensionOf(file.name) === 'dae') return readCollada(file, findFile);
  const format = UNSUPPORTED_MODEL_FORMATS.get(extensionOf(file.name));
  if (format) throw new InputError(`${file.name}: Sandtable cannot read ${format} models. Export it as S3O or glTF.`);
  return readS3o(file);
}
