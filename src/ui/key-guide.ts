import { X } from 'lucide';
import type { Mode } from '../store';
import { button, element } from './dom';

/** Keys, with a comma between alternatives, and what they do. */
export type Hint = readonly [keys: string, action: string];

const GUIDE: Readonly<Record<string, readonly Hint[]>> = {
  Sculpt: [
    ['Drag', 'Apply the brush'],
    ['Ctrl drag, Cmd drag', 'Swap raise and lower'],
    ['Shift drag', 'Smooth'],
    ['1, 2, 3, 4', 'Raise, lower, smooth, flatten'],
    ['[, ], Shift wheel', 'Radius'],
    ['-, =', 'Strength'],
    ['Esc', 'Cancel the stroke'],
  ],
  Camera: [
    ['Right drag, Alt drag', 'Orbit the pointer'],
    ['Middle drag, Alt Shift drag', 'Pan'],
    ['Wheel, Pinch', 'Zoom to the pointer'],
    ['W, A, S, D, Q, E', 'Move; Shift is faster'],
    ['Arrows', 'Look around'],
    ['F', 'Frame the level'],
    ['B', 'Back from eye height'],
  ],
  Ride: [
    ['R', 'Mount at the pointer'],
    ['W', 'Run'],
    ['Shift W', 'Sprint'],
    ['W A, W D', 'Lean'],
    ['A, D', 'Turn steeply'],
    ['S', 'Brake, then back up'],
    ['Esc', 'Leave'],
  ],
  Anywhere: [
    ['Ctrl Z, Ctrl Y', 'Undo, redo'],
    ['Ctrl O, Ctrl S', 'Open, save'],
    ['Space', 'Pause'],
    ['.', 'One tick'],
    ['V', 'Clear or game view'],
    ['N, L', 'Fly nodes, labels'],
    ['?', 'This list'],
  ],
};

// prettier-ignore
export const MODE_HINTS: Readonly<Record<Mode, readonly Hint[]>> = {
  sculpt: [['Drag', 'sculpt'], ['Ctrl', 'invert'], ['Shift', 'smooth'], ['Alt drag', 'orbit'], ['F', 'frame'], ['R', 'ride here'], ['?', 'keys']],
  ride: [['W', 'run'], ['Shift', 'sprint'], ['A, D', 'turn'], ['S', 'brake'], ['Esc', 'leave'], ['?', 'keys']],
};

export function hintElement([keys, action]: Hint): HTMLElement {
  const caps = keys.split(', ').map((key) => element('kbd', '', key));
  return element('div', 'hint', element('span', 'keys', ...caps), element('span', '', action));
}

/** Returns what opens it. */
export function createKeyGuide(): () => void {
  const sections = Object.entries(GUIDE).map(([title, hints]) =>
    element('section', '', element('h3', '', title), ...hints.map(hintElement)),
  );
  const close = button({ label: 'Close', icon: X, isIconOnly: true, run: () => dialog.close() });
  const dialog = element(
    'dialog',
    'key-guide',
    element('header', '', element('h2', '', 'Mouse and keys'), close),
    ...sections,
  );
  dialog.ariaLabel = 'Mouse and keys';
  dialog.setAttribute('closedby', 'any');
  document.body.append(dialog);
  return () => dialog.showModal();
}
