import type { Shown } from '../ui/page';
import { createSkyView, hookFog } from './view';

export const shown: Shown = {
  show: ({ stage, pages }) => ({
    views: [hookFog(stage), createSkyView(stage, (level) => pages.some((other) => other.drawsClouds?.(level)))],
  }),
};
