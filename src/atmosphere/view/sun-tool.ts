import { directionOf, dot } from '../../common/camera';
import { length, RADIANS_PER_DEGREE } from '../../common/maths';
import type { Pointer, PointerTool } from '../../render/pointer-tools';
import { isEditing, type Store } from '../../store';
import { discShareOf, skyOf, withDiscAt } from '../core';
import { editAtmosphere } from '../model';

/** A little more than the disc, so that a finger finds it. */
const GRAB_DEGREES = 3;

/** Drags the sun or the moon across the sky. Its height sets the hour, and its place to the side sets the bearing. */
export function createSunTool(store: Store): PointerTool {
  function isOnDisc(pointer: Pointer): boolean {
    const sky = skyOf(store.getState().level.atmosphere);
    const toDisc = directionOf(sky.direction.yawDegrees, sky.direction.pitchDegrees);
    const isNear = dot(pointer.ray()[1], toDisc) > Math.cos(GRAB_DEGREES * RADIANS_PER_DEGREE);
    return isNear && discShareOf(sky) > 0.2 && !pointer.ground();
  }

  return {
    // It goes before the tools that work on the ground, which have no use for the sky.
    priority: 2,
    isInHand: ({ atmosphere }) => atmosphere.placing === null && isEditing(store.getState()),
    isHandleAt: isOnDisc,
    press(pressed, gesture) {
      const atPress = store.getState().level.atmosphere;
      let hasMoved = false;
      return {
        update(pointer) {
          hasMoved ||= !pointer.screen.equals(pressed.screen);
          if (!hasMoved) return;
          const { x, y, z } = pointer.ray()[1];
          const yawDegrees = Math.atan2(x, -z) / RADIANS_PER_DEGREE;
          const pitchDegrees = Math.atan2(y, length(x, z)) / RADIANS_PER_DEGREE;
          editAtmosphere(store, 'Move the sun', withDiscAt(atPress, { yawDegrees, pitchDegrees }), gesture);
        },
      };
    },
  };
}
