import { X } from 'lucide';
import { PLACE_TOOLS } from '../placement/core';
import { OVERLAY_SWITCHES } from '../store';
import { TOOLS } from '../terrain/core';
import { button, element } from './dom';
import { hintElement, type Hint } from './key-hints';

/** Several to a line, to keep the list on one screen. */
function toolHints(tools: Record<string, { label: string; key: string }>): Hint[] {
  const all = Object.values(tools);
  return all.flatMap((_, index) => {
    const line = all.slice(index, index + 4);
    return index % 4 === 0
      ? [[line.map(({ key }) => key).join(', '), line.map(({ label }) => label).join(', ')] as const]
      : [];
  });
}

const GUIDE: Readonly<Record<string, readonly Hint[]>> = {
  Sculpt: [
    ...toolHints(TOOLS),
    ['Ctrl drag, Cmd drag', 'Invert, unpaint or dry'],
    ['Shift drag', 'Smooth'],
    ['[, ], Shift wheel', 'Radius or width'],
    ['-, =', 'Strength'],
    ['Y', 'Symmetry on and off'],
    ['Enter, Backspace', 'Apply a path, drop its last point'],
    ['Esc', 'Cancel the stroke or path'],
  ],
  Place: [
    ['`', 'Between Sculpt and Place'],
    ...toolHints(PLACE_TOOLS),
    ['[, ]', 'Turn'],
    ['Shift drag', 'Snap a handle'],
    ['Ctrl drag, Cmd drag', 'Swap scatter and erase'],
    ['Ctrl D', 'Duplicate'],
    ['Del', 'Delete it, or its route point'],
    ['Esc', 'Select nothing'],
  ],
  Script: [
    ['Click', 'Choose a piece, or put the target'],
    ['Shift drag', 'Snap a handle; lift the target'],
    ['<, >', 'A frame back, a frame on'],
    ['Home', 'Back to Create'],
    ['[, ]', 'Loop from here, to here'],
    ['F9', 'Break at this line'],
    ['Ctrl Space, Ctrl F', 'Complete a name, find'],
  ],
  Overlays: [
    ...Object.values(OVERLAY_SWITCHES).map(([label, key]): Hint => [key, label]),
    ['N', 'Fly nodes'],
    ['L', 'Labels'],
    ['Z', 'Route profile'],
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
    ['C W, W, Shift W', 'Walk, run, sprint'],
    ['W A, W D', 'Lean'],
    ['A, D, S', 'Turn steeply; brake and back up'],
    ['Right drag, X', 'Look around, look ahead'],
    ['E', 'Dismount, mount, whistle'],
    ['Q, Click, F', "Next weapon, attack, mount's attack"],
    ['Esc', 'Leave'],
  ],
  Planet: [
    ['Drag, Right drag', 'Turn the globe, tilt'],
    ['Wheel, Q, E', 'Descend and climb'],
    ['W, A, S, D, Arrows', 'Travel, look around'],
    ['Click, X', 'Site at the pointer, at the centre'],
    ['Double-click, G, L', 'Fly there, to the site, to the level'],
    ['F, N, C', 'Whole planet, north up, clouds'],
    ['/, Del, Ctrl D', 'Add, delete, clone a node'],
  ],
  Anywhere: [
    ['Ctrl Z, Ctrl Y', 'Undo, redo'],
    ['Ctrl O, Ctrl S', 'Open, save'],
    ['Space', 'Pause'],
    ['.', 'One tick'],
    ['V', 'Clear or game view'],
    ['/', 'BSL console; Tab completes'],
    ['Ctrl K', 'Find a command or a parameter'],
    ['?', 'This list'],
  ],
};

/** Returns what opens it. */
export function createKeyGuide(): () => void {
  const sections = Object.entries(GUIDE).map(([title, hints]) =>
    element('section', '', element('h3', '', title), ...hints.map(hintElement)),
  );
  const close = button({ label: 'Close', icon: X, isIconOnly: true, run: () => dialog.close() });
  const notices = Object.assign(element('a', '', 'Licences'), { href: 'third-party-notices.txt', target: '_blank' });
  const dialog = element(
    'dialog',
    'key-guide',
    element('header', '', element('h2', '', 'Mouse and keys'), notices, close),
    ...sections,
  );
  close.autofocus = true;
  dialog.ariaLabel = 'Mouse and keys';
  dialog.setAttribute('closedby', 'any');
  document.body.append(dialog);
  return () => dialog.showModal();
}
