// Bytes to text and back, in the encodings that editors and spreadsheets save.
// The decoder is a library's because Node 20's own misreads Windows-1252's bytes 0x80 to 0x9F, such as € and ’.
import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding-lite.js';
import { windows1252fromString } from '@exodus/bytes/single-byte.js';
import { utf16fromStringLoose } from '@exodus/bytes/utf16.js';
import { isUTF16BE, isUTF16LE, isUTF8 } from 'encoding-japanese/src/encoding-detect.js';

type Encoding = 'utf-8' | 'utf-16le' | 'utf-16be' | 'windows-1252';

const BYTE_ORDER_MARK = '\ufeff';
/** DOS editors end a file with Ctrl+Z. */
const CTRL_Z = '\x1a';
const ESCAPE_BYTE = 0x1b;
const SPACE_BYTE = 0x20;

/** A file's text with its line ends as they are: spreadsheets end rows with CRLF but break cells with LF. */
export interface ExactText {
  readonly text: string;
  /**
   * Encodes edited text as the file was encoded. If Windows-1252 lacks one of its characters, the result is UTF-8
   * instead, and `markUtf8` says whether that gets the byte order mark by which spreadsheets recognise it.
   */
  readonly encode: (text: string, markUtf8: boolean) => Uint8Array;
}

function detectEncoding(bytes: Uint8Array): Encoding {
  // The library takes a zero byte anywhere for UTF-16, so it is shown only the first character.
  const firstCharacter = bytes.subarray(0, 2);
  if (isUTF16BE(firstCharacter)) return 'utf-16be';
  if (isUTF16LE(firstCharacter)) return 'utf-16le';
  // It takes Escape for a sign of ISO-2022-JP, which we do not read, and would rule out valid UTF-8.
  const withoutEscapes = bytes.includes(ESCAPE_BYTE)
    ? bytes.map((byte) => (byte === ESCAPE_BYTE ? SPACE_BYTE : byte))
    : bytes;
  return isUTF8(withoutEscapes) ? 'utf-8' : 'windows-1252';
}

function encodeAs(encoding: Encoding, text: string, markUtf8: boolean): Uint8Array {
  if (encoding === 'utf-8') return new TextEncoder().encode(text);
  if (encoding === 'utf-16le') return utf16fromStringLoose(text, 'uint8-le');
  if (encoding === 'utf-16be') return utf16fromStringLoose(text, 'uint8-be');
  try {
    return windows1252fromString(text);
  } catch {
    // The edit added a character that Windows-1252 lacks.
    return new TextEncoder().encode(markUtf8 ? BYTE_ORDER_MARK + text : text);
  }
}

/** Decodes a file. Its byte order mark and a final Ctrl+Z are left out of the text, and `encode` puts them back. */
export function decodeExactly(bytes: Uint8Array): ExactText {
  const encoding = detectEncoding(bytes);
  const decoded = new TextDecoder(encoding).decode(bytes);
  const prefix = getBOMEncoding(bytes) === encoding ? BYTE_ORDER_MARK : '';
  const suffix = decoded.endsWith(CTRL_Z) ? CTRL_Z : '';
  return {
    text: decoded.slice(0, decoded.length - suffix.length),
    encode: (text, markUtf8) => encodeAs(encoding, prefix + text + suffix, markUtf8),
  };
}

/** Little-endian UTF-16 with a byte order mark. */
export function encodeMarkedUtf16(text: string): Uint8Array {
  return utf16fromStringLoose(BYTE_ORDER_MARK + text, 'uint8-le');
}
