import { asciiBytes, viewOf, type NamedBytes } from '../../../../common/bytes';
import { InputError, quoted } from '../../../../common/errors';
import { isGlb, unpackGlb } from '../../../../common/glb';
import { memoByIdentity } from '../../../../common/memo';
import { checkShape, parseJson } from '../../../../common/schema';
import type { FindFile, PictureSource } from '../model';
import { gltfSchema, headSchema, type Gltf } from './schema';

type Layout = Readonly<Record<'width' | 'componentBytes' | 'strideBytes', number>>;

/** A glTF file with checked access to its lists and its binary data. */
export interface GltfDocument {
  readonly json: Gltf;
  /** What the model has that will not be shown. */
  readonly problems: Set<string>;
  refuse(problem: string): never;
  noteNotShown(what: string): void;
  item<List extends Exclude<keyof Gltf, 'scene'>>(list: List, index: number): Gltf[List][number];
  numbers(accessor: number, type: 'SCALAR' | 'VEC2' | 'VEC3' | 'VEC4'): Float32Array;
  picture(image: number): PictureSource | undefined;
  /** Counts numbers against the limit, since any number of nodes may share one large mesh. */
  chargeBudget(numberCount: number): void;
}

const WIDTHS: Record<string, number> = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT2: 4, MAT3: 9, MAT4: 16 };
const MAX_NUMBERS = 24_000_000;
const HARMLESS_EXTENSION = /^KHR_(materials_\w+|texture_transform|mesh_quantization|lights_punctual)$/;
/** By component type: its bytes, the value that stands for 1 when normalized, and how to read it. */
const COMPONENTS: Record<number, [number, number, (view: DataView, at: number) => number]> = {
  5120: [1, 127, (view, at) => view.getInt8(at)],
  5121: [1, 255, (view, at) => view.getUint8(at)],
  5122: [2, 32767, (view, at) => view.getInt16(at, true)],
  5123: [2, 65535, (view, at) => view.getUint16(at, true)],
  5125: [4, 1, (view, at) => view.getUint32(at, true)],
  5126: [4, 1, (view, at) => view.getFloat32(at, true)],
};

function fileNameOf(uri: string): string {
  try {
    return decodeURIComponent(uri);
  } catch {
    return uri; // Some exporters leave a % unescaped.
  }
}

function parse(file: NamedBytes): { json: Gltf; binary: Uint8Array | undefined; extensionsRequired: string[] } {
  const { name } = file;
  const { json, binary } = isGlb(file.bytes) ? unpackGlb(file) : { json: file.bytes, binary: undefined };
  const content = parseJson({ name, bytes: json });
  const { asset, extensionsRequired } = checkShape(name, headSchema, content);
  if (!asset.version.startsWith('2')) {
    throw new InputError(`${name}: it is glTF version ${quoted(asset.version)}. Export it as glTF 2.`);
  }
  return { json: checkShape(name, gltfSchema, content), binary, extensionsRequired };
}

/** The files that hold its geometry or its pictures. */
export function namesIn(file: NamedBytes, list: 'buffers' | 'images'): string[] {
  return parse(file).json[list].flatMap(({ uri }) => (uri === undefined || /^data:/i.test(uri) ? [] : fileNameOf(uri)));
}

