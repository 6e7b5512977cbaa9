import { stepAnimations } from './animation';
import type { Context, World } from './context';
import { instructionsOf } from './instructions';
import { callIn, registerStarted, runThread } from './interpreter';
import type { Rig } from './rig';
import { takeEarliest } from './sleepers';
import type { Machine } from './state';
import { FRAME_MS, FRAMES_PER_SECOND } from '../program';
import { VALUE } from './unit-values';

export function createContext(
  rig: Rig,
  machine: Machine,
  world: World,
  instructions = instructionsOf(rig.program),
): Context {
  return { rig, machine, world, instructions, callInDepth: 0 };
}

/** The calls that the engine makes on a new unit. */
export function createUnit(context: Context, longestReloadFrames: number, buildPercentLeft = 0): void {
  const { rig, machine, world } = context;
  for (const [index, name] of rig.program.pieceNames.entries()) {
    if (rig.modelPieces[index] === -1) world.warn(`the script names a piece ${name}, which the model does not have`);
  }
  // Even a unit that is spawned finished reads as unbuilt during the first run of Create.
  machine.unitValues[VALUE.BUILD_PERCENT_LEFT] = 100;
  callIn(context, 'Create');
  callIn(context, 'SetMaxReloadTime', [longestReloadFrames * FRAMES_PER_SECOND]);
  machine.unitValues[VALUE.BUILD_PERCENT_LEFT] = buildPercentLeft;
}

/** One engine frame: the threads that are due, the sleepers, then the animations. */
export function tickMachine(context: Context): void {
  const { machine } = context;
  const { due, sleepers } = machine;
  machine.clockMs += FRAME_MS;
  machine.instructionsLeft = machine.instructionsPerFrame;
  if (due.length > 0 || machine.next.length > 0) {
    for (const thread of due) runThread(context, thread);
    machine.due = machine.next;
    machine.next = [];
    registerStarted(machine);
  }
  let hasWoken = false;
  while (sleepers.length > 0 && sleepers[0]!.wakeMs < machine.clockMs) {
    const thread = takeEarliest(sleepers);
    if (thread.status === 'sleeping') thread.status = 'ready';
    runThread(context, thread);
    hasWoken = true;
  }
  if (hasWoken) registerStarted(machine);
  stepAnimations(machine);
}
