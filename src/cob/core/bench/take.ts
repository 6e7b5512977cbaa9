// A take is the life of the unit on the workbench: the orders that it got, by frame. All else follows from those, so
// an edit or a step back plays them again from Create. A take is short, so that needs no snapshots.
import type { Terrain } from '../../../terrain/core';
import type { Posture } from '../machine/matrices';
import type { Rig, SourceLine } from '../machine/rig';
import type { Order } from '../sim/orders';
import type { UnitSim } from '../sim/state';
import { orderUnit, spawnUnit, tickUnit, type Setting } from '../sim/unit-sim';
import { rigOf } from '../units/unit-type';
import type { ScriptedUnit } from '../units/units';
import { trapsFor, type Break } from './breakpoints';

/** Two minutes. */
const MAX_FRAMES = 3600;
const MAX_RECORDED_BYTES = 32 * 1024 * 1024;

export interface RecordedFrame extends Posture {
  readonly visible: readonly boolean[];
  readonly travelledMeters: number;
  readonly isMoving: boolean;
}

export interface Take {
  /** Which of the level's units it is of. */
  readonly index: number;
  readonly startMeters: number;
  readonly orders: Map<number, Order[]>;
  sim: UnitSim;
  /** From frame 0 to the furthest that has been played, which may be past the present. */
  readonly frames: RecordedFrame[];
  /** The breakpoints that the last frame ran into. The first is on show. */
  readonly breaks: Break[];
}

export function lastFrameFor({ model }: Rig): number {
  return Math.min(MAX_FRAMES, Math.floor(MAX_RECORDED_BYTES / (400 + 32 * model.pieces.length)));
}

function record({ sim: { machine, frame, travelledMeters, isMoving, isGone }, frames }: Take): void {
  const visible = machine.visible.map((isVisible) => isVisible && !isGone);
  const pose = machine.pose.slice();
  const positions = pose.subarray(0, pose.length / 2);
  const rotations = pose.subarray(pose.length / 2);
  frames[frame] = { positions, rotations, visible, travelledMeters, isMoving };
}

function obeyOrders({ sim, orders }: Take, setting: Setting): void {
  for (const order of orders.get(sim.frame) ?? []) orderUnit(sim, setting, order);
}

function restart(take: Take, unit: ScriptedUnit, setting: Setting): void {
  take.sim = spawnUnit(unit, setting, { travelledMeters: take.startMeters, isWatched: true });
  obeyOrders(take, setting);
  record(take);
}

function advance(take: Take, setting: Setting, isRecorded: boolean): void {
  tickUnit(take.sim, setting);
  obeyOrders(take, setting);
  if (isRecorded || take.sim.frame >= take.frames.length) record(take);
}

function trapping(take: Take, unit: ScriptedUnit, terrain: Terrain, breakpoints: readonly SourceLine[]): Setting {
  take.breaks.length = 0;
  return { terrain, traps: trapsFor(rigOf(unit.type), breakpoints, take.breaks) };
}

export function beginTake(
  index: number,
  unit: ScriptedUnit,
  terrain: Terrain,
  startMeters: number,
  first: readonly Order[],
): Take {
  const sim = spawnUnit(unit, { terrain }, { travelledMeters: startMeters });
  const take = { index, startMeters, orders: new Map([[0, [...first]]]), sim, frames: [], breaks: [] };
  restart(take, unit, { terrain });
  return take;
}

/** Breakpoints count only in Create, where they could otherwise never be reached. */
export function seekTake(take: Take, terrain: Terrain, frame: number, breakpoints: readonly SourceLine[] = []): void {
  const { unit } = take.sim;
  const setting = trapping(take, unit, terrain, frame === 0 ? breakpoints : []);
  if (frame < take.sim.frame || frame === 0) restart(take, unit, setting);
  while (take.sim.frame < Math.min(frame, lastFrameFor(take.sim.rig))) advance(take, setting, false);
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

/** One frame on, or back to the start of the loop. At its full length, a take plays again. */
export function tickTake(
  take: Take,
  terrain: Terrain,
  breakpoints: readonly SourceLine[],
  loop: readonly [number, number] | null,
): void {
  const [from, to] = loop ?? [0, Infinity];
  if (take.sim.frame >= Math.min(to, lastFrameFor(take.sim.rig))) seekTake(take, terrain, from, breakpoints);
  else advance(take, trapping(take, take.sim.unit, terrain, breakpoints), true);
}

/** Adds an order at the present frame. Later orders stay, but for the later moves of a target that is moved now. */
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
  orderUnit(sim, trapping(take, sim.unit, terrain, breakpoints), order);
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
