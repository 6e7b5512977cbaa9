import type { Shown } from '../ui/page';
import { createBodiesView, createSkins } from './view';

export const shown: Shown = {
  show({ store, stage, runJob }) {
    const skins = createSkins(store, runJob);
    return { views: [createBodiesView(stage, skins)], whenDrawable: skins.whenLoaded };
  },
};
