import { counted } from '../../common/text';
import type { SceneSource } from '../../store';
import { propScene, propsInScene } from '../core';

export const PLACEMENT_SCENE: SceneSource = {
  contents(level) {
    const count = propsInScene(level).length;
    const hiddenCount = level.placement.props.filter(({ isHidden }) => isHidden).length;
    const without = hiddenCount > 0 ? ` (not the ${hiddenCount.toLocaleString('en')} hidden)` : '';
    return count + hiddenCount > 0 ? [counted(count, 'tree or prop', 'trees and props') + without] : [];
  },
  describe: (level) => propScene(level),
};
