// Putting another level in place of the open one.
import { formatDecimal } from '../common/text';
import { gameSizeInWords, LENGTH_UNITS, purposeOf, type Lattice, type OnGround } from '../terrain/core';
import { putLevel } from './edit';
import type { RunJob } from './jobs';
import { partOf, type LoadReason } from './mechanic';
import { clearNotices, notify } from './notices';
import type { Registry } from './registry';
import type { Level, State } from './state';
import type { Store } from './store';

/** As the level's game names a size, or else in vertices and metres. */
export function sizeInWords(terrain: Lattice & OnGround['terrain']): string {
  const { columns, rows, cellMeters } = terrain;
  const sidesMeters = [columns, rows].map((vertices) => (vertices - 1) * cellMeters);
  const purpose = purposeOf({ terrain });
  if (purpose === 'warcraft') return `${gameSizeInWords(purpose, terrain)} tiles`;
  if (purpose === 'spring') {
    const sidesElmos = sidesMeters.map((meters) => formatDecimal(meters * LENGTH_UNITS.spring.perMeter, 0));
    return `${gameSizeInWords(purpose, terrain)}, which is ${sidesElmos.join(' × ')} elmos`;
  }
  const isLarge = Math.min(...sidesMeters) >= 10_000;
  const sides = sidesMeters.map((meters) => formatDecimal(isLarge ? meters / 1000 : meters, 1));
  return `${columns} × ${rows} vertices, ${sides.join(' × ')} ${isLarge ? 'km' : 'm'}`;
}

/** One undo step called `name`. Earlier notices go, since they were about the level that has just gone. */
export function replaceLevel(store: Store, name: string, level: Level, announcement: string): void {
  putLevel(store, name, level);
  clearNotices(store);
  notify(store, 'info', announcement);
}

/** A stored level with every mechanic's slow migrations done, and warnings about any that failed. */
export async function upgraded(
  { mechanics }: Registry,
  stored: Level,
  runJob: RunJob,
): Promise<{ level: Level; warnings: string[] }> {
  let level = stored;
  const warnings: string[] = [];
  for (const mechanic of mechanics) {
    const result = await mechanic.upgrade?.(level, runJob);
    level = result?.level ?? level;
    if (result?.warning) warnings.push(result.warning);
  }
  return { level, warnings };
}

/** The level with what the mechanics carry over into it from the open one, and sentences that say so. */
export function asLoaded(state: State, wanted: Level, reason: LoadReason): { level: Level; remarks: string[] } {
  let level = wanted;
  const remarks: string[] = [];
  for (const mechanic of state.registry.mechanics) {
    const loaded = mechanic.onLoad?.(partOf(level, mechanic), state, reason);
    if (loaded && loaded.part !== partOf(level, mechanic)) level = { ...level, [mechanic.key]: loaded.part };
    if (loaded?.remark) remarks.push(loaded.remark);
  }
  return { level, remarks };
}

/** Lets the mechanics start what a newly loaded level runs. */
export function startLoadedLevel(store: Store, reason: LoadReason = 'user'): void {
  for (const mechanic of store.getState().registry.mechanics) mechanic.afterLoad?.(store, reason);
}

/** Replaces the level as a game loads one, which a mere change of ground does not. */
export function loadLevel(
  store: Store,
  name: string,
  wanted: Level,
  announcement: string,
  reason: LoadReason = 'user',
): void {
  const { level, remarks } = asLoaded(store.getState(), wanted, reason);
  replaceLevel(store, name, level, [announcement, ...remarks].join(' '));
  startLoadedLevel(store, reason);
}
