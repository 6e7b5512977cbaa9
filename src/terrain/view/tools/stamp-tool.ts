import type { PointerTool } from '../../../render/pointer-tools';
import { edit, notify, type Store } from '../../../store';
import { applyStamp, stockStampImage } from '../../core';

/** The stamp shows at the press, and follows the pointer until the release. */
export function createStampTool(store: Store): PointerTool {
  return {
    isInHand: ({ mode, tool }) => mode === 'sculpt' && tool === 'stamp',
    press(press, gesture) {
      const { level, ui } = store.getState();
      const ground = level.terrain;
      const name = ui.toolbox.stamp.image;
      const image = name === 'own' ? ui.ownStamp?.image : stockStampImage(name);
      if (!image) {
        notify(store, 'warning', 'Choose an image for the stamp first, in the Terrain panel.');
        return undefined;
      }
      let firmest = press.pressure;
      let shown = '';
      return {
        ground,
        sample: ({ pressure }) => (firmest = Math.max(firmest, pressure)),
        update(pointer) {
          const hit = pointer.ground(ground);
          const { toolbox, symmetry } = store.getState().ui;
          if (!hit) return;
          const { radius, height, heading, falloff } = toolbox.stamp;
          firmest = Math.max(firmest, pointer.pressure);
          const heightMeters = height * firmest * (pointer.isCommandHeld ? -1 : 1);
          const stamp = {
            x: hit.x,
            z: hit.z,
            radiusMeters: radius,
            heightMeters,
            headingDegrees: heading,
            falloff,
            symmetry,
          };
          if (shown === (shown = JSON.stringify(stamp))) return;
          edit(store, { kind: 'setTerrain', terrain: applyStamp(ground, { ...stamp, image }) }, gesture);
        },
      };
    },
  };
}
