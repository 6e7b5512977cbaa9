// A take is a recording of the unit on the workbench: the orders that it was given, by frame. The script is
// deterministic, so an edit or a step back replays the orders from Create. A take is short enough to need no snapshots.
import type { Terrain } from '../../../terrain/core';
import type { Posture } from '../machine/matrices';
import type { Rig, SourceLine } from '../machine/rig';
import type { Order } from '../sim/orders';
import type { UnitSim } from '../sim/state';
import { orderUnit, spawnUnit, tickUnit, type Environment } from '../sim/unit-sim';
import { rigOf } from '../units/unit-type';
import type { ScriptedUnit } from '../units/units';
import { trapsFor, type BreakpointHit } from './breakpoints';

/** Two minutes. */
const MAX_FRAMES = 3600;
const MAX_RECORDED_BYTES = 32 * 1024 * 1024;

export interface RecordedFrame extends Posture {
  readonly visible: readonly boolean[];
  readonly travelledMeters: number;
  readonly isMoving: boolean;
}

export interface Take {
  /** The unit's index among the level's. */
  readonly index: number;
  readonly startMeters: number;
  readonly orders: Map<number, Order[]>;
  sim: UnitSim;
  /** From frame 0 to the furthest that has been played, which may be past the present. */
  readonly frames: RecordedFrame[];
  /** The breakpoints that the last frame hit. The workbench shows the first. */
  readonly breaks: BreakpointHit[];
}

/** A take that is off the workbench. It holds no frames, since they can be played again. */
export interface ParkedTake extends Pick<Take, 'startMeters' | 'orders' | 'breaks'> {
  /** The rig that its breaks were hit on. */
  readonly rig: Rig;
  readonly presentFrame: number;
  readonly furthestFrame: number;
}

export function lastFrameFor({ model }: Rig): number {
  return Math.min(MAX_FRAMES, Math.floor(MAX_RECORDED_BYTES / (400 + 32 * model.pieces.length)));
}

function record({ sim: { machine, frame, travelledMeters, isMoving, isGone }, frames }: Take): void {
  const visible = machine.visible.map((isVisible) => isVisible && !isGone);
  const pose = machine.pose.slice();
  const positions = pose.subarray(0, pose.length / 2);
  const rotations = pose.subarray(pose.length / 2);
  frames[frame] = { positions, rotations, scales: machine.scales?.slice(), visible, travelledMeters, isMoving };
}

function applyDueOrders({ sim, orders }: Take, environment: Environment): void {
  for (const order of orders.get(sim.frame) ?? []) orderUnit(sim, environment, order);
}

function restart(take: Take, unit: ScriptedUnit, environment: Environment): void {
  take.sim = spawnUnit(unit, environment, { travelledMeters: take.startMeters, logsCalls: true });
  applyDueOrders(take, environment);
  record(take);
}

function advance(take: Take, environment: Environment, overwritesRecording: boolean): void {
  tickUnit(take.sim, environment);
  applyDueOrders(take, environment);
  if (overwritesRecording || take.sim.frame >= take.frames.length) record(take);
}

function armBreakpoints(
  take: Take,
  unit: ScriptedUnit,
  terrain: Terrain,
  breakpoints: readonly SourceLine[],
): Environment {
  take.breaks.length = 0;
  return { terrain, traps: trapsFor(rigOf(unit.type), breakpoints, take.breaks) };
}

export function beginTake(
  index: number,
  unit: ScriptedUnit,
  terrain: Terrain,
  startMeters: number,
  firstOrders: readonly Order[],
): Take {
  const sim = spawnUnit(unit, { terrain }, { travelledMeters: startMeters });
  const take = { index, startMeters, orders: new Map([[0, [...firstOrders]]]), sim, frames: [], breaks: [] };
  restart(take, unit, { terrain });
  return take;
}

/** Seeking ignores breakpoints, except when it goes to frame 0: that is the only way to stop inside Create. */
export function seekTake(take: Take, terrain: Terrain, frame: number, breakpoints: readonly SourceLine[] = []): void {
  const { unit } = take.sim;
  const environment = armBreakpoints(take, unit, terrain, frame === 0 ? breakpoints : []);
  if (frame < take.sim.frame || frame === 0) restart(take, unit, environment);
  while (take.sim.frame < Math.min(frame, lastFrameFor(take.sim.rig))) advance(take, environment, false);
}

/** Plays the same orders to the same frame, with a unit or orders that have changed. */
export function replayTake(take: Take, unit: ScriptedUnit, terrain: Terrain): void {
  const present = take.sim.frame;
  const furthest = take.frames.length - 1;
  take.frames.length = 0;
  restart(take, unit, { terrain });
  seekTake(take, terrain, furthest);
  seekTake(take, terrain, present);
}

export function parkTake({ startMeters, orders, breaks, sim, frames }: Take): ParkedTake {
  return { startMeters, orders, breaks, rig: sim.rig, presentFrame: sim.frame, furthestFrame: frames.length - 1 };
}

/** Plays a parked take to the frame where it was left, with the unit and the ground as they are now. */
export function resumeTake(parked: ParkedTake, index: number, unit: ScriptedUnit, terrain: Terrain): Take {
  const take = { ...beginTake(index, unit, terrain, parked.startMeters, []), orders: parked.orders };
  restart(take, unit, { terrain });
  seekTake(take, terrain, parked.furthestFrame);
  seekTake(take, terrain, parked.presentFrame);
  if (take.sim.rig === parked.rig) take.breaks.push(...parked.breaks);
  return take;
}

/** Advances one frame. At the end of the loop, or at the take's length limit, it goes back to the start. */
export function tickTake(
  take: Take,
  terrain: Terrain,
  breakpoints: readonly SourceLine[],
  loop: readonly [number, number] | null,
): void {
  const [from, to] = loop ?? [0, Infinity];
  if (take.sim.frame >= Math.min(to, lastFrameFor(take.sim.rig))) seekTake(take, terrain, from, breakpoints);
  else advance(take, armBreakpoints(take, take.sim.unit, terrain, breakpoints), true);
}

/** Adds an order at the present frame. Later orders are kept, except that a retarget removes later retargets. */
export function orderTake(take: Take, terrain: Terrain, order: Order, breakpoints: readonly SourceLine[] = []): void {
  const { sim, orders, frames } = take;
  const isPast = sim.frame < frames.length - 1;
  for (let frame = sim.frame; order.kind === 'retarget' && frame < frames.length; frame++)
    if (orders.has(frame))
      orders.set(
        frame,
        orders.get(frame)!.filter(({ kind }) => kind !== 'retarget'),
      );
  orders.set(sim.frame, [...(orders.get(sim.frame) ?? []), order]);
  orderUnit(sim, armBreakpoints(take, sim.unit, terrain, breakpoints), order);
  record(take);
  if (!isPast) return;
  const breaks = [...take.breaks];
  replayTake(take, sim.unit, terrain);
  take.breaks.push(...breaks);
}

export function dropOrders(take: Take, terrain: Terrain, frame: number): void {
  take.orders.delete(frame);
  replayTake(take, take.sim.unit, terrain);
}
