// Starts tasks, and wakes them as frames pass.
import type { Func } from './code';
import { stepRamps } from './effects';
import { callOf, fork, Runaway, runTask, type Turn } from './interpreter';
import { remark, type Setting } from './state';

/** BSL has no loops, so in one frame an honest script runs each of its steps a few times at most. */
const STEPS_A_FRAME = 100_000;
const TIMES_EACH_STEP = 10;
const NOWHERE = { file: '', line: 1, column: 1, length: 0 };

function takeTurn(setting: Setting, act: (turn: Turn) => void): void {
  const { machine, program } = setting;
  try {
    act({ ...setting, lastStep: machine.stepsDone + STEPS_A_FRAME + TIMES_EACH_STEP * program.stepCount, running: 0 });
  } catch (error) {
    if (!(error instanceof Runaway)) throw error;
    machine.waiting = [];
    remark(machine, 'error', error.message, error.at);
  }
}

export function runLine(setting: Setting, line: Func): void {
  takeTurn(setting, (turn) => runTask(turn, { dueFrame: 0, calls: [callOf(line)] }));
}

export function declareGlobals(setting: Setting): void {
  runLine(setting, { name: 'var', at: NOWHERE, type: 'void', parameters: [], steps: setting.program.setUp });
}

export function callFunction(setting: Setting, name: string): void {
  const func = setting.program.functions.get(name);
  if (func) takeTurn(setting, (turn) => fork(turn, name, [], func.at));
}

/** Ramps move before tasks wake, so a ramp takes its first step in the frame after its call. */
export function tickMachine(setting: Setting): void {
  const { machine } = setting;
  machine.frame++;
  stepRamps(setting);
  const due = machine.waiting.filter(({ dueFrame }) => dueFrame <= machine.frame);
  if (due.length === 0) return;
  takeTurn(setting, (turn) => {
    for (const waiter of due) {
      machine.waiting.splice(machine.waiting.indexOf(waiter), 1);
      if ('calls' in waiter) runTask(turn, waiter);
      else {
        waiter.dueFrame += waiter.everyFrames;
        if (--waiter.timesLeft > 0) machine.waiting.push(waiter);
        fork(turn, waiter.name, waiter.values, waiter.at);
      }
    }
  });
}
