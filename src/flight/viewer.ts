import { element } from '../ui/dom';
import type { ViewerPage } from '../ui/viewer';
import { createFlyersView } from './view';

export const viewer: ViewerPage = {
  show({ stage }) {
    // The flyers are shown as in a screenshot, without their labels and their lines to the ground.
    const showFlyers = createFlyersView(stage, element('div'));
    return { views: [(frame) => void showFlyers({ ...frame, isStill: true })] };
  },
};
