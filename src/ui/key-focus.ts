// Which control has a claim on the keys. One that the mouse or a finger has left with the focus has none.
import { modeOf, type Store } from '../store';
import type { Focus } from './key-resolution';

const FIELDS = 'input[type=text], input[type=search], input[type=number], input:not([type]), textarea';
/** Also whatever else the arrows move or scroll. */
const SLIDERS = 'input[type=range], [role=slider], [role=separator], [role=log], pre[tabindex], [data-takes-arrows]';
const BUTTONS = 'button, input, summary, a[href], [role=button]';

function kindOf(target: Element): Focus {
  if (target.matches(FIELDS)) return 'field';
  if (target.matches('[role=textbox]')) return 'editor';
  if (target.matches(SLIDERS)) return 'slider';
  if (target.matches('select')) return 'list';
  return target.matches(BUTTONS) ? 'button' : 'view';
}

/** Returns what tells who has the focus for a key press. That also takes the focus from a control that has no claim. */
export function followFocus(store: Store): (event: KeyboardEvent) => Focus {
  const isPlaying = (): boolean => modeOf(store.getState()).kind === 'play';
  let pointedAt: Element | undefined;
  let typedIn: EventTarget | null = null;
  let isKeyDown = false;

  function listen<Type extends keyof WindowEventMap>(
    type: Type,
    listener: (event: WindowEventMap[Type]) => void,
  ): void {
    window.addEventListener(type, listener, { capture: true });
  }
  listen('pointerdown', ({ target }) => {
    isKeyDown = false;
    if (target instanceof Element) pointedAt = target.closest('label') ?? target;
  });
  listen('change', ({ target }) => {
    // A choice from an open list is final, unlike the steps that the arrows take through a closed one.
    if (target instanceof HTMLSelectElement && !isKeyDown) pointedAt = target;
  });
  listen('keyup', () => (isKeyDown = false));
  listen('input', ({ target }) => (typedIn = target));
  listen('focusin', () => (typedIn = null));
  store.subscribe(isPlaying, (isNowPlaying) => {
    // Enter would press the button that began the play again.
    if (isNowPlaying && document.activeElement instanceof HTMLButtonElement) document.activeElement.blur();
  });

  function isLeftOver(target: Element, kind: Focus): boolean {
    // A dialog that has just closed keeps the focus until the next frame.
    if (target.closest('dialog:not([open])')) return true;
    if (!pointedAt || !(target.contains(pointedAt) || pointedAt.closest('label')?.contains(target))) return false;
    // While editing, the arrows finish what a drag of a slider began.
    return kind === 'list' || kind === 'button' || (kind === 'slider' && isPlaying());
  }

  return (event) => {
    const { target, key } = event;
    isKeyDown = true;
    if (!(target instanceof HTMLElement || target instanceof SVGElement)) return 'view';
    if (document.querySelector('dialog:modal') || target.closest(':popover-open')) return 'dialog';
    // A menu that the mouse has opened does not have the focus.
    if (key === 'Escape' && document.querySelector(':popover-open')) return 'dialog';
    const kind = kindOf(target);
    const hasNoClaim = key !== 'Tab' && key !== 'Shift' && isLeftOver(target, kind);
    if (key === 'Tab' || hasNoClaim) pointedAt = undefined;
    if (hasNoClaim) {
      target.blur();
      // The press is already on its way to the control.
      event.stopPropagation();
      if (/^(Arrow|Home|End|Page|Enter|.$)/.test(key) && !event.ctrlKey && !event.metaKey) event.preventDefault();
      return 'view';
    }
    // Without a mouse, this is the way from a control back to the play. The next Esc leaves that.
    if (key === 'Escape' && isPlaying() && ['list', 'slider', 'button'].includes(kind)) {
      target.blur();
      return 'dialog';
    }
    if (key === 'Enter') typedIn = null;
    return kind === 'field' && typedIn === target ? 'typedField' : kind;
  };
}
