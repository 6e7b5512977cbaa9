// Starts tasks, and wakes them as frames pass.
import type { Func } from './code';
import { stepRamps } from './effects';
import { createCallFrame, fork, RunawayError, runTask, type TimeSlice } from './interpreter';
import { addMessage, type Context } from './state';

/** BSL has no loops, so in one frame a script that is not stuck runs each instruction a few times at most. */
const BASE_INSTRUCTION_BUDGET = 100_000;
const RUNS_PER_INSTRUCTION = 10;
const NOWHERE = { file: '', line: 1, column: 1, length: 0 };

function runSlice(context: Context, act: (slice: TimeSlice) => void): void {
  const { machine, program } = context;
  try {
    act({
      ...context,
      instructionLimit:
        machine.instructionsRun + BASE_INSTRUCTION_BUDGET + RUNS_PER_INSTRUCTION * program.instructionCount,
      runningTasks: 0,
    });
  } catch (error) {
    if (!(error instanceof RunawayError)) throw error;
    machine.waiting = [];
    addMessage(machine, 'error', error.message, error.at);
  }
}

export function runLine(context: Context, line: Func): void {
  runSlice(context, (slice) => runTask(slice, { dueFrame: 0, calls: [createCallFrame(line)] }));
}

export function declareGlobals(context: Context): void {
  runLine(context, { name: 'var', at: NOWHERE, type: 'void', parameters: [], code: context.program.globalsCode });
}

export function callFunction(context: Context, name: string): void {
  const func = context.program.functions.get(name);
  if (func) runSlice(context, (slice) => fork(slice, name, [], func.at));
}

/** Ramps move before tasks wake, so a ramp takes its first step in the frame after its call. */
export function tickMachine(context: Context): void {
  const { machine } = context;
  machine.frame++;
  stepRamps(context);
  const due = machine.waiting.filter(({ dueFrame }) => dueFrame <= machine.frame);
  if (due.length === 0) return;
  runSlice(context, (slice) => {
    for (const waiter of due) {
      machine.waiting.splice(machine.waiting.indexOf(waiter), 1);
      if ('calls' in waiter) runTask(slice, waiter);
      else {
        waiter.dueFrame += waiter.everyFrames;
        waiter.timesLeft--;
        if (waiter.timesLeft > 0) machine.waiting.push(waiter);
        fork(slice, waiter.name, waiter.values, waiter.at);
      }
    }
  });
}
