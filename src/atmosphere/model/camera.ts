// What the frustum gives the camera: its lens, and the view from outside.
import { axesOf, directionOf, type CameraPose } from '../../common/camera';
import { pointAlong } from '../../common/maths';
import { aboveGround, type Lens, type State, type Viewpoint } from '../../store';
import { fogAmountAt, NEAR_UNITS, ONI_FRUSTUM, ONI_UNITS_PER_METER } from '../core';
import { lookOf } from './look';

export function lensInEffect(state: State): Lens {
  const look = lookOf(state);
  return {
    fovDegrees: look.fovDegrees,
    nearMeters: NEAR_UNITS / ONI_UNITS_PER_METER,
    farMeters: look.farUnits / ONI_UNITS_PER_METER,
    fogAt: (depthMeters) => fogAmountAt(look, depthMeters),
  };
}

/** A place beside the camera from which its frustum shows, while that is asked for. */
export function viewFromOutside({ level, ui }: State, camera: CameraPose): Viewpoint | undefined {
  const { isOutside, outsideMeters } = ui.atmosphere;
  if (!isOutside) return undefined;
  const middle = pointAlong(camera, axesOf(camera).forward, 0.5 * outsideMeters);
  const aim = { yawDegrees: camera.yawDegrees + 62, pitchDegrees: -34 };
  // The drawer covers the bottom of the view, so the frustum is put above its middle.
  const eye = pointAlong(middle, directionOf(aim.yawDegrees - 6, aim.pitchDegrees + 5), -1.45 * outsideMeters);
  return { pose: aboveGround(level.terrain, { ...eye, ...aim }), fovDegrees: ONI_FRUSTUM.fovDegrees, seesAll: true };
}
