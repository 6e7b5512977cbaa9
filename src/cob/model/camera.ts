// The camera on the unit of the workbench.
import { tanHalfFov } from '../../common/camera';
import { pointAlong, type Point } from '../../common/maths';
import { atan2Degrees } from '../../common/portable-maths';
import { FREE_WIDTH_SHARE, lensOf, lookAt, updateUi, type State, type Store } from '../../store';
import { modelSizeOf, stanceOfUnit } from '../core';
import { WORKBENCH_HEIGHT } from './bench-ui';
import { footOfUnit } from './between-ticks';

/** The toolbar and the status line, as shares of a usual window's height. */
const TOOLBAR_SHARE = 0.06;
const STATUS_LINE_SHARE = 0.05;
const FRAME_MARGIN = 1.15;
/** A stride is best keyed from nearly the side, with room under the feet for their handles. */
const KEYS_VIEW = { turnDegrees: -35, heightShare: 0.8 };

/** Roughly the space that the unit on the workbench takes up. */
export function sphereOfUnit(state: State): { centre: Point; radiusMeters: number } | undefined {
  const unit = state.sim.cob.take?.sim;
  if (!unit) return undefined;
  const foot = footOfUnit(state, unit);
  const { radiusMeters, topMeters } = modelSizeOf(unit.rig.model);
  return { centre: { ...foot, y: foot.y + topMeters / 2 }, radiusMeters };
}

/** Puts the unit in the middle of what the drawer and the panels leave free. False if there is none. */
export function frameUnit(store: Store): boolean {
  const state = store.getState();
  const { level, sim, ui } = state;
  const unit = sim.cob.take?.sim;
  const sphere = sphereOfUnit(state);
  if (!unit || !sphere) return false;
  const slope = tanHalfFov(lensOf(state).fovDegrees);
  const foot = footOfUnit(state, unit);
  const drawerShare = ui.cardHeights[WORKBENCH_HEIGHT.id] ?? WORKBENCH_HEIGHT.usualShare;
  const freeHeightShare = Math.max(1 - drawerShare - TOOLBAR_SHARE - STATUS_LINE_SHARE, 0.2);
  const { headingDegrees } = stanceOfUnit(unit, level.terrain, unit.travelledMeters);
  const distanceMeters = (FRAME_MARGIN * sphere.radiusMeters) / (slope * freeHeightShare);
  if (ui.sheet.isOpen) {
    const centre = pointAlong(foot, { x: 0, y: 1, z: 0 }, KEYS_VIEW.heightShare * (sphere.centre.y - foot.y));
    lookAt(store, centre, headingDegrees + KEYS_VIEW.turnDegrees, distanceMeters);
  } else lookAt(store, sphere.centre, headingDegrees, distanceMeters);

  const { camera } = store.getState().ui;
  const rightDegrees = atan2Degrees((1 - FREE_WIDTH_SHARE) * slope * ui.aspect, 1);
  const downDegrees = atan2Degrees((1 - freeHeightShare - 2 * TOOLBAR_SHARE) * slope, 1);
  updateUi(store, {
    camera: {
      ...camera,
      yawDegrees: camera.yawDegrees + rightDegrees,
      pitchDegrees: Math.max(camera.pitchDegrees - downDegrees, -90),
    },
    returnCamera: null,
    bench: { ...ui.bench, followed: foot },
  });
  return true;
}

/** Moves the camera as far as the unit has moved, whether it walked or was scrubbed there. */
export function followUnit(store: Store): void {
  const state = store.getState();
  const { take } = state.sim.cob;
  if (!take) return;
  const { bench, camera } = state.ui;
  const to = footOfUnit(state, take.sim);
  const from = bench.followed;
  if (from && to.x === from.x && to.y === from.y && to.z === from.z) return;
  const movedCamera =
    from && bench.follows
      ? { ...camera, x: camera.x + to.x - from.x, y: camera.y + to.y - from.y, z: camera.z + to.z - from.z }
      : camera;
  updateUi(store, { camera: movedCamera, bench: { ...bench, followed: to } });
}
