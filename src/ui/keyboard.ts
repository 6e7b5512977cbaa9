import type { Stop } from '../store';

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

export interface Keyboard {
  /** For the shell. A mechanic describes a command with keys instead, so that Ctrl+K and the key guide know of it. */
  bind(binding: KeyBinding): Stop;
  /** 1, −1 or 0, by which of two keys is held. They go by position, so WASD works on any layout. */
  axis(positiveCode: string, negativeCode: string): number;
  isShiftHeld(): boolean;
  isCommandHeld(): boolean;
  onHeldChange(listener: () => void): Stop;
  /** Treats the held keys as let go, until they are pressed again. */
  releaseAll(): void;
}

/** Whether the focused control has its own use for a key. */
function belongsToControl({ target, code, ctrlKey, metaKey }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  if (target.closest('dialog, :popover-open')) return true;
  // A menu that the mouse has opened does not have the focus.
  if (code === 'Escape' && document.querySelector(':popover-open')) return true;
  if (target.matches('input[type=text], input:not([type]), textarea'))
    return !((ctrlKey || metaKey) && /^Key[SOK]$/.test(code));
  // The editor has no history of its own: its edits are undone like any other.
  if (target.matches('[role=textbox]')) return !((ctrlKey || metaKey) && /^Key[SOKZY]$/.test(code));
  if (target.matches('input[type=range], [role=slider]')) return /^(Arrow|Home|End|Page)/.test(code);
  if (target.matches('select')) return /^(Arrow|Space|Enter)/.test(code);
  return target.matches('button, input') && (code === 'Space' || code === 'Enter');
}

function namesOf(event: KeyboardEvent): string[] {
  // Shortcuts go by the letter on the key, where it is a Latin one.
  const code = /^[a-z]$/i.test(event.key) ? `Key${event.key.toUpperCase()}` : event.code;
  if (event.getModifierState('AltGraph')) return [event.key];
  if (event.ctrlKey || event.metaKey) return [`Mod+${event.shiftKey ? 'Shift+' : ''}${code}`];
  return event.altKey ? [] : [event.key, code];
}

/** Listens in the capture phase, because lil-gui stops key events from bubbling. */
export function createKeyboard(): Keyboard {
  const bindings = new Set<KeyBinding>();
  const listeners = new Set<() => void>();
  const held = new Set<string>();
  let modifiers = { shiftKey: false, ctrlKey: false, metaKey: false };

  function announce({ shiftKey, ctrlKey, metaKey }: typeof modifiers): void {
    modifiers = { shiftKey, ctrlKey, metaKey };
    for (const listener of listeners) listener();
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (belongsToControl(event)) return;
    // A list keeps the focus after a choice, and would take the D that moves the camera for Dusk.
    if (event.target instanceof HTMLSelectElement && namesOf(event)[0]?.length === 1) event.preventDefault();
    if (!event.ctrlKey && !event.metaKey && !event.repeat) held.add(event.code);
    announce(event);
    const byPriority = [...bindings].sort((a, b) => (b.priority ?? 0) - (a.priority ?? 0));
    const matches = namesOf(event).flatMap((name) => byPriority.filter(({ keys }) => keys.includes(name)));
    const binding = matches.find(({ when }) => when?.() ?? true);
    // A shortcut that has nothing to do, such as Redo at the end of the history, is still not the browser's.
    if (matches.some(({ isReserved }) => isReserved)) event.preventDefault();
    if (!binding) return;
    event.preventDefault();
    if (!event.repeat || binding.repeats) binding.run();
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
