import type { View } from '../render/stage';
import type { Shown } from '../ui/page';
import { isCutFromPlanet } from './model';

export const shown: Shown = {
  drawsClouds: isCutFromPlanet,
  show(context) {
    let showClouds: View | undefined;
    context.loader.onFirstUse(
      'The clouds',
      ({ level }) => isCutFromPlanet(level),
      async () => {
        const { createLevelClouds } = await import('./view/over-level/clouds');
        showClouds = createLevelClouds(context);
      },
    );
    return { views: [(frame) => showClouds?.(frame)] };
  },
};
