// How the clock moves the units, and the take on the workbench.
import type { Point } from '../../common/maths';
import { distanceInSpace } from '../../common/vectors';
import type { Level, Simulation, State } from '../../store';
import type { Terrain } from '../../terrain/core';
import { fitUnitSims, orderTake, replayTake, TICKS_PER_FRAME, tickTake, tickUnit, type Take } from '../core';
import { horseAsTarget } from '../ties';
import type { CobSim } from './state';
import { showTake } from './take';

const LEAST_RETARGET_METERS = 0.01;

/** A take goes on through edits to its unit, and ends when another unit has its place. */
function fit(old: CobSim | undefined, { cob, terrain }: Level): CobSim {
  const take = old?.take;
  const unitBefore = take?.sim.unit;
  const fitted = fitUnitSims(old, cob, terrain);
  const unit = take && cob.units[take.index];
  if (!take || !unit || unit.route !== unitBefore?.route) return { ...fitted, take: null };
  const hasRestarted = fitted.units[take.index] !== take.sim;
  if (hasRestarted || unit.elmosPerSecond !== unitBefore.elmosPerSecond) replayTake(take, unit, terrain);
  return { ...fitted, units: fitted.units.with(take.index, take.sim), take };
}

/** The horse's movement goes into the take as orders, so that it can be played again without the horse. */
function trackHorse(take: Take, horse: Point, terrain: Terrain): void {
  const { task, frame, patrols } = take.sim;
  const hasMoved = task && distanceInSpace(task.target, horse) > LEAST_RETARGET_METERS;
  const isAtLastFrame = frame === take.frames.length - 1;
  if (hasMoved && !patrols && isAtLastFrame) orderTake(take, terrain, { kind: 'retarget', target: horse });
}

function tick({ take, units, ranks }: CobSim, state: State): void {
  if (state.sim.tick % TICKS_PER_FRAME !== 0) return;
  const { terrain } = state.level;
  const environment = { terrain };
  for (const unit of units) if (unit !== take?.sim) tickUnit(unit, environment);
  for (const rank of ranks) for (const unit of rank) tickUnit(unit, environment);
  if (!take) return;
  const { tracksHorse, breakpoints, loop } = state.ui.bench;
  if (tracksHorse) trackHorse(take, horseAsTarget(state), terrain);
  tickTake(take, terrain, breakpoints, loop);
  // A loop restarts the take with a new unit.
  units[take.index] = take.sim;
}

export const COB_SIMULATION: Simulation<CobSim> = {
  after: ['mounts'],
  fit,
  tick,
  beforeTicks({ take }, { ui }, count) {
    // Stepping or playing goes on from a breakpoint.
    if (take && (count > 0 || !ui.isPaused)) take.breaks.length = 0;
  },
  isHalted: ({ take }) => take !== null && take.breaks.length > 0,
  afterTicks: showTake,
};
