// How the clock moves the units, and the take on the workbench.
import type { Point } from '../../common/maths';
import { distanceInSpace } from '../../common/vectors';
import type { Level, Simulation, State } from '../../store';
import type { Terrain } from '../../terrain/core';
import { fitUnitSims, orderTake, replayTake, TICKS_PER_FRAME, tickTake, tickUnit, type Take } from '../core';
import { horseAsTarget } from '../ties';
import type { CobSim, ParkedBench } from './state';
import { showTake } from './take';

const LEAST_RETARGET_METERS = 0.01;

/**
 * The index that a unit has after an edit, or −1 if it is gone. Units have no ids, so one is known by its route. If that
 * has been moved, it is known by its place in the list and its type.
 */
function indexAfterEdit(old: CobSim, oldIndex: number, { id, cob: { units } }: Level): number {
  const { route, type } = old.units[oldIndex]!.unit;
  const index = units.findIndex((unit) => unit.route === route);
  if (index >= 0) return index;
  const wasMoved = id === old.levelId && units.length === old.units.length && units[oldIndex]!.type === type;
  return wasMoved ? oldIndex : -1;
}

function parkedAfterEdit(old: CobSim, level: Level): CobSim['parked'] {
  const moved = [...old.parked].map(([index, bench]) => [indexAfterEdit(old, index, level), bench] as const);
  return new Map(moved.filter(([index]) => index >= 0));
}

/** A take goes on through edits to its unit, and ends when the unit is gone or the level is another. */
function fit(old: CobSim | undefined, level: Level): CobSim {
  const { cob, terrain } = level;
  // These come first, since fitting gives the running units their new descriptions.
  const parked = old ? parkedAfterEdit(old, level) : new Map<number, ParkedBench>();
  const index = old?.take ? indexAfterEdit(old, old.take.index, level) : -1;
  const speedBefore = old?.take?.sim.unit.elmosPerSecond;
  const fitted = { ...fitUnitSims(old, cob, terrain), parked, levelId: level.id, take: null };
  const unit = cob.units[index];
  if (!old?.take || !unit) return fitted;
  const take = index === old.take.index ? old.take : { ...old.take, index };
  const hasRestarted = fitted.units[index] !== take.sim;
  if (hasRestarted || unit.elmosPerSecond !== speedBefore) replayTake(take, unit, terrain);
  return { ...fitted, units: fitted.units.with(index, take.sim), take };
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
