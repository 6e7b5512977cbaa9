import { byteReader, type NamedBytes } from '../../../common/bytes';
import { InputError } from '../../../common/errors';
import { functionsOf, type CobProgram } from '../program';

const MAX_COUNT = 65_536;
const HEADER_WORDS = 11;
/** The version whose header goes on with a table of sound names and its length. */
const VERSION_WITH_SOUNDS = 6;
/** The engine takes any version. A large one means that this is some other kind of file. */
const MAX_VERSION = 255;

export function readCob(file: NamedBytes): CobProgram {
  const reader = byteReader(file);
  const header = reader.int32s('the header', 0, HEADER_WORDS);
  const word = (byte: number): number => header[byte / 4]!;
  if (word(0) < 1 || word(0) > MAX_VERSION) {
    throw new InputError(
      `${file.name}: it is not a compiled script. Its version reads ${word(0)}, and should be 4 or 6.`,
    );
  }
  function count(what: string, byte: number): number {
    if (word(byte) < 0 || word(byte) > MAX_COUNT) reader.fail(`it claims ${word(byte)} ${what}`);
    return word(byte);
  }
  const names = (what: string, tableByte: number, length: number): string[] =>
    Array.from(reader.int32s(`the table of ${what} names`, tableByte, length), (at) =>
      reader.name(`a ${what} name`, at),
    );

  const code = reader.int32s('the code', word(36), word(12));
  const starts = reader.int32s('the table of functions', word(24), count('functions', 4));
  const functions = functionsOf(names('function', word(28), starts.length), starts, code.length);
  const outOfRange = functions.find(({ start }) => start < 0 || start > code.length);
  if (outOfRange) reader.fail(`function ${outOfRange.name} starts at word ${outOfRange.start} of ${code.length}`);
  const soundCount = word(0) === VERSION_WITH_SOUNDS ? reader.int32('the number of sounds', 48) : 0;
  if (soundCount < 0 || soundCount > MAX_COUNT) reader.fail(`it claims ${soundCount} sounds`);
  return {
    ...(soundCount > 0 && { soundNames: names('sound', reader.int32('the table of sounds', 44), soundCount) }),
    functions,
    pieceNames: names('piece', word(32), count('pieces', 8)),
    staticCount: count('statics', 16),
    code,
  };
}

/** Writes version 4, or 6 with sounds, laid out as Scriptor does: header, code, tables, then the names in Latin-1. */
export function writeCob({ functions, pieceNames, staticCount, code, soundNames = [] }: CobProgram): Uint8Array {
  const names = [...functions.map(({ name }) => name), ...pieceNames, ...soundNames];
  const hasSounds = soundNames.length > 0;
  const codeByte = (hasSounds ? HEADER_WORDS + 2 : HEADER_WORDS) * 4;
  const startsByte = codeByte + code.length * 4;
  const functionNamesByte = startsByte + functions.length * 4;
  const pieceNamesByte = functionNamesByte + functions.length * 4;
  const soundNamesByte = pieceNamesByte + pieceNames.length * 4;
  const textByte = soundNamesByte + soundNames.length * 4;
  const bytes = new Uint8Array(names.reduce((size, name) => size + name.length + 1, textByte));
  // Every platform that runs JavaScript today is little-endian, as the file is.
  const words = new Int32Array(bytes.buffer, 0, textByte / 4);
  const counts = [functions.length, pieceNames.length, code.length, staticCount];
  words.set([
    hasSounds ? VERSION_WITH_SOUNDS : 4,
    ...counts,
    0,
    startsByte,
    functionNamesByte,
    pieceNamesByte,
    codeByte,
    textByte,
  ]);
  if (hasSounds) words.set([soundNamesByte, soundNames.length], HEADER_WORDS);
  words.set(code, codeByte / 4);
  for (const [index, { start }] of functions.entries()) words[startsByte / 4 + index] = start;
  let at = textByte;
  names.forEach((name, index) => {
    words[functionNamesByte / 4 + index] = at;
    for (let letter = 0; letter < name.length; letter++) bytes[at + letter] = name.charCodeAt(letter);
    at += name.length + 1;
  });
  return bytes;
}
