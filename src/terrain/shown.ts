import { memoByIdentity } from '../common/memo';
import type { Shown, StageContext } from '../ui/page';
import { createPatchGeometry, createTerrainView } from './view';

/** The ground's mesh and what other mechanics draw on it. They are made once, for the view and the Overlays panel. */
export const groundPartsOf = memoByIdentity((context: StageContext) => {
  const patches = createPatchGeometry();
  return { patches, addedOverlays: context.pages.flatMap((other) => other.groundOverlay?.(context, patches) ?? []) };
});

export const shown: Shown = {
  show(context) {
    const { patches, addedOverlays } = groundPartsOf(context);
    return { views: [createTerrainView(context, patches, addedOverlays)] };
  },
};
