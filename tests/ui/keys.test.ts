import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { allCommands } from '../../src/app/commands';
import { PAGES } from '../../src/app/pages';
import { completeLayout, QWERTY, withKnownKey } from '../../src/common/key-layouts';
import { withCaps } from '../../src/common/key-places';
import { enterMode, keysWork, updateUi } from '../../src/store';
import { keyBindingsOf } from '../../src/ui/command-button';
import { createHints } from '../../src/ui/key-hints';
import { controlKeyName, keyNamesOf } from '../../src/ui/key-names';
import { resolveKey } from '../../src/ui/key-resolution';
import { NO_MODIFIERS, pressesOn } from '../support/keyboards';
import { openStore, REGISTRY } from '../support/store';

const LAYOUTS = ['QWERTY', 'AZERTY', 'QWERTZ', 'Dvorak', 'Colemak'];
const COMMANDS = allCommands(REGISTRY, PAGES);
const KEYED = [...COMMANDS.values()].filter(({ keys }) => keys?.length);
const MOVEMENT = ['KeyW', 'KeyA', 'KeyS', 'KeyD', 'KeyQ', 'KeyE'];

const plainPressesOn = (name) => pressesOn(name).filter(({ shiftKey, altGraphKey }) => !shiftKey && !altGraphKey);
const capPressesOn = (name) => plainPressesOn(name).filter(({ code, key }) => code in QWERTY && key.length === 1);

function capsOf(name, isMac = false) {
  const known = name === 'Russian' ? [] : capPressesOn(name).map(({ code, key }) => [code, key]);
  return { layout: completeLayout(Object.fromEntries(known)), isMac };
}

function allPressesOn(name) {
  const shortcuts = pressesOn(name).flatMap((press) => (press.altGraphKey ? [] : { ...press, ctrlKey: true }));
  return [...pressesOn(name), ...shortcuts];
}

/** The app's bindings in a mode. `resolve` gives the id of the command that a press runs, and the key that it holds. */
function keyboardIn(mode, caps) {
  const store = openStore();
  enterMode(store, mode);
  const bindings = keyBindingsOf({ store, commands: COMMANDS });
  function resolve(press, focus = 'view') {
    const outcome = resolveKey({ ...NO_MODIFIERS, ...press }, caps, focus, bindings);
    return outcome && { id: KEYED[bindings.indexOf(outcome.binding)]?.id, held: outcome.heldCode };
  }
  return { store, resolve };
}

/** The press that a user makes on reading a hint. */
function pressNamed(layoutName, hint) {
  const cap = hint.replace(/^Ctrl\+(Shift\+)?/, '');
  const key = { Esc: 'Escape', Del: 'Delete', Space: ' ' }[cap] ?? cap;
  const presses = pressesOn(layoutName);
  const press =
    presses.find(({ code }) => code === `Digit${cap}`) ??
    presses.find((other) => other.key.toLowerCase() === key.toLowerCase()) ??
    // QWERTZ has a dead key there.
    presses.find(({ code }) => cap === '^' && code === 'Backquote');
  return { ...press, ...(cap !== hint && { ctrlKey: true, shiftKey: hint.includes('Shift') }) };
}

