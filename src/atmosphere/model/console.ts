// Running a line that is typed into the console.
import { updateSim, type Store } from '../../store';
import {
  describeSkipped,
  errorsIn,
  isRunning,
  parseLine,
  problemsInFunction,
  withoutPrintCommands,
  type Problem,
} from '../core';
import { addToLog } from './console-log';
import { copyLookToLevel, leaveClearView, releaseOverrides } from './look';
import { giveOrder } from './run';

/** Leaves out those that running the line has just logged. */
function logProblems(store: Store, problems: readonly Problem[]): void {
  const { log } = store.getState().ui.atmosphere;
  const answers = log.slice(log.findLastIndex(({ tone }) => tone === 'typed') + 1);
  const unsaid = problems.filter(({ message }) => !answers.some(({ text }) => text === message));
  addToLog(store, ...unsaid.map(({ severity, message, at }) => ({ tone: severity, text: message, at })));
}

/** What a line sets itself goes into the level, as a slider's value would. What it starts runs on the clock. */
export function runConsoleLine(store: Store, text: string): void {
  const { func: line, problems: syntaxProblems } = parseLine(text);
  const run = store.getState().sim.atmosphere;
  const canRun = errorsIn({ problems: syntaxProblems }).length === 0;
  const problems = [...syntaxProblems, ...(canRun ? problemsInFunction(run.program, line) : [])];
  addToLog(store, { tone: 'typed', text });
  if (errorsIn({ problems }).length > 0) {
    logProblems(store, problems);
    return;
  }

  const overridesBefore = run.machine.overrides;
  const rampsBefore = [...run.machine.ramps.values()];
  updateSim(store, 'atmosphere', ({ machine }) => machine.skipped.clear());
  const typedKeys = giveOrder(store, { kind: 'line', line });
  logProblems(store, problems);
  const hasNewRamp = [...run.machine.ramps.values()].some((ramp) => !rampsBefore.includes(ramp));
  const hasChangedLook = hasNewRamp || run.machine.overrides !== overridesBefore;
  copyLookToLevel(store, 'Run a console line', typedKeys);
  releaseOverrides(store, typedKeys);

  const skipped = describeSkipped(withoutPrintCommands(run.machine.skipped));
  if (skipped && problems.length === 0) addToLog(store, { tone: 'note', text: skipped });
  if (!hasChangedLook) return;
  leaveClearView(store);
  if (isRunning(run) && store.getState().ui.isPaused)
    addToLog(store, { tone: 'note', text: 'The clock is paused. Play or scrub the timeline to see the rest.' });
}
