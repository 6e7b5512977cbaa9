// The slow part of reading scenery, which a worker does. The page only makes three's objects of the result.
import { baseNameOf, extensionOf, type NamedBytes } from '../../common/bytes';
import { isGlb, unpackGlb } from '../../common/glb';
import { decodeText } from '../../common/text';
import { defineJob } from '../../store';
import { readObj, SCENERY_LIMITS, type ObjModel } from '../core';
import { checkGltfScene } from '../ties';

/** A glTF without its bulk. The browser reads blobs off the page's thread, which it does not do with JSON. */
export interface UnpackedGltf {
  readonly json: string;
  /** The buffers and pictures that were inside the file, by the addresses that the JSON now gives them. */
  readonly embedded: ReadonlyMap<string, Blob>;
  /** The other files that checking it took. */
  readonly addresses: readonly string[];
}

interface Resource {
  uri?: unknown;
}

/** An address in a model is only ever a name to look for among the user's files. */
export function fileAtAddress(files: readonly NamedBytes[], address: string): NamedBytes | undefined {
  const name = baseNameOf(address).toLowerCase();
  return files.find((given) => [given.name, encodeURI(given.name)].some((spelled) => spelled.toLowerCase() === name));
}

async function unpackGltf(files: readonly NamedBytes[], onProgress: (share: number) => void): Promise<UnpackedGltf> {
  const file = files[0]!;
  const addresses: string[] = [];
  function findFile(address: string): NamedBytes | undefined {
    addresses.push(address);
    return fileAtAddress(files, address);
  }
  checkGltfScene(file, findFile, 3 * SCENERY_LIMITS.triangles);
  onProgress(0.5);

  const { json, binary } = isGlb(file.bytes) ? unpackGlb(file) : { json: file.bytes, binary: undefined };
  const content = JSON.parse(decodeText(json)) as { buffers?: Resource[]; images?: Resource[] };
  const embedded = new Map<string, Blob>();
  function embed(resource: Resource, blob: Blob): void {
    const address = `embedded:${embedded.size}`;
    resource.uri = address;
    embedded.set(address, blob);
  }
  const { buffers = [], images = [] } = content;
  if (binary && buffers[0] && buffers[0].uri === undefined)
    embed(buffers[0], new Blob([binary as Uint8Array<ArrayBuffer>]));
  for (const resource of [...buffers, ...images]) {
    const { uri } = resource;
    if (typeof uri === 'string' && uri.startsWith('data:')) embed(resource, await (await fetch(uri)).blob());
  }
  return { json: JSON.stringify(content), embedded, addresses };
}

/** The model comes first among the files. */
export const READ_SCENERY = defineJob({
  id: 'scenery.read',
  run({ onProgress }, files: readonly NamedBytes[]): ObjModel | Promise<ObjModel | UnpackedGltf> {
    return extensionOf(files[0]!.name) === 'obj' ? readObj(files[0]!, onProgress) : unpackGltf(files, onProgress);
  },
  transfers: (result: ObjModel | UnpackedGltf) =>
    'parts' in result
      ? result.parts.flatMap(({ positions, uvs, normals, indices }) =>
          [positions, uvs, normals, indices].map(({ buffer }) => buffer),
        )
      : [],
});
