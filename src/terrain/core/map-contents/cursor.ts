// Reads the fields of a map's member one after another. Each read checks its bounds, and names the field that fails.
import { byteReader, viewOf, type NamedBytes } from '../../../common/bytes';

export interface Cursor {
  at: number;
  skip(field: string, byteCount: number): void;
  byte(field: string): number;
  int(field: string): number;
  /** The length of a list, which must have room in the rest of the file. */
  count(field: string, leastItemBytes: number): number;
  float(field: string): number;
  /** Four letters. */
  id(field: string): string;
  /** UTF-8 that ends in a zero. */
  text(field: string): string;
}

export function cursorIn(file: NamedBytes, startByte = 0): Cursor {
  const { bytes } = file;
  const reader = byteReader(file);
  const view = viewOf(bytes);
  const decoder = new TextDecoder();

  /** Returns the field's first byte. */
  function take(field: string, byteCount: number): number {
    const { at } = cursor;
    if (at + byteCount > bytes.length) reader.slice(field, at, byteCount);
    cursor.at += byteCount;
    return at;
  }

  const cursor: Cursor = {
    at: startByte,
    skip: take,
    byte: (field) => bytes[take(field, 1)]!,
    int: (field) => view.getInt32(take(field, 4), true),
    float: (field) => view.getFloat32(take(field, 4), true),
    count(field, leastItemBytes) {
      const count = cursor.int(field);
      if (count < 0 || cursor.at + count * leastItemBytes > bytes.length)
        reader.fail(`${field} at byte ${cursor.at - 4} is ${count}, which its ${bytes.length} bytes cannot hold`);
      return count;
    },
    id(field) {
      const at = take(field, 4);
      return String.fromCharCode(bytes[at]!, bytes[at + 1]!, bytes[at + 2]!, bytes[at + 3]!);
    },
    text(field) {
      const end = bytes.indexOf(0, cursor.at);
      if (end < 0) reader.fail(`${field} at byte ${cursor.at} never ends`);
      return decoder.decode(bytes.subarray(take(field, end + 1 - cursor.at), end));
    },
  };
  return cursor;
}
