// A model's part of the level file: a description in JSON, and each of its arrays as a file.
import type { NamedBytes } from '../../../common/bytes';
import { InputError } from '../../../common/errors';
import { memoByIdentity } from '../../../common/memo';
import { integerIn, nameSchema, numberIn, v } from '../../../common/schema';
import type { SectionSource } from '../../../common/section';
import { arraysOf, FLY_OVER_RANGE, METERS_PER_UNIT_RANGE, MODEL_LIMITS, VERTEX_LISTS } from './model';
import type { ModelContent, PropModel, VertexList } from './model';

const count = integerIn({ min: 0, max: 3 * MODEL_LIMITS.triangles });
const indexCount = v.pipe(count, v.multipleOf(3));
const side = numberIn({ min: 0, max: 1e9 });
const modelSchema = v.object({
  id: v.pipe(v.string(), v.regex(/^model-\d{1,9}$/)),
  name: nameSchema,
  fileName: nameSchema,
  metersPerUnit: numberIn(METERS_PER_UNIT_RANGE),
  flyOverUnits: v.exactOptional(numberIn(FLY_OVER_RANGE)),
  size: v.object({ x: side, y: side, z: side }),
  parts: v.pipe(
    v.array(v.object({ name: nameSchema, material: integerIn({ min: 0, max: MODEL_LIMITS.materials }), indexCount })),
    v.minLength(1),
  ),
  coarseCounts: v.array(indexCount),
});
export const modelsSchema = v.pipe(v.array(modelSchema), v.maxLength(MODEL_LIMITS.count));
type StoredModel = v.InferOutput<typeof modelSchema>;

/** Autosave tells by identity what to write, so an array always gives the same view. */
const bytesOf = memoByIdentity(
  ({ buffer, byteOffset, byteLength }: ArrayBufferView) => new Uint8Array(buffer, byteOffset, byteLength),
);

export function storedModel({ content: { size, parts, coarseCounts }, ...settings }: PropModel): object {
  return { ...settings, size, parts, coarseCounts };
}

export function modelFiles({ id, content }: PropModel): [string, Uint8Array][] {
  return Object.entries(arraysOf(content)).map(([file, array]) => [`${id}/${file}`, bytesOf(array)]);
}

/** Values of four bytes. They share the file's memory, where that is aligned. */
function wordsIn({ name, bytes }: NamedBytes): [buffer: ArrayBufferLike, byteOffset: number, length: number] {
  if (bytes.length % 4 !== 0) throw new InputError(`${name}: it has ${bytes.length} bytes, not 4 for each value.`);
  const aligned = bytes.byteOffset % 4 === 0 ? bytes : new Uint8Array(bytes);
  return [aligned.buffer, aligned.byteOffset, bytes.length / 4];
}

function readContent(fileOf: (name: string) => NamedBytes, { size, parts, coarseCounts }: StoredModel): ModelContent {
  const vertexCount = Math.floor(fileOf('positions.f32').bytes.length / 12);

  function readList(list: VertexList): Float32Array {
    const file = fileOf(`${list}.f32`);
    const values = new Float32Array(...wordsIn(file));
    if (values.length > 0 && values.length !== vertexCount * VERTEX_LISTS[list])
      throw new InputError(`${file.name}: it has ${values.length} values, which do not fit ${vertexCount} vertices.`);
    for (let at = 0; at < values.length; at++)
      if (!Number.isFinite(values[at])) throw new InputError(`${file.name}: value ${at} is ${values[at]}.`);
    return values;
  }

  function readIndices(name: string, counts: readonly number[]): Uint32Array {
    const file = fileOf(name);
    const indices = new Uint32Array(...wordsIn(file));
    const expected = counts.reduce((sum, each) => sum + each, 0);
    if (indices.length !== expected)
      throw new InputError(`${file.name}: it has ${indices.length} indices, where ${expected} are described.`);
    for (let at = 0; at < indices.length; at++)
      if (indices[at]! >= vertexCount) throw new InputError(`${file.name}: index ${at} is past the last vertex.`);
    return indices;
  }

  return {
    size,
    parts,
    coarseCounts,
    positions: readList('positions'),
    normals: readList('normals'),
    uvs: readList('uvs'),
    secondUvs: readList('secondUvs'),
    colours: readList('colours'),
    indices: readIndices(
      'indices.u32',
      parts.map((part) => part.indexCount),
    ),
    coarseIndices: readIndices('coarseIndices.u32', coarseCounts),
    materials: fileOf('materials.glb').bytes,
  };
}

export function readModels(source: SectionSource, stored: readonly StoredModel[]): PropModel[] {
  if (new Set(stored.map(({ id }) => id)).size < stored.length)
    throw new InputError(`${source.name}: two models have one id.`);
  return stored.map((model) => {
    const { id, name, fileName, metersPerUnit, flyOverUnits } = model;
    const content = readContent((file) => source.file(`${id}/${file}`), model);
    return { id, name, fileName, metersPerUnit, content, ...(flyOverUnits !== undefined && { flyOverUnits }) };
  });
}
