import type { Pointer, PointerTool } from '../../../render/pointer-tools';
import { editPart, notify, type Store } from '../../../store';
import { applyStamp, stockStampImage } from '../../core';
import { terrainToolInHand, withLayerForTool } from '../../model';
import { pressureOf } from './pen';

/** The stamp shows at the press, and follows the pointer until the release. */
export function createStampTool(store: Store): PointerTool {
  return {
    isInHand: (ui) => terrainToolInHand(ui) === 'stamp',
    press(press, gesture) {
      const { level, ui } = store.getState();
      const ground = level.terrain;
      const name = ui.toolbox.stamp.image;
      const image = name === 'own' ? ui.customStamp?.image : stockStampImage(name);
      if (!image) {
        notify(store, 'warning', 'Choose an image for the stamp first, in the Terrain panel.');
        return undefined;
      }
      let maxPressure = pressureOf(store, press);
      let shownKey = '';
      function sample(pointer: Pointer): void {
        maxPressure = Math.max(maxPressure, pressureOf(store, pointer));
      }
      return {
        ground,
        sample,
        update(pointer) {
          const hit = pointer.ground(ground);
          const { toolbox, symmetry } = store.getState().ui;
          if (!hit) return;
          const { radius, height, heading, falloff } = toolbox.stamp;
          sample(pointer);
          const heightMeters = height * maxPressure * (pointer.isCommandHeld ? -1 : 1);
          const stamp = {
            x: hit.x,
            z: hit.z,
            radiusMeters: radius,
            heightMeters,
            headingDegrees: heading,
            falloff,
            symmetry,
          };
          const key = JSON.stringify(stamp);
          if (key === shownKey) return;
          shownKey = key;
          const stamped = applyStamp(withLayerForTool(ground, toolbox, 'stamp'), { ...stamp, image });
          editPart(store, 'Stamp', 'terrain', () => stamped, gesture);
        },
      };
    },
  };
}
