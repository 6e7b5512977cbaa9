// Starting and stopping the level's BSL, and passing on what it says.
import { problemInWords, startedRun, stoppedRun, type Remark, type Run } from '../atmosphere/core';
import { updateAtmosphereUi } from './look';
import { announceChange, notify, type Store } from './store';

const MAX_LOG_LINES = 300;

export function addToLog(store: Store, ...remarks: Remark[]): void {
  updateAtmosphereUi(store, { log: [...store.getState().ui.atmosphere.log, ...remarks].slice(-MAX_LOG_LINES) });
}

/** Moves what the scripts have said into the console, and their faults into a notice where that is closed. */
export function reportRemarks(store: Store): void {
  const { sim, ui } = store.getState();
  const remarks = sim.run.machine.remarks.splice(0);
  if (remarks.length === 0) return;
  addToLog(store, ...remarks);
  const worst = remarks.find(({ tone }) => tone === 'error') ?? remarks.find(({ tone }) => tone === 'warning');
  if (worst?.at && ui.atmosphere.tab !== 'console')
    notify(store, worst.tone === 'error' ? 'error' : 'warning', problemInWords({ at: worst.at, message: worst.text }));
}

export function showRun(store: Store, run: Run): void {
  store.getState().sim.run = run;
  reportRemarks(store);
  announceChange(store);
}

/** From the level's own values, with `main` if there is one. */
export function restartScripts(store: Store): void {
  const { atmosphere } = store.getState().level;
  showRun(store, startedRun(atmosphere.scripts, atmosphere));
}

export function stopScripts(store: Store): void {
  const { sim, level } = store.getState();
  showRun(store, stoppedRun(sim.run, level.atmosphere));
}
