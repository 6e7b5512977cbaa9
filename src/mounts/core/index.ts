export * from './body';
export * from './combat/arms';
export * from './combat/arrows';
export * from './combat/dummies';
export * from './combat/fight';
export * from './combat/snowplow';
export * from './combat/swing';
export * from './data-table';
export * from './lab/cells-in-use';
export * from './lab/figures';
export * from './lab/recording';
export * from './lab/ride-script';
export * from './mount';
export * from './mounts';
export * from './params/cells';
export * from './params/controls';
export * from './params/ride-ui';
export * from './ride/camera';
export { sphereOfRider } from './ride/follow';
export * from './ride/footing';
export * from './ride/ground';
export * from './ride/intent';
export * from './ride/movement';
export * from './ride/ride';
export * from './ride/rider';
export * from './ride/rider-clip';
export { bodyOf, INPUT_AT_REST, type Course, type Order, type Ride, type RideInput } from './ride/state';
export { flagsOf } from './road-test/flags';
export type { Pilot } from './road-test/pilot';
export { topSpeedOf } from './road-test/plan';
export * from './road-test/run';
export * from './road-test/session';
export type { Visibility } from './road-test/sight';
export type { Flag, FlagKind } from './road-test/stretches';
export {
  SHORTEST_TRACK_METERS,
  stationIndexAt,
  stationNear,
  trackAlong,
  trackOf,
  type Station,
  type Track,
} from './road-test/track';
export * from './section';
export * from './tables/as-opened';
export * from './tables/columns';
export * from './tables/item-row';
export * from './tables/saddles';
export * from './tables/shared-rates';
export * from './tables/tables';
export * from './tables/tuning';
export * from './tables/typed-cell';
