// The W3C standard gamepad, which has to be asked in every frame.
import { clamp, length } from '../../common/maths';
import { DEAD_ZONE, type Stick } from '../core';

const SPRINT_BUTTONS = [0, 10];
const PRESSES = { seat: 3, attack: 7, mountAttack: 6, nextWeapon: 5, lookAhead: 11 };

export interface PadState {
  readonly stick: Stick;
  /** The right stick, with up and right positive. */
  readonly look: { readonly x: number; readonly y: number };
  /** Those that went down since it was last asked. */
  readonly presses: readonly (keyof typeof PRESSES)[];
}

/** A resting stick jitters, which would fill a recording. Adding 0 turns −0 into 0. */
function steadied(value: number): number {
  return Math.round(100 * clamp(value, -1, 1)) / 100 + 0;
}

function stickOf({ axes }: Gamepad, first: number): { x: number; y: number } {
  const x = steadied(axes[first] ?? 0);
  const y = steadied(-(axes[first + 1] ?? 0));
  return length(x, y) < DEAD_ZONE ? { x: 0, y: 0 } : { x, y };
}

export function createPadReader(): () => PadState | undefined {
  let wasDown: readonly boolean[] = [];
  return () => {
    const pads = 'getGamepads' in navigator ? navigator.getGamepads().filter((pad) => pad !== null) : [];
    const pad = pads.find(({ mapping }) => mapping === 'standard') ?? pads[0];
    const before = wasDown;
    const isDown = pad?.buttons.map(({ pressed }) => pressed) ?? [];
    wasDown = isDown;
    if (!pad) return undefined;
    const names = Object.keys(PRESSES) as (keyof typeof PRESSES)[];
    return {
      stick: { ...stickOf(pad, 0), sprint: SPRINT_BUTTONS.some((index) => isDown[index]) },
      look: stickOf(pad, 2),
      presses: names.filter((name) => isDown[PRESSES[name]] && !before[PRESSES[name]]),
    };
  };
}
