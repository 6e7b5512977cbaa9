import type { PlaceTool } from '../placement/core';
import { draftIn, selectedIn, type State } from '../store';
import type { Tool } from '../terrain/core';
import { element } from './dom';

/** Keys, with a comma between alternatives, and what they do. */
export type Hint = readonly [keys: string, action: string];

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
