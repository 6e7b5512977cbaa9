import { crc32, deflateSync } from 'node:zlib';
import { textFile } from './files';

export const lazyFile = (path, content = '') => {
  const bytes = typeof content === 'string' ? new TextEncoder().encode(content) : content;
  return { path, size: bytes.length, read: async () => bytes, slice: async (start, end) => bytes.slice(start, end) };
};
export const lazyFiles = (contents) => Object.entries(contents).map(([path, content]) => lazyFile(path, content));
export const finder =
  (...files) =>
  (name) =>
    files.find((file) => file.name === name);

const named = (name, ...parts) => ({ name, bytes: new Uint8Array(Buffer.concat(parts.map((p) => Buffer.from(p)))) });

/** A header of little-endian fields, given as { byte: value }. */
function header(byteCount, write, fields) {
  const bytes = Buffer.alloc(byteCount);
  for (const [at, value] of Object.entries(fields)) {
    if (typeof value === 'string') bytes.write(value, Number(at));
    else bytes[write](value | 0, Number(at));
  }
  return bytes;
}

export const ddsFile = (width, height, fields, data) =>
  named('skin.dds', header(128, 'writeInt32LE', { 0: 'DDS ', 4: 124, 12: height, 16: width, 76: 32, ...fields }), data);

export const tgaFile = ({ type, width, height, bits, descriptor = 0, palette = [] }, data) => {
  const fields = { 2: type, 5: palette.length / 3, 12: width, 14: height, 16: bits | (descriptor << 8) };
  const head = header(18, 'writeUInt16LE', fields);
  if (palette.length > 0) [head[1], head[7]] = [1, 24];
  return named('skin.tga', head, palette, data);
};

export const bmpFile = ({ width, height, bits, compression = 0, table = [] }, data) => {
  const fields = { 0: 'BM', 10: 54 + table.length, 14: 40, 18: width, 22: height, 26: 1 | (bits << 16) };
  const colourCount = bits <= 8 ? table.length / 4 : 0;
  return named('skin.bmp', header(54, 'writeInt32LE', { ...fields, 30: compression, 46: colourCount }), table, data);
};

/** Each of the rows starts with its filter byte. */
export function pngFile({ width, height, colourType, depth = 8 }, rows) {
  const word = (value) => header(4, 'writeInt32BE', { 0: value });
  const chunk = (kind, ...content) => {
    const body = named('', kind, ...content).bytes;
    return named('', word(body.length - 4), body, word(crc32(body))).bytes;
  };
  const head = chunk('IHDR', word(width), word(height), [depth, colourType, 0, 0, 0]);
  const signature = [0x89, 0x50, 0x4e, 0x47, 13, 10, 26, 10];
  return named('skin.png', signature, head, chunk('IDAT', deflateSync(Buffer.from(rows))), chunk('IEND'));
}

export const dataUri = (bytes) => `data:application/octet-stream;base64,${Buffer.from(bytes).toString('base64')}`;

/** The corners (0,0,0), (1,0,0) and (0,1,0), then their normals and their u and v. */
export const TRIANGLE_BYTES = new Uint8Array(
  Float32Array.of(...[0, 0, 0, 1, 0, 0, 0, 1, 0], ...[0, 0, 1, 0, 0, 1, 0, 0, 1], ...[0, 0, 2, 0, 0, 1]).buffer,
);
export const TRIANGLE = { attributes: { POSITION: 0, NORMAL: 1, TEXCOORD_0: 2 } };

export function gltfFile(changes) {
  const accessor = (type, byteOffset) => ({ bufferView: 0, byteOffset, componentType: 5126, count: 3, type });
  const json = {
    asset: { version: '2.0' },
    nodes: [{ name: 'base', mesh: 0 }],
    meshes: [{ primitives: [TRIANGLE] }],
    accessors: [accessor('VEC3', 0), accessor('VEC3', 36), accessor('VEC2', 72)],
    bufferViews: [{ buffer: 0, byteLength: TRIANGLE_BYTES.length }],
    buffers: [{ uri: dataUri(TRIANGLE_BYTES), byteLength: TRIANGLE_BYTES.length }],
    ...changes,
  };
  return textFile('unit.gltf', JSON.stringify(json));
}

export const pixelsOf = ({ data }) =>
  Array.from({ length: data.length / 4 }, (_, at) => [...data.subarray(4 * at, 4 * at + 4)]);

/** The pixel that a renderer shows at u and v. */
export function sample({ width, height, data }, u, v) {
  const at = 4 * (Math.floor((v - Math.floor(v)) * height) * width + Math.floor((u - Math.floor(u)) * width));
  return [...data.subarray(at, at + 4)];
}

export const rounded = (values) => Array.from(values, (value) => Math.round(value * 1e4) / 1e4 + 0);
