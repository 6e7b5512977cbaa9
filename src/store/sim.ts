import { fitUnitSims, TICKS_PER_FRAME, tickUnit, type UnitInput, type UnitSim } from '../cob/core';
import { fitFlightSim, tickFlight, type FlightSim } from '../flight/core';
import { fitMountSim, tickMount, type MountSim, type Stick } from '../mounts/core';
import type { Level } from './level';

/** What the clock moves. Ticks change it in place; `State.simRevision` tells the views. */
export interface Sim {
  tick: number;
  /** The part of a tick that has passed since the last one. */
  owedTicks: number;
  readonly flight: FlightSim;
  readonly units: readonly UnitSim[];
  readonly mount: MountSim;
}

export interface TickInput {
  readonly stick: Stick;
  readonly units: UnitInput;
}

/** Starts afresh whatever the level has placed anew, and lets the rest run on. */
export function fitSim(sim: Sim | undefined, level: Level): Sim {
  return {
    tick: sim?.tick ?? 0,
    owedTicks: sim?.owedTicks ?? 0,
    flight: fitFlightSim(sim?.flight ?? [], level.flight),
    units: fitUnitSims(sim?.units ?? [], level.cob, level.terrain),
    mount: fitMountSim(sim?.mount, level.mounts),
  };
}

/** Depends on nothing but its arguments. Returns whether the units took their orders, as they do every second tick. */
export function tickSim(sim: Sim, level: Level, input: TickInput): boolean {
  sim.tick++;
  tickFlight(sim.flight, level.flight);
  tickMount(sim.mount, level.mounts, level.terrain, input.stick, sim.tick);
  if (sim.tick % TICKS_PER_FRAME !== 0) return false;
  for (const unit of sim.units) tickUnit(unit, level.terrain, input.units);
  return true;
}
