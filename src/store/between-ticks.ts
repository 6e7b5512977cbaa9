import { stanceOfUnit, TICKS_PER_FRAME, type UnitSim } from '../cob/core';
import { TICKS_PER_SECOND } from '../common/clock';
import { lerp, type Point } from '../common/maths';
import { groundAt } from '../terrain/core';
import type { State } from './store';

/** Where views draw between the last tick but one (0) and the last (1). A paused clock shows the exact state. */
export function blendOf({ sim, ui }: State): number {
  return ui.isPaused ? 1 : sim.owedTicks;
}

/** For looks alone, such as wing beats and ripples. */
export function secondsOf(state: State): number {
  return (state.sim.tick + blendOf(state)) / TICKS_PER_SECOND;
}

/** Likewise, between the scripts' last frame but one and their last. */
export function frameShareOf(state: State): number {
  return state.ui.isPaused ? 1 : ((state.sim.tick % TICKS_PER_FRAME) + blendOf(state)) / TICKS_PER_FRAME;
}

export function shownMetersOf(state: State, { last, travelledMeters }: UnitSim): number {
  return lerp(last.travelledMeters, travelledMeters, frameShareOf(state));
}

export function footOfUnit(state: State, unit: UnitSim): Point {
  const { x, z } = stanceOfUnit(unit, state.level.terrain, shownMetersOf(state, unit));
  return { x, y: groundAt(state.level.terrain, { x, z }), z };
}
