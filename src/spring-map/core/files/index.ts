// All that reads and writes a map's files. It loads on first use.
import type { MapFit } from '../../../terrain/core';
import { draftEditedMap } from './edited-map';
import type { MapLevel } from './map-level';
import { draftNewMap, type MapDraft } from './new-map';
import { planMap, type MapPlan } from './plan';

export * from './carried-level';
export { mapFrameFor, sizeInGameWords } from './frame';
export { mapSourceOf, openWholeMap } from './open-map';
export { openedSmfOf, planMap } from './plan';
export { blockBakerOf, stripCountOf, tilesOfStrip } from './texture';

export async function draftMap(level: MapLevel, fit: MapFit): Promise<MapDraft & { readonly plan: MapPlan }> {
  const plan = planMap(level, fit);
  return { plan, ...(plan.openedSmf ? await draftEditedMap(level, plan) : draftNewMap(level, plan)) };
}
