// The container of binary glTF: a header, a chunk of JSON and a chunk of bytes.
import { byteReader, concatBytes, int32Bytes, startsWithAscii, type NamedBytes } from './bytes';
import { InputError } from './errors';
import { encodeText } from './text';

const MAGIC = 0x46546c67;
const JSON_CHUNK = 0x4e4f534a;
const BINARY_CHUNK = 0x004e4942;
const SPACE = 0x20;

// glTF's numbers for component types and for what a buffer view holds.
export const UNSIGNED_BYTE = 5121;
export const UNSIGNED_SHORT = 5123;
export const UNSIGNED_INT = 5125;
export const FLOAT = 5126;
export const ARRAY_BUFFER = 34962;
export const ELEMENT_ARRAY_BUFFER = 34963;

export interface GlbBufferView {
  readonly data: ArrayBufferView;
  /** A picture has none. */
  readonly target?: number;
}

/** How many bytes fill a length up to glTF's alignment, which is 4. */
const paddingAfter = (byteLength: number): number => -byteLength & 3;

/**
 * For files that hold the ground; write other glTF with glTF Transform. This copies the data once, where the library
 * copies it several times: at 4097 × 4097 vertices, the peak is 1.8 GB here and 3.4 GB there.
 */
export function packGlb(content: object, views: readonly GlbBufferView[], generator = 'Sandtable'): Uint8Array {
  let binaryBytes = 0;
  const bufferViews = views.map(({ data: { byteLength }, target }) => {
    const byteOffset = binaryBytes;
    binaryBytes += byteLength + paddingAfter(byteLength);
    return { buffer: 0, byteOffset, byteLength, target };
  });
  const asset = { version: '2.0', generator };
  const json = encodeText(JSON.stringify({ asset, ...content, buffers: [{ byteLength: binaryBytes }], bufferViews }));
  const padding = new Uint8Array(paddingAfter(json.length)).fill(SPACE);
  const jsonBytes = json.length + padding.length;
  // The file's header has 12 bytes, and each chunk's has 8.
  const fileBytes = 12 + 8 + jsonBytes + 8 + binaryBytes;
  return concatBytes([
    int32Bytes(MAGIC, 2, fileBytes),
    int32Bytes(jsonBytes, JSON_CHUNK),
    json,
    padding,
    int32Bytes(binaryBytes, BINARY_CHUNK),
    ...views.flatMap(({ data: { buffer, byteOffset, byteLength } }) => [
      new Uint8Array(buffer, byteOffset, byteLength),
      new Uint8Array(paddingAfter(byteLength)),
    ]),
  ]);
}

export function isGlb(bytes: Uint8Array): boolean {
  return startsWithAscii(bytes, 'glTF');
}

export function unpackGlb(file: NamedBytes): { json: Uint8Array; binary: Uint8Array | undefined } {
  const reader = byteReader(file);
  const version = reader.int32('the version', 4);
  if (version !== 2) throw new InputError(`${file.name}: it is glTF version ${version}. Export it as glTF 2.`);
  const chunk = (field: string, at: number): Uint8Array => reader.slice(field, at + 8, reader.int32(field, at));
  if (reader.int32('the first chunk', 16) !== JSON_CHUNK) reader.fail('its first chunk is not JSON');
  const json = chunk('the JSON chunk', 12);
  const next = 20 + json.length;
  const hasBinary = next < file.bytes.length && reader.int32('the second chunk', next + 4) === BINARY_CHUNK;
  return { json, binary: hasBinary ? chunk('the binary chunk', next) : undefined };
}
