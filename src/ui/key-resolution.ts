// What one key press means, on any layout. docs/reference/input.md gives the rules in words.
import { QWERTY, type KeyCaps } from '../common/key-layouts';
import { characterMeantBy, isLatinLetter, isMovementCode, SPARE_CODES } from '../common/key-places';

export interface KeyPress extends Pick<KeyboardEvent, 'code' | 'key' | 'shiftKey' | 'ctrlKey' | 'metaKey' | 'altKey'> {
  readonly altGraphKey: boolean;
}

export interface KeyBinding {
  /** As a command's. */
  readonly keys: readonly string[];
  readonly when?: () => boolean;
  readonly repeats?: boolean;
  /** Whether the browser is kept from acting on its keys even while `when` is false. */
  readonly isReserved?: boolean;
  /** Of the bindings for a key, the highest wins, and among equals the first. It is 0 unless given. */
  readonly priority?: number;
  readonly run: () => void;
}

/** The kind of control that has the focus. A `typedField` holds typing that it can undo by itself. */
export type Focus = 'view' | 'dialog' | 'field' | 'typedField' | 'editor' | 'list' | 'slider' | 'button';

export interface KeyOutcome {
  /** The movement key or the arrow that is held from now on. */
  readonly heldCode?: string;
  readonly binding?: KeyBinding;
  /** Whether the browser and the focused control are to ignore the press. */
  readonly isTaken: boolean;
}

/** Such as Cyrillic or Greek. Those keyboards also bear the letters of QWERTY. */
export const isOtherScript = (key: string): boolean => /^(?!\p{Script=Latin})[\p{Lu}\p{Ll}\p{Lo}\p{M}]$/u.test(key);

function nameOfCharacter(character: string): string {
  if (isLatinLetter(character)) return `Key${character.toUpperCase()}`;
  if (/^\d$/.test(character)) return `Digit${character}`;
  return { ' ': 'Space', '`': 'Backquote' }[character] ?? character;
}

/** The names that a press could have among a command's keys, best first. */
function namesOf(press: KeyPress, { layout, isMac }: KeyCaps): string[] {
  const { code, shiftKey } = press;
  const key = isOtherScript(press.key) ? (QWERTY[code] ?? press.key) : press.key;
  const typed = nameOfCharacter(key);
  // Windows reports AltGr as Ctrl and Alt too. On a Mac, Option does its work.
  if (press.altGraphKey || (isMac && press.altKey && !press.metaKey)) return /^[^\w\s]$/.test(key) ? [typed] : [];
  if (press.altKey) return [];
  if (press.ctrlKey || press.metaKey) return [`Mod+${shiftKey ? 'Shift+' : ''}${typed}`];
  if (isMovementCode(code)) return [code];
  if (code.startsWith('Digit')) return shiftKey ? [typed, code] : [code];
  if (isLatinLetter(key)) return [nameOfCharacter(characterMeantBy(key.toLowerCase(), layout))];
  const unshifted = shiftKey && layout[code] ? [nameOfCharacter(layout[code])] : [];
  const spare = SPARE_CODES.includes(code) || code === 'Backquote' ? [nameOfCharacter(QWERTY[code]!)] : [];
  return [typed, ...unshifted, ...spare];
}

function belongsTo(focus: Focus, name: string, { key, ctrlKey }: KeyPress, { isMac }: KeyCaps): boolean {
  // On a Mac, Ctrl+E goes to the end of the line.
  const isForFiles = /^Mod\+(Key[SOK]|Shift\+KeyS)$/.test(name) || (name === 'Mod+KeyE' && !(isMac && ctrlKey));
  switch (focus) {
    case 'view':
      return false;
    case 'dialog':
      return name !== 'Mod+KeyS';
    case 'typedField':
      return !isForFiles;
    // The editor has no history of its own: its edits are undone like any other.
    case 'editor':
    case 'field':
      return !isForFiles && !/^Mod\+(Key[ZY]|Shift\+KeyZ)$/.test(name);
    case 'list':
      return /^(Arrow|Home|End|Page|Enter| )/.test(key);
    case 'slider':
      return /^(Arrow|Home|End|Page)/.test(key);
    case 'button':
      return key === ' ' || key === 'Enter';
  }
}

/** Undefined if the press belongs to the focused control. */
export function resolveKey(
  press: KeyPress,
  caps: KeyCaps,
  focus: Focus,
  bindings: readonly KeyBinding[],
): KeyOutcome | undefined {
  const bindingsOf = (name: string): KeyBinding[] => bindings.filter(({ keys }) => keys.includes(name));
  // The name does not depend on which bindings work now, or a key would change its meaning with the tool in hand.
  const name = namesOf(press, caps).find((candidate) => bindingsOf(candidate).length > 0) ?? '';
  if (belongsTo(focus, name, press, caps)) return undefined;
  const matches = bindingsOf(name).sort((a, b) => (b.priority ?? 0) - (a.priority ?? 0));
  const binding = matches.find(({ when }) => when?.() ?? true);
  const isHeld = (isMovementCode(press.code) || press.code.startsWith('Arrow')) && !press.ctrlKey && !press.metaKey;
  // A shortcut that has nothing to do, such as Redo at the end of the history, is still not the browser's.
  const isReserved = matches.some((match) => match.isReserved);
  return {
    ...(isHeld && { heldCode: press.code }),
    ...(binding && { binding }),
    isTaken: binding !== undefined || isReserved || (isHeld && !press.altKey),
  };
}
