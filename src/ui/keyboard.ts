import type { Stop, Store } from '../store';
import { followFocus } from './key-focus';
import { learnKeyCaps } from './key-learning';
import { resolveKey, type KeyBinding, type KeyPress } from './key-resolution';

export interface Keyboard {
  /** For the shell. A mechanic describes a command with keys instead, so that Ctrl+K and the key guide know of it. */
  bind(binding: KeyBinding): Stop;
  /** 1, −1 or 0, by which of two movement keys or arrows is held. They go by position, on any layout. */
  axis(positiveCode: string, negativeCode: string): number;
  isShiftHeld(): boolean;
  isCommandHeld(): boolean;
  onHeldChange(listener: () => void): Stop;
  /** Treats the held keys as let go, until they are pressed again. */
  releaseAll(): void;
}

function pressOf(event: KeyboardEvent): KeyPress {
  const { code, key, shiftKey, ctrlKey, metaKey, altKey } = event;
  return { code, key, shiftKey, ctrlKey, metaKey, altKey, altGraphKey: event.getModifierState('AltGraph') };
}

/** Listens in the capture phase, because lil-gui stops key events from bubbling. */
export function createKeyboard(store: Store): Keyboard {
  const learnFrom = learnKeyCaps(store);
  const focusFor = followFocus(store);
  const bindings = new Set<KeyBinding>();
  const listeners = new Set<() => void>();
  const held = new Set<string>();
  let modifiers = { shiftKey: false, ctrlKey: false, metaKey: false };

  function announce({ shiftKey, ctrlKey, metaKey }: typeof modifiers): void {
    modifiers = { shiftKey, ctrlKey, metaKey };
    for (const listener of listeners) listener();
  }

  function onKeyDown(event: KeyboardEvent): void {
    learnFrom(event);
    const focus = focusFor(event);
    const outcome = resolveKey(pressOf(event), store.getState().ui.keyCaps, focus, [...bindings]);
    if (!outcome) return;
    const { heldCode, binding, isTaken } = outcome;
    // A list would take the D that moves the camera for Dusk.
    const isTypedInList = focus === 'list' && event.key.length === 1 && !event.ctrlKey && !event.metaKey;
    if (isTaken || isTypedInList) event.preventDefault();
    if (heldCode && !event.repeat) held.add(heldCode);
    announce(event);
    if (!event.repeat || binding?.repeats) binding?.run();
  }

  function onKeyUp(event: KeyboardEvent): void {
    // macOS sends no keyup for keys that are released while Cmd is down.
    if (event.key === 'Meta') held.clear();
    held.delete(event.code);
    announce(event);
  }

  window.addEventListener('keydown', onKeyDown, { capture: true });
  window.addEventListener('keyup', onKeyUp, { capture: true });
  window.addEventListener('pointerdown', announce, { capture: true });
  window.addEventListener('blur', () => {
    held.clear();
    announce({ shiftKey: false, ctrlKey: false, metaKey: false });
  });

  return {
    bind(binding) {
      bindings.add(binding);
      return () => void bindings.delete(binding);
    },
    axis: (positiveCode, negativeCode) => Number(held.has(positiveCode)) - Number(held.has(negativeCode)),
    isShiftHeld: () => modifiers.shiftKey,
    isCommandHeld: () => modifiers.ctrlKey || modifiers.metaKey,
    onHeldChange(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
    releaseAll() {
      held.clear();
      announce(modifiers);
    },
  };
}
