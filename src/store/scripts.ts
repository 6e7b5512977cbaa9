// Running, stopping and editing the level's BSL.
import {
  errorsIn,
  functionsThatTouchLook,
  isUnderWay,
  LOOK_KEYS,
  mainAsBsl,
  orderRun,
  parseLine,
  PRINTERS,
  problemInWords,
  replayed,
  skippedInWords,
  slipsIn,
  startedRun,
  stoppedRun,
  type Atmosphere,
  type LookKey,
  type Order,
  type Remark,
  type Run,
} from '../atmosphere/core';
import type { NamedBytes } from '../common/bytes';
import { encodeLike, encodeText } from '../common/text';
import { descendIfFogbound } from './camera';
import { edit } from './commands';
import type { Gesture } from './history';
import { lookOf, releaseLook, updateAtmosphereUi } from './look';
import { announceChange, notify, updateUi, type State, type Store } from './store';

const MAX_LOG_LINES = 300;

export function editAtmosphere(store: Store, changes: Partial<Atmosphere>, gesture?: Gesture): void {
  const { level } = store.getState();
  edit(store, { kind: 'replaceLevel', level: { ...level, atmosphere: { ...level.atmosphere, ...changes } } }, gesture);
}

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

function showRun(store: Store, run: Run): void {
  store.getState().sim.run = run;
  reportRemarks(store);
  announceChange(store);
}

/** In clear view a change of fog would seem to do nothing. */
export function showFog(store: Store): void {
  if (!store.getState().ui.clearView) return;
  updateUi(store, { clearView: false });
  descendIfFogbound(store);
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

export function hasScriptedLook({ sim: { run } }: State): boolean {
  return isUnderWay(run) || Object.keys(run.machine.overrides).length > 0;
}

function adopt(store: Store, keys: readonly LookKey[]): void {
  const [look, { atmosphere }] = [lookOf(store.getState()), store.getState().level];
  const changed = keys.filter((key) => look[key] !== atmosphere[key]);
  if (changed.length > 0) editAtmosphere(store, Object.fromEntries(changed.map((key) => [key, look[key]])));
}

/** Makes the values in effect the level's, and stops the scripts. */
export function keepLook(store: Store): void {
  adopt(store, LOOK_KEYS);
  stopScripts(store);
}

function give(store: Store, order: Order): Set<LookKey> {
  const { sim, level } = store.getState();
  const typedKeys = orderRun(sim.run, level.atmosphere, order);
  showRun(store, sim.run);
  return typedKeys;
}

export function callFunction(store: Store, name: string): void {
  give(store, { kind: 'call', name });
  if (functionsThatTouchLook(store.getState().sim.run.program).has(name)) showFog(store);
}

/** What a line sets itself goes into the level, as a slider's value would. What it starts runs on the clock. */
export function runTyped(store: Store, text: string): void {
  const [{ func: line, problems }, { run }] = [parseLine(text), store.getState().sim];
  const faults = [...problems, ...slipsIn(run.program, line)];
  addToLog(
    store,
    { tone: 'typed', text },
    ...faults.map(({ severity, message, at }) => ({ tone: severity, text: message, at })),
  );
  if (errorsIn({ problems }).length > 0) return;
  const [before, rampsBefore] = [run.machine.overrides, [...run.machine.ramps.values()]];
  run.machine.skipped.clear();
  const typedKeys = [...give(store, { kind: 'line', line })];
  const hasTouched =
    run.machine.overrides !== before || [...run.machine.ramps.values()].some((ramp) => !rampsBefore.includes(ramp));
  adopt(store, typedKeys);
  releaseLook(store, typedKeys);
  const skipped = skippedInWords(new Map([...run.machine.skipped].filter(([name]) => !PRINTERS.includes(name))));
  if (skipped && faults.length === 0) addToLog(store, { tone: 'note', text: skipped });
  if (hasTouched) showFog(store);
  if (hasTouched && isUnderWay(run) && store.getState().ui.isPaused)
    addToLog(store, { tone: 'note', text: 'The clock is paused. Play or scrub the timeline to see the rest.' });
}

/** Runs lines as a script would, so that they leave the level alone. */
export function playLines(store: Store, lines: readonly string[]): void {
  stopScripts(store);
  give(store, { kind: 'line', line: parseLine(lines.join('\n')).func });
  updateUi(store, { isPaused: false });
  showFog(store);
}

export function scrubScripts(store: Store, frame: number): void {
  const { sim, level } = store.getState();
  const run = replayed(sim.run, level.atmosphere, frame);
  run.machine.remarks.length = 0;
  updateUi(store, { isPaused: true });
  showRun(store, run);
  showFog(store);
}

export function scriptInEditor({ level, ui, sim }: State): NamedBytes | undefined {
  const { scripts } = level.atmosphere;
  const wanted = [ui.atmosphere.fileName, sim.run.program.functions.get('main')?.at.file];
  return wanted.flatMap((own) => scripts.find(({ name }) => name === own) ?? [])[0] ?? scripts[0];
}

export function editScript(store: Store, text: string, gesture?: Gesture): void {
  const [file, { scripts }] = [scriptInEditor(store.getState()), store.getState().level.atmosphere];
  if (!file) return;
  updateAtmosphereUi(store, { fileName: file.name });
  editAtmosphere(
    store,
    { scripts: scripts.with(scripts.indexOf(file), { ...file, bytes: encodeLike(file.bytes, text) }) },
    gesture,
  );
}

/** A script whose `main` sets the present look. */
export function lookAsScript(state: State): NamedBytes {
  return { name: 'main.bsl', bytes: encodeText(mainAsBsl(lookOf(state)).replaceAll('\n', '\r\n')) };
}
