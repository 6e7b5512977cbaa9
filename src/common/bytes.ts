import { InputError } from './errors';

export interface NamedBytes {
  readonly name: string;
  readonly bytes: Uint8Array;
}

export const UINT16_MAX = 65_535;
export const MAX_FILE_BYTES = 400 * 1024 * 1024;

/** Refuses a file by its size alone, before anything reads it. */
export function checkFileSize(name: string, byteCount: number): void {
  if (byteCount <= MAX_FILE_BYTES) return;
  const mebibytes = (count: number): number => Math.ceil(count / 1024 / 1024);
  throw new InputError(
    `${name}: it has ${mebibytes(byteCount)} MiB, and the limit is ${mebibytes(MAX_FILE_BYTES)} MiB.`,
  );
}

/** In lower case and without the dot; empty where there is none. */
export function extensionOf(name: string): string {
  return /\.([^./\\]+)$/.exec(name)?.[1]?.toLowerCase() ?? '';
}

export function baseNameOf(path: string): string {
  return path.replace(/^.*[/\\]/, '');
}

export function stemOf(name: string): string {
  return baseNameOf(name).replace(/\.[^.]*$/, '');
}

export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

/** A plain array that is the whole of its buffer. It is a copy only if the bytes were part of a larger one. */
export function withOwnBuffer(bytes: Uint8Array): Uint8Array<ArrayBuffer> {
  const isWhole = bytes.length === bytes.buffer.byteLength;
  return isWhole ? new Uint8Array(bytes.buffer as ArrayBuffer) : new Uint8Array(bytes);
}

export function startsWithAscii(bytes: Uint8Array, magic: string): boolean {
  return String.fromCharCode(...bytes.subarray(0, magic.length)) === magic;
}

export function asciiBytes(text: string): Uint8Array {
  // `Uint8Array.from` would first make a list of the letters, which takes seconds for a glTF's embedded data.
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}

/** Little-endian reads that check their bounds and name the field that does not fit. */
export interface ByteReader {
  fail(problem: string): never;
  slice(field: string, startByte: number, byteCount: number): Uint8Array;
  int32(field: string, startByte: number): number;
  int32s(field: string, startByte: number, count: number): Int32Array;
  float32s(field: string, startByte: number, count: number): Float32Array;
  /** Latin-1 text that ends in a zero byte. */
  name(field: string, startByte: number): string;
}

const MAX_NAME_BYTES = 1024;

export function byteReader(file: NamedBytes): ByteReader {
  function fail(problem: string): never {
    throw new InputError(`${file.name}: ${problem}. It is cut short or damaged; export it again.`);
  }
  function slice(field: string, startByte: number, byteCount: number): Uint8Array {
    const endByte = startByte + byteCount;
    if (startByte < 0 || byteCount < 0 || endByte > file.bytes.length) {
      fail(`${field} would take bytes ${startByte} to ${endByte}, but the file has ${file.bytes.length}`);
    }
    return file.bytes.subarray(startByte, endByte);
  }
  function int32s(field: string, startByte: number, count: number): Int32Array {
    if (count === 0) return new Int32Array();
    const view = viewOf(slice(field, startByte, count * 4));
    return new Int32Array(count).map((_, index) => view.getInt32(index * 4, true));
  }
  return {
    fail,
    slice,
    int32s,
    int32: (field, startByte) => int32s(field, startByte, 1)[0]!,
    float32s: (field, startByte, count) => new Float32Array(int32s(field, startByte, count).buffer),
    name(field, startByte) {
      slice(field, startByte, 1);
      const text = file.bytes.subarray(startByte, startByte + MAX_NAME_BYTES);
      if (!text.includes(0)) fail(`${field} at byte ${startByte} never ends`);
      return String.fromCharCode(...text.subarray(0, text.indexOf(0)));
    },
  };
}

export function concatBytes(parts: readonly Uint8Array[]): Uint8Array {
  const bytes = new Uint8Array(parts.reduce((count, part) => count + part.length, 0));
  let at = 0;
  for (const part of parts) {
    bytes.set(part, at);
    at += part.length;
  }
  return bytes;
}

export function sameBytes(a: Uint8Array, b: Uint8Array): boolean {
  if (a.length !== b.length) return false;
  // A plain loop, since `every` takes a second over a large file.
  for (let index = 0; index < a.length; index++) if (a[index] !== b[index]) return false;
  return true;
}

/** Little-endian. */
export function int32Bytes(...values: number[]): Uint8Array {
  const bytes = new Uint8Array(4 * values.length);
  values.forEach((value, index) => viewOf(bytes).setInt32(4 * index, value, true));
  return bytes;
}
