import { fitRun, tickRun, type Run } from '../atmosphere/core';
import {
  fitUnitSims,
  orderTake,
  replayTake,
  TICKS_PER_FRAME,
  tickTake,
  tickUnit,
  type BenchUi,
  type Take,
  type UnitSims,
} from '../cob/core';
import type { Point } from '../common/maths';
import { distanceInSpace } from '../common/vectors';
import { fitFlightSim, tickFlight, type FlightSim } from '../flight/core';
import { bodyOf, fitMountSim, footingAt, tickMount, type MountSim, type RideInput } from '../mounts/core';
import { courseOf, type Level } from './level';

/** Of the saddle's height. */
const CHEST_SHARE = 0.8;

/** What the clock moves. Ticks change it in place; `State.simRevision` tells the views. */
export interface Sim extends UnitSims {
  tick: number;
  /** The part of a tick that has passed since the last one. */
  owedTicks: number;
  readonly flight: FlightSim;
  /** The recording of the unit on the workbench, while that is open. */
  take: Take | null;
  readonly mount: MountSim;
  /** The level's BSL, and the console's. */
  run: Run;
}

export interface TickInput {
  readonly ride: RideInput;
  readonly isGamepad?: boolean;
  readonly bench: Pick<BenchUi, 'breakpoints' | 'loop' | 'tracksHorse'>;
}

/** A take goes on through edits to its unit, and ends when another unit has its place. */
function fitUnits(sim: Sim | undefined, { cob, terrain }: Level): UnitSims & Pick<Sim, 'take'> {
  const take = sim?.take;
  const was = sim?.take?.sim.unit;
  const fitted = fitUnitSims(sim, cob, terrain);
  const unit = take && cob.units[take.index];
  if (!take || unit?.route !== was?.route || !unit) return { ...fitted, take: null };
  if (fitted.units[take.index] !== take.sim || unit.elmosPerSecond !== was?.elmosPerSecond)
    replayTake(take, unit, terrain);
  return { ...fitted, units: fitted.units.with(take.index, take.sim), take };
}

/** Starts afresh whatever the level has placed anew, and lets the rest run on. */
export function fitSim(sim: Sim | undefined, level: Level): Sim {
  return {
    tick: sim?.tick ?? 0,
    owedTicks: sim?.owedTicks ?? 0,
    flight: fitFlightSim(sim?.flight ?? [], level.flight),
    ...fitUnits(sim, level),
    mount: fitMountSim(sim?.mount, level.mounts.start, courseOf(level)),
    run: fitRun(sim?.run, level.atmosphere.scripts, level.atmosphere),
  };
}

export function horseAsTarget({ mount: { pose } }: Sim, { terrain, mounts }: Level): Point {
  const body = bodyOf(mounts.tables);
  return { x: pose.x, y: footingAt(terrain, pose, body) + CHEST_SHARE * body.seatMeters, z: pose.z };
}

/** The horse's movement goes into the take as orders, so that it can be played again without the horse. */
function trackHorse(take: Take, horse: Point, { terrain }: Level): void {
  const { job, frame } = take.sim;
  const hasMoved = job && distanceInSpace(job.target, horse) > 0.01;
  if (hasMoved && !take.sim.patrols && frame === take.frames.length - 1)
    orderTake(take, terrain, { kind: 'retarget', target: horse });
}

function tickUnits(sim: Sim, level: Level, { breakpoints, loop, tracksHorse }: TickInput['bench']): void {
  const { take, units, ranks } = sim;
  const setting = { terrain: level.terrain };
  for (const unit of units) if (unit !== take?.sim) tickUnit(unit, setting);
  for (const rank of ranks) for (const unit of rank) tickUnit(unit, setting);
  if (!take) return;
  if (tracksHorse) trackHorse(take, horseAsTarget(sim, level), level);
  tickTake(take, level.terrain, breakpoints, loop);
  units[take.index] = take.sim;
}

/** Depends on nothing but its arguments. */
export function tickSim(sim: Sim, level: Level, input: TickInput): void {
  sim.tick++;
  tickRun(sim.run, level.atmosphere);
  tickFlight(sim.flight, level.flight);
  tickMount(sim.mount, courseOf(level), input.ride, input.isGamepad);
  if (sim.tick % TICKS_PER_FRAME === 0) tickUnits(sim, level, input.bench);
}
