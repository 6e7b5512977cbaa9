// The gamepad, which has to be asked in every frame.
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

const isStandard = ({ mapping }: Gamepad): boolean => mapping === 'standard';

/**
 * Without the W3C standard mapping, an axis may be a trigger, a throttle or a pedal, which rests at one end. So only the
 * first two axes of such a pad count, and only once they have been seen in the middle.
 */
export function createPadReader(): (connected: readonly (Gamepad | null)[]) => PadState | undefined {
  const centredPads = new Set<string>();
  const keyOf = ({ index, id }: Gamepad): string => `${index} ${id}`;
  let wasDown: readonly boolean[] | undefined;
  return (connected) => {
    const pads = connected.filter((pad) => pad !== null);
    for (const pad of pads) {
      const { x, y } = stickOf(pad, 0);
      if (x === 0 && y === 0) centredPads.add(keyOf(pad));
    }
    const pad = pads.find(isStandard) ?? pads.find((other) => centredPads.has(keyOf(other)));
    const isDown = pad?.buttons.map(({ pressed }) => pressed);
    // A switch that is on when its pad is first seen has not been pressed.
    const before = wasDown ?? (pad && isStandard(pad) ? [] : isDown);
    wasDown = isDown;
    if (!pad || !isDown) return undefined;
    const names = Object.keys(PRESSES) as (keyof typeof PRESSES)[];
    return {
      stick: { ...stickOf(pad, 0), sprint: SPRINT_BUTTONS.some((index) => isDown[index]) },
      look: isStandard(pad) ? stickOf(pad, 2) : { x: 0, y: 0 },
      presses: names.filter((name) => isDown[PRESSES[name]] && !before?.[PRESSES[name]]),
    };
  };
}
