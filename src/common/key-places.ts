// Where the keys that are described for QWERTY lie on another layout.
import { codeOfCharacter, QWERTY, type KeyCaps, type KeyLayout } from './key-layouts';

/** The letters of the keys that move the camera or the mount on QWERTY. These keys go by position. */
const MOVEMENT_LETTERS = ['w', 'a', 's', 'd', 'q', 'e', 'c'];
/** Many layouts have these only behind AltGr, or on the digits' keys, so their places on QWERTY work too. */
export const SPARE_CODES = ['Minus', 'Equal', 'BracketLeft', 'BracketRight', 'Backslash'];
/** A shifted symbol is lost with its key when that moves the camera, because Shift then means faster. */
const UNSHIFTED: Readonly<Record<string, string>> = { '<': ',', '>': '.' };

export const isMovementCode = (code = ''): boolean => MOVEMENT_LETTERS.includes(QWERTY[code] ?? '');
export const isLatinLetter = (key: string): boolean => /^[a-z]$/i.test(key);

/**
 * A character that lies on a movement key trades places with the letter that the key has on QWERTY, which movement no
 * longer needs. On AZERTY, Z moves forward, so the key marked W stands for Z.
 */
export function characterMeantBy(typed: string, layout: KeyLayout): string {
  let meant = typed;
  // One trade can lead to another movement letter, but never through more than all of them.
  for (let trades = 0; trades < MOVEMENT_LETTERS.length && MOVEMENT_LETTERS.includes(meant); trades++)
    meant = layout[`Key${meant.toUpperCase()}`] ?? '';
  return MOVEMENT_LETTERS.includes(meant) ? '' : meant;
}

/** What is printed on the key that gives one of a command's keys, such as KeyR or `.`, without Ctrl or Cmd. */
export function capOf(name: string, layout: KeyLayout): string {
  const printed = (character: string): string => (isLatinLetter(character) ? character.toUpperCase() : character);
  if (name.startsWith('Digit')) return name.slice('Digit'.length);
  if (isMovementCode(name) || name === 'Backquote') return printed(layout[name] ?? QWERTY[name]!);
  const character = name.startsWith('Key') ? QWERTY[name]! : name;
  const unshifted = UNSHIFTED[character] ?? character;
  const code = codeOfCharacter(layout, unshifted);
  if (isMovementCode(code)) {
    const freeLetters = MOVEMENT_LETTERS.filter((letter) => !isMovementCode(codeOfCharacter(layout, letter)));
    return printed(freeLetters.find((letter) => characterMeantBy(letter, layout) === unshifted) ?? character);
  }
  const spareCode = SPARE_CODES.find((spare) => QWERTY[spare] === character);
  const isAwkward = code === undefined ? spareCode === 'Backslash' : code.startsWith('Digit');
  return printed(isAwkward && spareCode ? (layout[spareCode] ?? character) : character);
}

/** For a sentence whose letter keys stand in square brackets, such as "[W] runs". */
export function withCaps(text: string, { layout }: KeyCaps): string {
  return text.replace(/\[([A-Z])\]/g, (_, letter: string) => capOf(`Key${letter}`, layout));
}
