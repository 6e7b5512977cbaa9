import type { Stance } from '../common/maths';

import { applyDabs, isSameGround, type Dab, type Terrain } from '../terrain/core';
import { frameLevel } from './camera';
import { fitUi } from './fit-ui';
import { recordEdit, stepOf, type Gesture, type History } from './history';
import type { Level } from './level';

import { fitSim } from './sim';
import type { Store } from './store';

/** Every change to a level is one of these. */
export type Command =
  | { readonly kind: 'sculpt'; readonly dabs: readonly Dab[] }
  | { readonly kind: 'setTerrain'; readonly terrain: Terrain }
  | { readonly kind: 'placeMount'; readonly start: Stance }
  | { readonly kind: 'replaceLevel'; readonly level: Level };

function applyCommand(level: Level, command: Command): Level {
  switch (command.kind) {
    case 'sculpt':
      return applyCommand(level, { kind: 'setTerrain', terrain: applyDabs(level.terrain, command.dabs) });
    case 'setTerrain':
      return command.terrain === level.terrain ? level : { ...level, terrain: command.terrain };
    case 'placeMount':
      return { ...level, mounts: { ...level.mounts, start: command.start } };
    case 'replaceLevel':
      return command.level;
  }
}

function showLevel(store: Store, level: Level, history: History): void {
  const { sim, simRevision, ui, level: before } = store.getState();
  const fitted = isSameGround(before.terrain, level.terrain) ? ui : fitUi(ui, before.terrain, level.terrain);
  const isCastSame =
    level.flight === before.flight &&
    level.cob === before.cob &&
    level.mounts === before.mounts &&
    level.atmosphere.scripts === before.atmosphere.scripts;
  store.setState({
    level,
    history,
    ui: fitted,
    sim: isCastSame ? sim : fitSim(sim, level),
    simRevision: simRevision + 1,
  });
}

export function edit(store: Store, command: Command, gesture: Gesture = Symbol()): void {
  const { level: before, history } = store.getState();
  const level = applyCommand(before, command);
  if (level !== before) showLevel(store, level, recordEdit(history, before, level, gesture));
}

function travel(store: Store, toward: keyof History, behind: keyof History): void {
  const { level, history } = store.getState();
  const target = history[toward].at(-1)?.level;
  if (!target) return;
  const steps = { [toward]: history[toward].slice(0, -1), [behind]: [...history[behind], stepOf(level, target, null)] };
  showLevel(store, target, { ...history, ...steps });
  // Other ground may lie a kilometre from where the camera looks.
  if (!isSameGround(target.terrain, level.terrain)) frameLevel(store);
}

export function undo(store: Store): void {
  travel(store, 'earlier', 'later');
}

export function redo(store: Store): void {
  travel(store, 'later', 'earlier');
}

/** Takes back a gesture that is still going on, and leaves nothing to redo. False if it is not the last edit. */
export function cancelGesture(store: Store, gesture: Gesture): boolean {
  const { earlier } = store.getState().history;
  const step = earlier.at(-1);
  if (step?.gesture === gesture) showLevel(store, step.level, { earlier: earlier.slice(0, -1), later: [] });
  return step?.gesture === gesture;
}
