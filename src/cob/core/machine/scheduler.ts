import { stepAnimations } from './animation';
import type { Context } from './context';
import { registerStarted, runThread } from './interpreter';
import { takeEarliest } from './sleepers';
import type { Machine } from './state';
import { FRAME_MS } from '../program';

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
    const thread = takeEarliest(machine);
    if (thread.status === 'sleeping') thread.status = 'ready';
    runThread(context, thread);
  }
  registerStarted(machine);
}

/** One engine frame: the threads that are due, the sleepers, then the animations. */
export function tickCob(machine: Machine, contextOf: () => Context): void {
  machine.clockMs += FRAME_MS;
  machine.instructionsLeft = machine.instructionsPerFrame;
  if (machine.due.length > 0 || machine.next.length > 0 || hasSleeperDue(machine)) runThreads(contextOf());
  stepAnimations(machine);
}
