// What becomes of the atmosphere when a level is loaded, or its ground changes.
import { formatDecimal } from '../../common/text';
import type { GroundChange, LoadReason, State, Store } from '../../store';
import { STOCK_ATMOSPHERE, withInheritedFrustum, type Atmosphere, type FrustumKey } from '../core';
import { lookOf } from './look';
import { restartScripts } from './run';
import { INITIAL_ATMOSPHERE_UI, updateAtmosphereUi } from './state';

const INHERITED_KEYS: Readonly<Record<LoadReason, readonly FrustumKey[]>> = {
  user: ['fovDegrees', 'farUnits'],
  // A script may have left the far plane at 7 m, which would hide an example.
  example: ['fovDegrees'],
};

export function onNewGround(atmosphere: Atmosphere, change: GroundChange): Atmosphere {
  const { scenery } = atmosphere;
  if (change.kind === 'blank') return STOCK_ATMOSPHERE;
  if (!scenery) return atmosphere;
  // Its place and its floor's height belong to the old ground.
  if (change.kind === 'replaced') return { ...atmosphere, scenery: null };
  const { x, z } = change.mapPlace(scenery);
  return { ...atmosphere, scenery: { ...scenery, x, z } };
}

/** As in Oni, the fog is the new level's, while FOV and far plane stay unless it sets them. */
export function onLoad(loaded: Atmosphere, before: State, reason: LoadReason): { part: Atmosphere; remark?: string } {
  const part = withInheritedFrustum(lookOf(before), loaded, INHERITED_KEYS[reason]);
  const kept: string[] = [];
  if (part.fovDegrees !== loaded.fovDegrees) kept.push(`the FOV of ${formatDecimal(part.fovDegrees, 2)}°`);
  if (part.farUnits !== loaded.farUnits) kept.push(`the far plane of ${formatDecimal(part.farUnits, 0)} u`);
  return kept.length === 0 ? { part } : { part, remark: `As in Oni, it keeps ${kept.join(' and ')}.` };
}

/** The level's `main` runs. An example is shown as on a first visit, without aids or a log. */
export function afterLoad(store: Store, reason: LoadReason): void {
  if (reason === 'example') updateAtmosphereUi(store, INITIAL_ATMOSPHERE_UI);
  restartScripts(store);
}