describe.each(LAYOUTS)('on %s', (name) => {
  const caps = capsOf(name);

  it('the key that a hint shows runs its command, whichever that is', () => {
    const missed = KEYED.flatMap((command) => {
      const bindings = KEYED.map((other) => ({ keys: other.keys, when: () => other === command }));
      const works = (hint) => resolveKey(pressNamed(name, hint), caps, 'view', bindings).binding !== undefined;
      return keyNamesOf(command, caps).flatMap((hint) => (works(hint) ? [] : `${command.id} ${hint}`));
    });
    expect(KEYED.length).toBeGreaterThan(70);
    expect(missed).toEqual([]);
  });

  it('the keys that the controls show are the movement keys of QWERTY, by position', () => {
    const { resolve } = keyboardIn('ride', caps);
    const written = REGISTRY.controls.flatMap(({ keys }) => keys).filter((keys) => !keys.startsWith('Ctrl'));
    const letters = new Set(written.flatMap((keys) => keys.match(/\b[A-Z]\b/g) ?? []));
    expect([...letters].sort().join('')).toBe('ACDEQSW');
    for (const letter of letters)
      expect(resolve(pressNamed(name, controlKeyName(letter, caps))).held).toBe(`Key${letter}`);
  });

  describe.each([...REGISTRY.modes.keys()])('in %s mode', (mode) => {
    const { store, resolve } = keyboardIn(mode, caps);

    it('a key that moves runs no command, with Shift or without', () => {
      const moving = mode === 'ride' ? ['KeyW', 'KeyA', 'KeyS', 'KeyD', 'KeyC'] : MOVEMENT;
      const presses = pressesOn(name).filter(({ code, altGraphKey }) => moving.includes(code) && !altGraphKey);
      expect(presses).toHaveLength(2 * moving.length);
      expect(presses.map((press) => resolve(press))).toEqual(presses.map(({ code }) => ({ held: code })));
    });

    it('every command whose keys work has a press, unless another has taken its key', () => {
      const working = KEYED.filter((command) => keysWork(command, store.getState()));
      const priorityOf = ({ modes, priority = modes ? 1 : 0 }) => priority;
      const isTaken = (command, key) =>
        (mode === 'ride' && key === 'KeyC') ||
        working.some((other) => other.keys.includes(key) && priorityOf(other) > priorityOf(command));
      const expected = working.filter((command) => command.keys.some((key) => !isTaken(command, key)));
      const reached = allPressesOn(name).flatMap((press) => resolve(press).id ?? []);
      expect(new Set(reached)).toEqual(new Set(expected.map(({ id }) => id)));
    });
  });

  it('the digits choose the tools by position', () => {
    const { resolve } = keyboardIn('sculpt', caps);
    const digits = plainPressesOn(name).filter(({ code }) => code.startsWith('Digit'));
    expect(digits.map((press) => COMMANDS.get(resolve(press).id).label).join(' ')).toBe(
      'Raise Lower Smooth Flatten Noise Terrace Stamp Vertex Ramp Road',
    );
  });

  it.each(['view', 'editor', 'field', 'list', 'button'])('Undo and Save go by the letter in the %s', (focus) => {
    const bindings = [{ keys: ['Mod+KeyZ'] }, { keys: ['Mod+KeyS'] }];
    for (const modifier of ['ctrlKey', 'metaKey']) {
      const lettersOf = (binding) =>
        plainPressesOn(name)
          .filter((press) => resolveKey({ ...press, [modifier]: true }, caps, focus, bindings)?.binding === binding)
          .map(({ key }) => key);
      expect(bindings.map(lettersOf)).toEqual([['z'], ['s']]);
    }
  });

  it('a press means the same before the layout is known, from the first press on', () => {
    const bindings = KEYED.map(({ keys }) => ({ keys }));
    const presses = fc.array(fc.constantFrom(...capPressesOn(name)), { minLength: 1, maxLength: 6 });
    fc.assert(
      fc.property(presses, (sequence) => {
        let known = {};
        for (const press of sequence) {
          known = withKnownKey(known, press.code, press.key);
          const learnt = { layout: completeLayout(known), isMac: false };
          expect(resolveKey(press, learnt, 'view', bindings)).toEqual(resolveKey(press, caps, 'view', bindings));
        }
      }),
      { numRuns: 300 },
    );
  });
});

