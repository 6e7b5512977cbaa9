// A map's texts. The World Editor moves them to war3map.wts, and leaves a reference such as TRIGSTR_012 in their place.
import type { NamedBytes } from '../../../common/bytes';

export type Strings = ReadonlyMap<number, string>;

const MAX_NAME_LENGTH = 60;

/** Each is `STRING 12`, perhaps a comment, and the text between two lines that hold a brace. The first of a number wins. */
export function readStrings({ bytes }: NamedBytes): Strings {
  const strings = new Map<number, string>();
  let number: number | undefined;
  let body: string[] | undefined;
  for (const line of new TextDecoder().decode(bytes).split(/\r\n?|\n/)) {
    if (!body) {
      const heading = /^\s*STRING\s+(\d+)/.exec(line);
      if (heading) number = Number(heading[1]);
      else if (line.trim() === '{') body = [];
    } else if (line.trim() === '}') {
      if (number !== undefined && !strings.has(number)) strings.set(number, body.join(' '));
      body = undefined;
    } else {
      body.push(line);
    }
  }
  return strings;
}

/** One short line without the game's colour codes. It is undefined for a text that is empty, or is only in the game. */
export function nameFrom(strings: Strings, text: string | undefined): string | undefined {
  const reference = /^TRIGSTR_(\d+)/.exec(text ?? '');
  const whole = reference ? strings.get(Number(reference[1])) : text;
  if (whole === undefined || whole.startsWith('WESTRING_')) return undefined;
  const plain = whole.replace(/\|c[\da-f]{8}|\|r/gi, '').replace(/(\|n|\s)+/gi, ' ');
  return plain.trim().slice(0, MAX_NAME_LENGTH) || undefined;
}
