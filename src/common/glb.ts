import { byteReader, joinedBytes, startsWithAscii, type NamedBytes } from './bytes';
import { InputError } from './errors';
import { encodeText } from './text';

export const UNSIGNED_BYTE = 5121;
export const UNSIGNED_INT = 5125;
export const FLOAT = 5126;
/** What a buffer view is for. */
export const VERTICES = 34962;
export const INDICES = 34963;
const MAGIC = 0x46546c67;
const JSON_CHUNK = 0x4e4f534a;
const BINARY_CHUNK = 0x004e4942;

export interface GlbPart {
  readonly bytes: Uint8Array;
  readonly target?: number | undefined;
}

function words(...values: number[]): Uint8Array {
  return new Uint8Array(Uint32Array.from(values).buffer);
}

function padding(bytes: Uint8Array, filler: number): Uint8Array {
  return new Uint8Array(-bytes.length & 3).fill(filler);
}

/** Binary glTF of one buffer, in which each part becomes the buffer view of the same index. */
export function packGlb(content: object, parts: readonly GlbPart[]): Uint8Array {
  const body: Uint8Array[] = [];
  let end = 0;
  const bufferViews = parts.map(({ bytes, target }) => {
    const byteOffset = end;
    const gap = padding(bytes, 0);
    body.push(bytes, gap);
    end += bytes.length + gap.length;
    return { buffer: 0, byteOffset, byteLength: bytes.length, target };
  });
  const asset = { version: '2.0', generator: 'Sandtable' };
  const json = encodeText(
    JSON.stringify({ asset, ...content, ...(end > 0 && { buffers: [{ byteLength: end }], bufferViews }) }),
  );
  const spaces = padding(json, 0x20);
  const jsonBytes = json.length + spaces.length;
  const binary = end > 0 ? [words(end, BINARY_CHUNK), ...body] : [];
  const byteCount = 20 + jsonBytes + (end > 0 ? 8 + end : 0);
  return joinedBytes([words(MAGIC, 2, byteCount, jsonBytes, JSON_CHUNK), json, spaces, ...binary]);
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
