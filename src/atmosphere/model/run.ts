// Starting, stopping and scrubbing the run of the level's BSL.
import { updateSim, updateUi, type Simulation, type State, type Store } from '../../store';
import {
  fitRun,
  functionsThatSetLook,
  isRunning,
  LOOK_KEYS,
  orderRun,
  replayRun,
  startedRun,
  stoppedRun,
  tickRun,
  type LookKey,
  type Order,
  type Run,
} from '../core';
import { flushMessages } from './console-log';
import { copyLookToLevel, leaveClearView } from './look';

export const SIMULATION: Simulation<Run> = {
  fit: (run, { atmosphere }) => fitRun(run, atmosphere.scripts, atmosphere),
  tick: (run, { level }) => tickRun(run, level.atmosphere),
  afterTicks: flushMessages,
};

export function hasScriptedLook({ sim }: State): boolean {
  return isRunning(sim.atmosphere) || Object.keys(sim.atmosphere.machine.overrides).length > 0;
}

export function isPlaying({ sim, ui }: State): boolean {
  return !ui.isPaused && isRunning(sim.atmosphere);
}

/** Whether the run spans any frames, past or to come. */
export function canScrub({ sim: { atmosphere: run } }: State): boolean {
  return isRunning(run) || run.machine.frame > run.firstFrame;
}

/** From the level's values, with `main` if there is one. */
export function restartScripts(store: Store): void {
  updateSim(store, 'atmosphere', (_, { level }) => startedRun(level.atmosphere.scripts, level.atmosphere));
  flushMessages(store);
}

export function stopScripts(store: Store): void {
  updateSim(store, 'atmosphere', (run, { level }) => stoppedRun(run, level.atmosphere));
  flushMessages(store);
}

/** Makes the values in effect the level's, and stops the scripts. */
export function keepLook(store: Store): void {
  copyLookToLevel(store, 'Keep the scripted fog', LOOK_KEYS);
  stopScripts(store);
}

/** Returns the keys that a console line set directly. */
export function giveOrder(store: Store, order: Order): LookKey[] {
  const typedKeys: LookKey[] = [];
  updateSim(store, 'atmosphere', (run, { level }) => {
    typedKeys.push(...orderRun(run, level.atmosphere, order));
  });
  flushMessages(store);
  return typedKeys;
}

export function callFunction(store: Store, name: string): void {
  giveOrder(store, { kind: 'call', name });
  if (functionsThatSetLook(store.getState().sim.atmosphere.program).has(name)) leaveClearView(store);
}

export function scrubScripts(store: Store, frame: number): void {
  updateUi(store, { isPaused: true });
  updateSim(store, 'atmosphere', (run, { level }) => {
    const replayed = replayRun(run, level.atmosphere, frame);
    // Scrubbing would otherwise print the same messages again and again.
    replayed.machine.messages.length = 0;
    return { ...replayed, heldFrame: replayed.machine.frame };
  });
  leaveClearView(store);
}

export function rewindScripts(store: Store): void {
  scrubScripts(store, store.getState().sim.atmosphere.firstFrame);
}

/** A run that has ended plays again from its start. */
export function playScripts(store: Store): void {
  if (!isRunning(store.getState().sim.atmosphere)) rewindScripts(store);
  updateUi(store, { isPaused: false });
}
