import { stepAnimations } from './animation';
import type { Context, Traps, World } from './context';
import { HANDLERS } from './instructions';
import { callIn, registerStarted, runThread } from './interpreter';
import type { Rig } from './rig';
import { takeEarliest } from './sleepers';
import { queryWeaponPieces, type Weapon } from './weapons';
import { VALUE, type Machine } from './state';
import { FRAME_MS, FRAMES_PER_SECOND } from '../program';

export function createContext(rig: Rig, machine: Machine, world: World, traps?: Traps): Context {
  return { rig, machine, world, instructions: HANDLERS, traps, callInDepth: 0 };
}

/** The calls that the engine makes on a new unit. */
export function createUnit(context: Context, weapons: readonly Weapon[], buildPercentLeft = 0): void {
  const { rig, machine, world } = context;
  for (const [index, name] of rig.program.pieceNames.entries()) {
    if (rig.modelPieces[index] === -1) world.warn(`the script names a piece ${name}, which the model does not have`);
  }
  // Even a unit that is spawned finished reads as unbuilt during the first run of Create.
  machine.unitValues[VALUE.BUILD_PERCENT_LEFT] = 100;
  for (const weapon of weapons) queryWeaponPieces(context, weapon, true);
  callIn(context, 'Create');
  callIn(context, 'SetMaxReloadTime', [
    Math.max(0, ...weapons.map(({ reloadFrames }) => reloadFrames)) * FRAMES_PER_SECOND,
  ]);
  machine.unitValues[VALUE.BUILD_PERCENT_LEFT] = buildPercentLeft;
}

function hasSleeperDue({ sleepers, clockMs }: Machine): boolean {
  return sleepers.length > 0 && sleepers[0]!.wakeMs < clockMs;
}

function runThreads(context: Context): void {
  const { machine } = context;
  if (machine.due.length > 0 || machine.next.length > 0) {
    for (const thread of machine.due) runThread(context, thread);
    machine.due = machine.next;
    machine.next = [];
    registerStarted(machine);
  }
  while (hasSleeperDue(machine)) {
    const thread = takeEarliest(machine.sleepers);
    if (thread.status === 'sleeping') thread.status = 'ready';
    runThread(context, thread);
  }
  registerStarted(machine);
}

/** One engine frame: the threads that are due, the sleepers, then the animations. Most frames need no context. */
export function tickMachine(machine: Machine, contextOf: () => Context): void {
  machine.clockMs += FRAME_MS;
  machine.instructionsLeft = machine.instructionsPerFrame;
  if (machine.due.length > 0 || machine.next.length > 0 || hasSleeperDue(machine)) runThreads(contextOf());
  stepAnimations(machine);
}
