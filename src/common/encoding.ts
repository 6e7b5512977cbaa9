// Bytes to text and back, in the encodings that editors and spreadsheets save.
type Encoding = 'utf-8' | 'utf-16le' | 'utf-16be' | 'windows-1252';

const MARK = '\ufeff';
/** DOS editors end a file with Ctrl+Z. */
const DOS_END = '\x1a';

/** A file's text with its line ends as they are: spreadsheets end rows with CRLF but break cells with LF. */
export interface ExactText {
  readonly text: string;
  /** Encodes an edited text as the file was, or as UTF-8 if its code page lacks a letter. A spreadsheet needs that marked. */
  readonly encode: (text: string, isMarkWanted: boolean) => Uint8Array;
}

function utf16Bytes(text: string, littleEndian: boolean): Uint8Array {
  const view = new DataView(new ArrayBuffer(text.length * 2));
  for (let at = 0; at < text.length; at++) view.setUint16(at * 2, text.charCodeAt(at), littleEndian);
  return new Uint8Array(view.buffer);
}

function bytesOf(text: string, encoding: Encoding, isMarkWanted: boolean): Uint8Array {
  if (encoding === 'utf-8') return new TextEncoder().encode(text);
  if (encoding !== 'windows-1252') return utf16Bytes(text, encoding === 'utf-16le');
  const letters = new TextDecoder(encoding).decode(new Uint8Array(256).map((_, byte) => byte));
  const codes = new Int16Array(text.length).map((_, at) => letters.indexOf(text[at]!));
  return codes.includes(-1) ? bytesOf(isMarkWanted ? MARK + text : text, 'utf-8', false) : new Uint8Array(codes);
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
  const head = whole.startsWith(MARK) ? MARK : '';
  const tail = whole.endsWith(DOS_END) ? DOS_END : '';
  return {
    text: whole.slice(head.length, whole.length - tail.length),
    encode: (text, isMarkWanted) => bytesOf(head + text + tail, encoding, isMarkWanted),
  };
}

export function encodeMarkedUtf16(text: string): Uint8Array {
  return utf16Bytes(MARK + text, true);
}
