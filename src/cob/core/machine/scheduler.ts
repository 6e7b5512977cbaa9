import { stepAnimations } from './animation';
import { callIn, registerStarted, runThread } from './interpreter';
import { takeEarliest } from './sleepers';
import { INSTRUCTIONS_PER_FRAME, type Context } from './state';
import { BUILD_PERCENT_LEFT } from './unit-values';

/** Animations step by 1/30 s, but the engine's sleep clock gains a whole 33 ms. */
const FRAME_MS = 33;

/** The calls that the engine makes on a new unit. */
export function createUnit(context: Context): void {
  const { rig, machine, world } = context;
  for (const [index, name] of rig.program.pieceNames.entries()) {
    if (rig.modelPieces[index] === -1) world.warn(`the script names a piece ${name}, which the model does not have`);
  }
  // Even a unit that is spawned finished reads as unbuilt during the first run of Create.
  machine.unitValues[BUILD_PERCENT_LEFT] = 100;
  callIn(context, 'Create', []);
  callIn(context, 'SetMaxReloadTime', [0]);
  machine.unitValues[BUILD_PERCENT_LEFT] = 0;
}

/** One engine frame: the threads that are due, the sleepers, then the animations. */
export function tickMachine(context: Context): void {
  const { machine } = context;
  machine.clockMs += FRAME_MS;
  machine.instructionsLeft = INSTRUCTIONS_PER_FRAME;
  for (const thread of machine.due) runThread(context, thread);
  [machine.due, machine.next] = [machine.next, []];
  registerStarted(context);
  while (machine.sleepers[0] && machine.sleepers[0].wakeMs < machine.clockMs) {
    const thread = takeEarliest(machine.sleepers);
    if (thread.status === 'sleeping') thread.status = 'ready';
    runThread(context, thread);
  }
  registerStarted(context);
  stepAnimations(machine);
}
