// What each key types, by X11's layouts us, fr, de, us(dvorak), us(colemak) and ru.

const codesOf = (prefix, names) => [...names].map((name) => prefix + name);
const CODE_ROWS = [
  ['Backquote', ...codesOf('Digit', '1234567890'), 'Minus', 'Equal'],
  [...codesOf('Key', 'QWERTYUIOP'), 'BracketLeft', 'BracketRight'],
  [...codesOf('Key', 'ASDFGHJKL'), 'Semicolon', 'Quote', 'Backslash'],
  ['IntlBackslash', ...codesOf('Key', 'ZXCVBNM'), 'Comma', 'Period', 'Slash'],
];
const NAMED_KEYS =
  'Enter Escape Delete Backspace Home End PageUp PageDown F2 Tab ArrowUp ArrowDown ArrowLeft ArrowRight'.split(' ');

/** The rows alone, with Shift, and with AltGr, where only ASCII is listed. ◌ is a dead key. */
const LEVELS = {
  QWERTY: [
    ['`1234567890-=', 'qwertyuiop[]', "asdfghjkl;'\\", ' zxcvbnm,./'],
    ['~!@#$%^&*()_+', 'QWERTYUIOP{}', 'ASDFGHJKL:"|', ' ZXCVBNM<>?'],
  ],
  AZERTY: [
    ['²&é"\'(-è_çà)=', 'azertyuiop◌$', 'qsdfghjklmù*', '<wxcvbn,;:!'],
    ['~1234567890°+', 'AZERTYUIOP◌£', 'QSDFGHJKLM%µ', '>WXCVBN?./§'],
    ['  ~#{[|`\\^@]}', '', '@', '|'],
  ],
  QWERTZ: [
    ['◌1234567890ß◌', 'qwertzuiopü+', 'asdfghjklöä#', '<yxcvbnm,.-'],
    ['°!"§$%&/()=?◌', 'QWERTZUIOPÜ*', "ASDFGHJKLÖÄ'", '>YXCVBNM;:_'],
    ['       {[]}\\', '@          ~', '', '|'],
  ],
  Dvorak: [
    ['`1234567890[]', "',.pyfgcrl/=", 'aoeuidhtns-\\', ' ;qjkxbmwvz'],
    ['~!@#$%^&*(){}', '"<>PYFGCRL?+', 'AOEUIDHTNS_|', ' :QJKXBMWVZ'],
  ],
  Colemak: [
    ['`1234567890-=', 'qwfpgjluy;[]', "arstdhneio'\\", ' zxcvbkm,./'],
    ['~!@#$%^&*()_+', 'QWFPGJLUY:{}', 'ARSTDHNEIO"|', ' ZXCVBKM<>?'],
  ],
  Russian: [
    ['ё1234567890-=', 'йцукенгшщзхъ', 'фывапролджэ\\', ' ячсмитьбю.'],
    ['Ё!"№;%:?*()_+', 'ЙЦУКЕНГШЩЗХЪ', 'ФЫВАПРОЛДЖЭ/', ' ЯЧСМИТЬБЮ,'],
  ],
};

export const NO_MODIFIERS = { shiftKey: false, ctrlKey: false, metaKey: false, altKey: false, altGraphKey: false };
/** Windows reports AltGr as Ctrl and Alt too. */
const MODIFIERS = [{}, { shiftKey: true }, { altGraphKey: true, ctrlKey: true, altKey: true }];

/** Every press that types something on a layout, and those of the keys that are the same on all. */
export function pressesOn(layoutName) {
  const typing = LEVELS[layoutName].flatMap((rows, level) =>
    rows.flatMap((characters, row) =>
      [...characters].flatMap((key, at) =>
        key === ' ' ? [] : { code: CODE_ROWS[row][at], key: key === '◌' ? 'Dead' : key, ...MODIFIERS[level] },
      ),
    ),
  );
  const named = [...NAMED_KEYS.map((key) => ({ code: key, key })), { code: 'Space', key: ' ' }];
  return [...typing, ...named].map((press) => ({ ...NO_MODIFIERS, ...press }));
}
