// Putting another level in place of the open one.
import { loadedAfter, type FrustumKey } from '../atmosphere/core';
import { formatDecimal } from '../common/text';
import type { Terrain } from '../terrain/core';
import { edit } from './commands';
import type { Level } from './level';
import { lookOf } from './look';
import { restartScripts } from './run';
import { clearNotices, notify, updateUi, type Store } from './store';

export function sizeInWords({ columns, rows, cellMeters }: Pick<Terrain, 'columns' | 'rows' | 'cellMeters'>): string {
  const sides = [columns, rows].map((vertices) => (vertices - 1) * cellMeters);
  const [unit, meters] = Math.min(...sides) >= 10_000 ? ['km', 1000] : ['m', 1];
  return `${columns} × ${rows} vertices, ${sides.map((side) => formatDecimal(side / meters, 1)).join(' × ')} ${unit}`;
}

/** One undo step. Earlier notices go, since they were about the level that has just gone. */
export function replaceLevel(store: Store, level: Level, announcement: string): void {
  edit(store, { kind: 'replaceLevel', level });
  clearNotices(store);
  notify(store, 'info', announcement);
}

/** As in Oni, the fog is the new level's, FOV and far plane stay unless it sets them, and its `main` runs. */
export function loadLevel(store: Store, level: Level, announcement: string, keys?: readonly FrustumKey[]): void {
  const atmosphere = loadedAfter(lookOf(store.getState()), level.atmosphere, keys);
  const kept = [
    atmosphere.fovDegrees !== level.atmosphere.fovDegrees && `the FOV of ${formatDecimal(atmosphere.fovDegrees, 2)}°`,
    atmosphere.farUnits !== level.atmosphere.farUnits && `the far plane of ${formatDecimal(atmosphere.farUnits, 0)} u`,
  ].filter(Boolean);
  if (kept.length === 0) replaceLevel(store, level, announcement);
  else replaceLevel(store, { ...level, atmosphere }, `${announcement} As in Oni, it keeps ${kept.join(' and ')}.`);
  restartScripts(store);
}

/** Another level is seen whole first, which the workbench would not allow. */
export function leaveBench(store: Store): void {
  if (store.getState().ui.editMode === 'script') updateUi(store, { mode: 'sculpt', editMode: 'sculpt' });
}
