// The types that a map changes or adds: war3map.w3u (units), .w3t (items), .w3b (destructables) and .w3d (doodads).
import { byteReader, type NamedBytes } from '../../../common/bytes';
import { InputError } from '../../../common/errors';
import { cursorIn, type Cursor } from './cursor';

export interface ObjectChanges {
  /** The stock type that it is, or that it is based on. */
  readonly baseId: string;
  /** By the four letters of each field. */
  readonly fields: Map<string, number | string>;
}

/** By the type's id. */
export type ObjectData = Map<string, ObjectChanges>;

const LEAST_OBJECT_BYTES = 12;
const LEAST_CHANGE_BYTES = 13;
const VALUE_KINDS = ['int', 'float', 'float', 'text'] as const;

function readChanges(file: NamedBytes, cursor: Cursor, hasVariations: boolean, { fields }: ObjectChanges): void {
  for (let changes = cursor.count('the number of changes', LEAST_CHANGE_BYTES); changes > 0; changes--) {
    const field = cursor.id('a field');
    const kind = VALUE_KINDS[cursor.int('the kind of a value')];
    if (!kind) return byteReader(file).fail(`the kind of value at byte ${cursor.at - 4} is not known`);
    if (hasVariations) cursor.skip('a variation', 8);
    fields.set(field, cursor[kind]('a value'));
    cursor.skip('the end of a change', 4);
  }
}

/** Adds to `data`, since patch 1.33 moved names to a second file of each kind. Only doodads have variations. */
export function readObjectData(file: NamedBytes, hasVariations: boolean, data: ObjectData = new Map()): ObjectData {
  const cursor = cursorIn(file);
  const version = cursor.int('the version');
  if (version < 1 || version > 3)
    throw new InputError(`${file.name}: it is object data of version ${version}. Versions 1 to 3 can be read.`);
  const hasSets = version === 3;
  for (const isCustom of [false, true]) {
    for (let objects = cursor.count('the number of types', LEAST_OBJECT_BYTES); objects > 0; objects--) {
      const baseId = cursor.id('a type');
      const customId = cursor.id('a type');
      const id = isCustom ? customId : baseId;
      const object = data.get(id) ?? { baseId, fields: new Map() };
      for (let sets = hasSets ? cursor.count('the number of sets', 8) : 1; sets > 0; sets--) {
        if (hasSets) cursor.skip('a set', 4);
        readChanges(file, cursor, hasVariations, object);
      }
      data.set(id, object);
    }
  }
  return data;
}
