// Finds on disk the files that belong with a model that the command line serves.
import { readInput } from '../cli/io';
import { findLinked } from '../cli/linked-files';
import type { CliPart } from '../cli/part';
import { extensionOf } from '../common/bytes';
import { decodeText } from '../common/text';
import { MODEL_PICTURE_EXTENSIONS } from './core';

/** Options may stand before a name, and a name may have spaces, so both readings are tried. */
function filesNamedIn(path: string, statement: RegExp): string[] {
  const values = Array.from(decodeText(readInput(path).bytes).matchAll(statement), ([, value]) => value!.trim());
  return findLinked(path, [...values, ...values.flatMap((value) => value.split(/\s+/))], MODEL_PICTURE_EXTENSIONS);
}

/** An OBJ's material libraries, and their pictures. */
function materialFilesOf(objPath: string): string[] {
  const libraries = filesNamedIn(objPath, /^[ \t]*mtllib[ \t](.*)/gim).filter((path) => extensionOf(path) === 'mtl');
  return [...libraries, ...libraries.flatMap((path) => filesNamedIn(path, /^[ \t]*(?:map_\w+|norm)[ \t](.*)/gim))];
}

export const cli: CliPart = {
  companionsOf: (path, extension) => (extension === 'obj' ? materialFilesOf(path) : []),
  keepsFolder: (path) => extensionOf(path) === 'obj',
};