export function openGltf(file: NamedBytes, findFile: FindFile): GltfDocument {
  const { json, binary, extensionsRequired } = parse(file);
  const problems = new Set<string>();
  let numbersLeft = MAX_NUMBERS;

  function refuse(problem: string): never {
    throw new InputError(`${file.name}: ${problem}.`);
  }

  const unknown = extensionsRequired.find((extension) => !HARMLESS_EXTENSION.test(extension));
  if (unknown !== undefined) refuse(`it needs ${quoted(unknown)}, which a unit cannot have. Export it without that`);

  function chargeBudget(numberCount: number): void {
    numbersLeft -= numberCount;
    if (numbersLeft < 0) refuse('it has too much geometry for a unit. Keep it under a million vertices');
  }

  const item: GltfDocument['item'] = (list, index) =>
    json[list][index] ?? refuse(`it refers to ${list}[${index}], but that list has ${json[list].length}`);

  /** A data: URI is decoded. Any other is never fetched: it is only a name to look for among the user's files. */
  function sourceOf(uri: string, field: string): PictureSource {
    if (!/^data:/i.test(uri)) return fileNameOf(uri);
    try {
      return { name: `${file.name}, ${field}`, bytes: asciiBytes(atob(uri.slice(uri.indexOf(',') + 1))) };
    } catch {
      return refuse(`the data in ${field} is not valid base64. Export it again`);
    }
  }

  const bufferBytes = memoByIdentity((buffer: Gltf['buffers'][number]): Uint8Array => {
    const field = `buffers[${json.buffers.indexOf(buffer)}]`;
    if (buffer.uri === undefined) return binary ?? refuse(`${field} has no data. Export it again`);
    const source = sourceOf(buffer.uri, field);
    if (typeof source !== 'string') return source.bytes;
    return findFile(source)?.bytes ?? refuse(`its geometry is in ${quoted(source)}. Add that file too`);
  });

  function viewBytes(index: number): Uint8Array {
    const { buffer, byteOffset, byteLength } = item('bufferViews', index);
    const bytes = bufferBytes(item('buffers', buffer));
    const endByte = byteOffset + byteLength;
    if (endByte > bytes.length) refuse(`bufferViews[${index}] ends at byte ${endByte} of a buffer of ${bytes.length}`);
    return bytes.subarray(byteOffset, endByte);
  }

  /** How an accessor's values lie in a view. It is refused if they do not fit. */
  function layout(index: number, bufferView: number): Layout {
    const { byteOffset, componentType, count, type } = item('accessors', index);
    const field = `accessors[${index}]`;
    const [componentBytes] = COMPONENTS[componentType] ?? refuse(`${field} has component type ${componentType}`);
    const width = Object.hasOwn(WIDTHS, type) ? WIDTHS[type]! : refuse(`${field} has the type ${quoted(type)}`);
    const strideBytes = Math.max(item('bufferViews', bufferView).byteStride ?? 0, width * componentBytes);
    if (byteOffset + (count - 1) * strideBytes + width * componentBytes > viewBytes(bufferView).length)
      refuse(`${field} claims ${count} values, which do not fit in bufferViews[${bufferView}]`);
    return { width, componentBytes, strideBytes };
  }

  function numbers(index: number, wantedType: string): Float32Array {
    const { bufferView, byteOffset, componentType, normalized, count, type, sparse } = item('accessors', index);
    const field = `accessors[${index}]`;
    if (sparse !== undefined) refuse(`${field} is sparse, which Sandtable cannot read. Export it without that`);
    if (bufferView === undefined) refuse(`${field} has no data. Export it without compression`);
    if (type !== wantedType) refuse(`${field} is ${quoted(type)} where ${wantedType} is needed`);
    const { width, componentBytes, strideBytes } = layout(index, bufferView);
    const [, one, read] = COMPONENTS[componentType]!;
    const view = viewOf(viewBytes(bufferView));
    chargeBudget(count * width);
    return new Float32Array(count * width).map((_, at) => {
      const value = read(view, byteOffset + Math.floor(at / width) * strideBytes + (at % width) * componentBytes);
      if (!Number.isFinite(value)) return 0;
      return normalized ? Math.max(-1, value / one) : value;
    });
  }

  const pictureOf = memoByIdentity((image: Gltf['images'][number]): PictureSource | undefined => {
    const field = `images[${json.images.indexOf(image)}]`;
    if (image.uri !== undefined) return sourceOf(image.uri, field);
    if (image.bufferView === undefined) return undefined;
    return { name: `${file.name}, ${field}`, bytes: viewBytes(image.bufferView) };
  });

  return {
    json,
    problems,
    refuse,
    item,
    numbers,
    chargeBudget,
    noteNotShown: (what) => void problems.add(`${file.name}: its ${what} are not shown.`),
    picture: (image) => pictureOf(item('images', image)),
  };
}
