// What a ride is made of, the course that it runs on, and what it is given in a tick.
import type { Stance } from '../../../common/maths';
import { BODIES, type Body } from '../body';
import { sizeOfDummy, type Dummy } from '../combat/dummies';
import type { Fight } from '../combat/fight';
import type { Stand } from '../combat/snowplow';
import { activeSaddleOf } from '../tables/saddles';
import type { MountTables } from '../tables/tables';
import type { Boom, Look } from './camera';
import { feetMetersOf, type Ground, type Spot } from './footing';
import type { Cylinder, Obstacle, Touch } from './ground';
import { STICK_AT_REST, type Controls, type Stick } from './intent';
import type { Motion } from './movement';
import type { Rider } from './rider';
import type { Sight } from './sight';
import type { Wander } from './wander';

const MOUNT_REACH_METERS = 2;

export interface Course extends Ground {
  readonly tables: MountTables;
  readonly controls: Controls;
  readonly dummies: readonly Dummy[];
}

/** A press, as against something that is held. */
export type Order =
  | { readonly kind: 'seat' | 'mountAttack' | 'nextWeapon' }
  /** A loose sight drifts with the camera during a bow's draw. Only an older recording asks for that. */
  | { readonly kind: 'attack'; readonly isSightLoose?: true }
  | { readonly kind: 'equip'; readonly weapon: string | null }
  | { readonly kind: 'hurt'; readonly part: 'rider' | 'mount'; readonly damage: number };

export interface RideInput extends Stick, Look {
  readonly orders?: readonly Order[];
}

export const INPUT_AT_REST: RideInput = { ...STICK_AT_REST, lookYawDegrees: 0, lookPitchDegrees: 0 };

export interface Ride extends Fight {
  tick: number;
  readonly motion: Motion;
  readonly rider: Rider;
  readonly wander: Wander;
  boom: Boom;
  cameraMode: string;
  /** What a bow that is being drawn is aimed at. */
  sight: Sight | null;
  isSightLoose: boolean;
  /** How far holding the sight has turned the camera from the user's look. It fades after the shot. */
  sightTurn: Look;
  wetShare: number;
  /** What stopped the mount in this tick. */
  obstacle: Obstacle | undefined;
  /** The same with its name, or else what the mount slid along. */
  contact: Touch | undefined;
  /** Identifies the ground and props that everyone was last stood on. */
  groundToken: object;
  /** Why an order came to nothing, and when. */
  refusal: { readonly text: string; readonly tick: number } | null;
}

export function bodyOf(tables: MountTables): Body {
  return BODIES[activeSaddleOf(tables).saddle.body];
}

export function standOf(mount: Stance & Spot, course: Course, upMeters = 0): Stand {
  const { x, z, headingDegrees } = mount;
  return { x, y: feetMetersOf(course.terrain, mount, bodyOf(course.tables)) + upMeters, z, headingDegrees };
}

export function giantsOf({ dummies }: Ride): Cylinder[] {
  const giants = dummies.filter(({ home }) => home.isGiant);
  return giants.map(({ home, x, z, floorMeters }) => ({ x, z, floorMeters, ...sizeOfDummy(home) }));
}

/** How near its middle the rider must stand to mount. */
export function mountingMetersOf(body: Body): number {
  return body.halfLengthMeters + MOUNT_REACH_METERS;
}
