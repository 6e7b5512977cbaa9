import type { Shown } from '../ui/page';
import { createBoxesView } from './view/boxes';
import { createPropsView } from './view/props';

export const shown: Shown = {
  show({ store, stage }) {
    const props = createPropsView(store, stage);
    return { views: [props.view, createBoxesView(stage)], whenDrawable: props.whenLoaded };
  },
};
