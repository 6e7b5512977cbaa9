import type { Point, Stance } from '../../../common/maths';
import type { RiderClip, WeaponShape } from '../../core';

/** In the world. A bow's direction is where it shoots. */
export interface WeaponSwing {
  readonly grip: Point;
  readonly direction: Point;
  /** Along a blade's edge, or a bow's upper limb. */
  readonly up: Point;
  /** Positive turns the shoulders to the right. */
  readonly twistDegrees: number;
}

export interface RiderLook {
  readonly clip: RiderClip;
  /** From 0 to 1 through a mount, dismount, equip, brace or throw. */
  readonly share: number;
  /** Where he is on foot, where a mount starts, and where a dismount or a throw ends. */
  readonly ground: Stance & { readonly y: number; readonly metersPerSecond: number; readonly walkedMeters: number };
  /** Without a swing, the weapon is carried at rest in the right hand. */
  readonly weapon: { readonly shape: WeaponShape; readonly swing: WeaponSwing | null } | null;
}
