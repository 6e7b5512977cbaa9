import { encodeText } from '../../../common/text';

type Encoding = 'utf-8' | 'utf-16le' | 'utf-16be' | 'windows-1252';

const MARK = '\ufeff';
const DOS_END = '\x1a';

/** A file's text with its line ends as they are: spreadsheets end rows with CRLF but break cells with LF. */
export interface ExactText {
  readonly text: string;
  /** Encodes an edited text as the file was, or as marked UTF-8 if its code page lacks a letter. */
  readonly encode: (text: string) => Uint8Array;
}

function utf16Bytes(text: string, littleEndian: boolean): Uint8Array {
  const view = new DataView(new ArrayBuffer(text.length * 2));
  for (let at = 0; at < text.length; at++) view.setUint16(at * 2, text.charCodeAt(at), littleEndian);
  return new Uint8Array(view.buffer);
}

function bytesOf(text: string, encoding: Encoding): Uint8Array {
  if (encoding === 'utf-8') return encodeText(text);
  if (encoding !== 'windows-1252') return utf16Bytes(text, encoding === 'utf-16le');
  const letters = new TextDecoder(encoding).decode(new Uint8Array(256).map((_, byte) => byte));
  const codes = new Int16Array(text.length).map((_, at) => letters.indexOf(text[at]!));
  return codes.includes(-1) ? encodeText(MARK + text) : new Uint8Array(codes);
}

function unicodeFormOf([first, second]: Uint8Array): Encoding {
  if ((first === 0) !== (second === 0)) return first === 0 ? 'utf-16be' : 'utf-16le';
  if (first === 0xff && second === 0xfe) return 'utf-16le';
  return first === 0xfe && second === 0xff ? 'utf-16be' : 'utf-8';
}

export function decodeExactly(bytes: Uint8Array, encoding = unicodeFormOf(bytes)): ExactText {
  let whole: string;
  try {
    whole = new TextDecoder(encoding, { fatal: encoding !== 'windows-1252', ignoreBOM: true }).decode(bytes);
  } catch (error) {
    if (encoding === 'windows-1252') throw error;
    return decodeExactly(bytes, 'windows-1252');
  }
  const [head, tail] = [whole.startsWith(MARK) ? MARK : '', whole.endsWith(DOS_END) ? DOS_END : ''];
  return {
    text: whole.slice(head.length, whole.length - tail.length),
    encode: (text) => bytesOf(head + text + tail, encoding),
  };
}

/** The Dev Kit writes ASCII, and marked UTF-16 as soon as one letter needs more. */
export function encodeAsDevKit(text: string): Uint8Array {
  return /\P{ASCII}/u.test(text) ? utf16Bytes(MARK + text, true) : encodeText(text);
}
