import { X } from 'lucide';
import { PLACE_TOOLS, type PlaceTool } from '../placement/core';
import { draftIn, OVERLAY_SWITCHES, selectedIn, type State } from '../store';
import { TOOLS, type Tool } from '../terrain/core';
import { button, element } from './dom';

/** Keys, with a comma between alternatives, and what they do. */
export type Hint = readonly [keys: string, action: string];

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
    ['Ctrl Space', 'Complete a name'],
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

const SMOOTH: Hint = ['Shift', 'smooth'];
// prettier-ignore
const HINTS: Readonly<Partial<Record<Tool | PlaceTool | 'planet' | 'ride' | 'onFoot' | 'script' | 'draft' | 'selected', readonly Hint[]>>> = {
  raise: [['Ctrl', 'lower'], SMOOTH], lower: [['Ctrl', 'raise'], SMOOTH], flatten: [['Ctrl click', 'take height'], SMOOTH],
  noise: [['Ctrl', 'invert'], SMOOTH], terrace: [SMOOTH], hydraulic: [SMOOTH], thermal: [SMOOTH], stamp: [['Ctrl', 'dig']], ramp: [['Esc', 'cancel']],
  paint: [['Ctrl', 'unpaint']], water: [['Ctrl', 'dry']], scatter: [['Ctrl', 'erase']], erase: [['Ctrl', 'scatter']],
  draft: [['Enter', 'apply'], ['Esc', 'cancel'], ['Ctrl click', 'drop a point']],
  selected: [['[, ]', 'turn'], ['Ctrl D', 'duplicate'], ['Del', 'delete']],
  script: [['<, >', 'step'], ['[, ]', 'loop'], ['Space', 'pause']],
  ride: [['W', 'run'], ['Shift', 'sprint'], ['A, D', 'turn'], ['S', 'brake'], ['E', 'dismount'], ['Esc', 'leave']],
  planet: [['Wheel', 'descend'], ['Alt drag', 'tilt'], ['G', 'go to the site'], ['F', 'whole planet'], ['C', 'clouds']],
  onFoot: [['W, A, S, D', 'walk'], ['E', 'mount or whistle'], ['Esc', 'leave']],
};

/** The keys that work now, for the status line. */
export function hintsFor(state: State): Hint[] {
  const { mode, tool, place, returnCamera } = state.ui;
  if (mode === 'planet') return [['?', 'keys'], ...HINTS.planet!];
  if (mode === 'ride')
    return [...HINTS[state.sim.mount.ride.rider.phase === 'onFoot' ? 'onFoot' : 'ride']!, ['?', 'keys']];
  const own =
    mode === 'script'
      ? HINTS.script
      : mode === 'sculpt'
        ? HINTS[draftIn(state) && tool !== 'ramp' ? 'draft' : tool]
        : (HINTS[place.tool] ?? (selectedIn(state) && HINTS.selected));
  const back: Hint[] = returnCamera ? [['B', 'back']] : [];
  return [...back, ...(own ?? []), ['?', 'keys'], ['Alt drag', 'orbit'], ['F', 'frame'], ['R', 'ride here']];
}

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