it.each([
  ['AZERTY', 'w', 'Route profile'],
  ['AZERTY', 'm', 'Lift map'],
  ['AZERTY', ')', 'Weaker'],
  ['AZERTY', '*', 'Hide panels'],
  ['QWERTZ', '#', 'Hide panels'],
  ['QWERTZ', '\\', 'Hide panels'],
  ['Russian', '\\', 'Hide panels'],
  ['QWERTZ', 'z', 'Route profile'],
  ['QWERTZ', '+', 'Stronger'],
  ['QWERTZ', 'ü', 'Smaller'],
  ['Dvorak', 'r', 'Ride from the pointer'],
  ['Dvorak', 's', 'Water'],
  ['Dvorak', 'c', 'Model gap'],
  ['Dvorak', 'd', 'Step'],
  ['Dvorak', ';', undefined],
  ['Colemak', 'd', 'Ride from the pointer'],
  ['Colemak', 'e', 'Frame'],
  ['Russian', 'к', 'Ride from the pointer'],
  ['Russian', 'х', 'Smaller'],
])('on %s, %s is %s', (name, key, label) => {
  const { id } = keyboardIn('sculpt', capsOf(name)).resolve(pressNamed(name, key));
  expect(COMMANDS.get(id)?.label).toBe(label);
});

it('takes Option for AltGr on a Mac, and Ctrl+Ы for Save', () => {
  const bracket = { code: 'Digit5', key: '[', altKey: true };
  expect(keyboardIn('sculpt', capsOf('QWERTZ', true)).resolve(bracket).id).toBe('tool.smaller');
  expect(keyboardIn('sculpt', capsOf('QWERTZ')).resolve(bracket).id).toBeUndefined();
  expect(keyboardIn('sculpt', capsOf('Russian')).resolve({ code: 'KeyS', key: 'ы', ctrlKey: true }).id).toBe(
    'file.save',
  );
});

it('leaves a control the keys that work it, and no others', () => {
  const { resolve } = keyboardIn('ride', capsOf('QWERTY'));
  const keptBy = (focus) =>
    ['ArrowUp', 'Enter', 'Space', 'W', 'Ctrl+Z', 'Ctrl+S'].filter(
      (hint) => !resolve(pressNamed('QWERTY', hint), focus),
    );
  expect(['view', 'button', 'slider', 'list', 'field', 'typedField', 'dialog'].map(keptBy)).toEqual([
    [],
    ['Enter', 'Space'],
    ['ArrowUp'],
    ['ArrowUp', 'Enter', 'Space'],
    ['ArrowUp', 'Enter', 'Space', 'W'],
    ['ArrowUp', 'Enter', 'Space', 'W', 'Ctrl+Z'],
    ['ArrowUp', 'Enter', 'Space', 'W', 'Ctrl+Z'],
  ]);
});

it('hints with the caps that one press has taught, and follows a switch of layouts', () => {
  const { store } = keyboardIn('ride');
  const hintsIn = createHints(REGISTRY, KEYED);
  let known = {};
  function hintsAfter(code, key) {
    known = withKnownKey(known, code, key);
    updateUi(store, { keyCaps: { layout: completeLayout(known), isMac: false } });
    return hintsIn(store.getState())
      .slice(0, 5)
      .flatMap(({ keys }) => keys)
      .join(' ');
  }
  expect(hintsAfter('KeyW', 'z')).toBe('Z Shift Q D S E');
  expect(hintsAfter('KeyW', ',')).toBe(', Shift A E O .');
  expect(withCaps('[W] runs, [Q] draws [Sword].', store.getState().ui.keyCaps)).toBe(", runs, ' draws [Sword].");
});

it("names the Mac's modifiers, and leaves a shortcut's letter alone", () => {
  const caps = capsOf('Colemak', true);
  expect(keyNamesOf(COMMANDS.get('history.redo'), caps)).toEqual(['Cmd+Y', 'Cmd+Shift+Z']);
  expect(['Ctrl F', 'Ctrl Space', 'Alt drag', 'Shift S'].map((keys) => controlKeyName(keys, caps))).toEqual([
    'Cmd F',
    'Ctrl Space',
    'Option drag',
    'Shift R',
  ]);
});
