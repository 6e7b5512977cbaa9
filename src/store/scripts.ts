// What the user does to the level's BSL: calls, console lines, scrubbing and edits.
import {
  errorsIn,
  functionsThatTouchLook,
  isUnderWay,
  LOOK_KEYS,
  mainAsBsl,
  orderRun,
  parseLine,
  replayed,
  skippedInWords,
  slipsIn,
  transitionAsBsl,
  withoutPrinters,
  type Atmosphere,
  type Look,
  type LookKey,
  type Order,
} from '../atmosphere/core';
import type { NamedBytes } from '../common/bytes';
import { encodeLike, encodeText } from '../common/text';
import { descendIfFogbound } from './camera';
import { edit } from './commands';
import type { Gesture } from './history';
import { lookOf, releaseLook, updateAtmosphereUi } from './look';
import { addToLog, showRun, stopScripts } from './run';
import { updateUi, type State, type Store } from './store';

export function editAtmosphere(store: Store, changes: Partial<Atmosphere>, gesture?: Gesture): void {
  const { level } = store.getState();
  edit(store, { kind: 'replaceLevel', level: { ...level, atmosphere: { ...level.atmosphere, ...changes } } }, gesture);
}

/** In clear view a change of fog would seem to do nothing. */
function showFog(store: Store): void {
  if (!store.getState().ui.clearView) return;
  updateUi(store, { clearView: false });
  descendIfFogbound(store);
}

export function hasScriptedLook({ sim: { run } }: State): boolean {
  return isUnderWay(run) || Object.keys(run.machine.overrides).length > 0;
}

function adopt(store: Store, keys: readonly LookKey[]): void {
  const look = lookOf(store.getState());
  const { atmosphere } = store.getState().level;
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
  const { func: line, problems } = parseLine(text);
  const { run } = store.getState().sim;
  const faults = [...problems, ...slipsIn(run.program, line)];
  addToLog(
    store,
    { tone: 'typed', text },
    ...faults.map(({ severity, message, at }) => ({ tone: severity, text: message, at })),
  );
  if (errorsIn({ problems }).length > 0) return;
  const before = run.machine.overrides;
  const rampsBefore = [...run.machine.ramps.values()];
  run.machine.skipped.clear();
  const typedKeys = [...give(store, { kind: 'line', line })];
  const hasTouched =
    run.machine.overrides !== before || [...run.machine.ramps.values()].some((ramp) => !rampsBefore.includes(ramp));
  adopt(store, typedKeys);
  releaseLook(store, typedKeys);
  const skipped = skippedInWords(withoutPrinters(run.machine.skipped));
  if (skipped && faults.length === 0) addToLog(store, { tone: 'note', text: skipped });
  if (hasTouched) showFog(store);
  if (hasTouched && isUnderWay(run) && store.getState().ui.isPaused)
    addToLog(store, { tone: 'note', text: 'The clock is paused. Play or scrub the timeline to see the rest.' });
}

/** The look in effect. While a transition is played, that is the one which it will end on. */
function transitionEndOf(state: State): Look {
  const { orders, machine } = state.sim.run;
  const first = orders[0]?.order;
  const endsOn = first?.kind === 'line' && isUnderWay(state.sim.run) && first.endsOn;
  const played = endsOn
    ? LOOK_KEYS.filter((key) => key in machine.overrides).map((key) => [key, endsOn[key]] as const)
    : [];
  return { ...lookOf(state), ...Object.fromEntries(played) };
}

/** The BSL that leads from the kept look to the present one. None until a look is kept. */
export function transitionLinesOf(state: State): string[] {
  const { keptLook, transitionFrames } = state.ui.atmosphere;
  return keptLook ? transitionAsBsl(keptLook, transitionEndOf(state), transitionFrames) : [];
}

/** Runs its lines as a script would, so that they leave the level alone. */
export function playTransition(store: Store): void {
  const lines = transitionLinesOf(store.getState());
  const endsOn = transitionEndOf(store.getState());
  stopScripts(store);
  give(store, { kind: 'line', line: parseLine(lines.join('\n')).func, endsOn });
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
  const file = scriptInEditor(store.getState());
  const { scripts } = store.getState().level.atmosphere;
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
