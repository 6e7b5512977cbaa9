// What is printed on the user's keys, as far as the browser or their key presses have told.

/** By a key's `code`, the character that it types without Shift. */
export type KeyLayout = Readonly<Record<string, string>>;

/** All that is needed to name a key on screen. */
export interface KeyCaps {
  readonly layout: KeyLayout;
  readonly isMac: boolean;
}

const codesOf = (prefix: string, names: string): string[] => names.split('').map((name) => prefix + name);

const CODE_ROWS = [
  ['Backquote', ...codesOf('Digit', '1234567890'), 'Minus', 'Equal'],
  [...codesOf('Key', 'QWERTYUIOP'), 'BracketLeft', 'BracketRight'],
  [...codesOf('Key', 'ASDFGHJKL'), 'Semicolon', 'Quote', 'Backslash'],
  [...codesOf('Key', 'ZXCVBNM'), 'Comma', 'Period', 'Slash'],
];

function layoutOf(...rows: string[]): KeyLayout {
  return Object.fromEntries(CODE_ROWS.flatMap((codes, row) => codes.map((code, at) => [code, rows[row]![at]!])));
}

export const QWERTY = layoutOf('`1234567890-=', 'qwertyuiop[]', "asdfghjkl;'\\", 'zxcvbnm,./');
const AZERTY = layoutOf('²&é"\'(-è_çà)=', 'azertyuiop^$', 'qsdfghjklmù*', 'wxcvbn,;:!');
const QWERTZ = layoutOf('^1234567890ß´', 'qwertzuiopü+', 'asdfghjklöä#', 'yxcvbnm,.-');
const DVORAK = layoutOf('`1234567890[]', "',.pyfgcrl/=", 'aoeuidhtns-\\', ';qjkxbmwvz');
const COLEMAK = layoutOf('`1234567890-=', 'qwfpgjluy;[]', "arstdhneio'\\", 'zxcvbkm,./');

export const DEFAULT_KEY_CAPS: KeyCaps = { layout: QWERTY, isMac: false };

export function codeOfCharacter(layout: KeyLayout, character: string): string | undefined {
  return Object.keys(layout).find((code) => layout[code] === character);
}

/** Adds a key to those that are known. If it contradicts them, the user has switched layouts, and they are forgotten. */
export function withKnownKey(known: KeyLayout, code: string, character: string): KeyLayout {
  if (known[code] === character) return known;
  const hasMoved = /[a-z]/.test(character) && codeOfCharacter(known, character) !== undefined;
  return { ...(code in known || hasMoved ? {} : known), [code]: character };
}

/** Fills in the unknown keys from the common layout that fits best, so that one press can set every hint right. */
export function completeLayout(known: KeyLayout): KeyLayout {
  // Punctuation differs from country to country within one family of layouts, so it has no vote.
  const voters = Object.keys(known).filter((code) => /^(Key|Digit)/.test(code) || /[a-z]/.test(known[code]!));
  const votesFor = (layout: KeyLayout): number => voters.filter((code) => layout[code] === known[code]).length;
  const likeliest = [QWERTY, AZERTY, QWERTZ, DVORAK, COLEMAK].reduce((best, layout) =>
    votesFor(layout) > votesFor(best) ? layout : best,
  );
  const guesses = Object.entries(likeliest).filter(([, character]) => !codeOfCharacter(known, character));
  return { ...Object.fromEntries(guesses), ...known };
}
