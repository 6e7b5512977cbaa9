// The held keys and the drags of a ride, which view/ride-input.ts and view/ride-mouse.ts read.
import type { Control, State } from '../../store';
import { isOnFoot, RIDE_MODE_ID } from './state';

const modes = [RIDE_MODE_ID];
const isMounted = (state: State): boolean => !isOnFoot(state);

function hintOnly(order: number, keys: string[], text: string, when: (state: State) => boolean): Control {
  return { modes, keys, label: text, isHintOnly: true, hint: { text, order, when } };
}

export const CONTROLS: readonly Control[] = [
  { modes, keys: ['C W', 'W', 'Shift W'], label: 'Walk, run, sprint', heldKeys: ['KeyC', 'KeyW'] },
  { modes, keys: ['W A', 'W D'], label: 'Lean' },
  { modes, keys: ['A', 'D', 'S'], label: 'Turn steeply; brake and back up', heldKeys: ['KeyA', 'KeyD', 'KeyS'] },
  { modes, keys: ['Right drag'], label: 'Look around', row: 'look' },
  { modes, keys: ['Click'], label: 'Attack', row: 'attack' },
  hintOnly(1, ['W'], 'run', isMounted),
  hintOnly(2, ['Shift'], 'sprint', isMounted),
  hintOnly(3, ['A', 'D'], 'turn', isMounted),
  hintOnly(4, ['S'], 'brake', isMounted),
  hintOnly(1, ['W', 'A', 'S', 'D'], 'walk', isOnFoot),
  hintOnly(5, ['E'], 'mount or whistle', isOnFoot),
];
