// Runs a unit's script, whichever kind it is.
import { COB_SCRIPT } from './cob-script';
import type { Context, Traps, World } from './context';
import { HANDLERS } from './instructions';
import type { Rig } from './rig';
import type { Script } from './script';
import { VALUE, type Machine } from './state';
import type { Weapon } from './weapons';

export function scriptOf({ lua }: Rig): Script {
  return lua ?? COB_SCRIPT;
}

export function createContext(rig: Rig, machine: Machine, world: World, traps?: Traps): Context {
  return { rig, script: scriptOf(rig), machine, world, instructions: HANDLERS[rig.engine], traps, callInDepth: 0 };
}

/** The calls that the engine makes on a new unit. */
export function createUnit(context: Context, weapons: readonly Weapon[], buildPercentLeft = 0): void {
  const { unitValues } = context.machine;
  // Even a unit that is spawned finished reads as unbuilt during the first run of Create.
  unitValues[VALUE.BUILD_PERCENT_LEFT] = 100;
  context.script.create(context, weapons);
  unitValues[VALUE.BUILD_PERCENT_LEFT] = buildPercentLeft;
}
