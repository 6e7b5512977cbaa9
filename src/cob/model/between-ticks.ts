// Scripts run at 30 frames a second, and units are drawn between two of those.
import { lerp, type Point } from '../../common/maths';
import { blendOf, type State } from '../../store';
import { originAt, stanceOfUnit, TICKS_PER_FRAME, type UnitSim } from '../core';

/** From 0 at the scripts' last frame but one to 1 at their last. A paused clock shows the exact state. */
export function frameShareOf(state: State): number {
  return state.ui.isPaused ? 1 : ((state.sim.tick % TICKS_PER_FRAME) + blendOf(state)) / TICKS_PER_FRAME;
}

export function shownMetersOf(state: State, { last, travelledMeters }: UnitSim): number {
  return lerp(last.travelledMeters, travelledMeters, frameShareOf(state));
}

export function footOfUnit(state: State, unit: UnitSim): Point {
  const { terrain } = state.level;
  return originAt(unit.unit, terrain, stanceOfUnit(unit, terrain, shownMetersOf(state, unit)));
}
