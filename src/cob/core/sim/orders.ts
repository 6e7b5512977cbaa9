// What a player or an enemy can do to a unit, and the call-ins that the engine then makes.
import { unitVector, type Point } from '../../../common/maths';
import type { Terrain } from '../../../terrain/core';
import type { Context } from '../machine/context';
import { columnOf, transformed } from '../machine/matrices';
import { createUnit } from '../machine/run';
import { VALUE } from '../machine/state';
import { setUnitValue } from '../machine/unit-values';
import { dropTarget } from '../machine/weapons';
import { scriptSpeedOf } from '../program';
import { addToLog, type UnitTask, type UnitSim } from './state';
import { inMapElmos } from './world';

export type Order =
  | { readonly kind: 'call'; readonly name: string; readonly args: readonly number[] }
  | { readonly kind: 'patrol' | 'activate'; readonly isOn: boolean }
  /** At the unit's own speed, unless another is given. */
  | { readonly kind: 'walk'; readonly isOn: boolean; readonly elmosPerSecond?: number }
  | { readonly kind: 'task'; readonly task: UnitTask | null }
  | { readonly kind: 'retarget'; readonly target: Point }
  | { readonly kind: 'hit'; readonly from: Point }
  | { readonly kind: 'kill'; readonly severity: number }
  | { readonly kind: 'build' };

const HIT_PERCENT = 20;

/** What an order acts on: a unit, the ground under it, and the context in which its script runs. */
export interface Actor {
  readonly sim: UnitSim;
  readonly terrain: Terrain;
  readonly context: Context;
}

export function startUnit({ sim, context }: Actor, buildPercentLeft: number): void {
  context.machine.unitValues[VALUE.UPRIGHT] = Number(sim.unit.isUpright);
  createUnit(context, sim.weapons, buildPercentLeft);
}

export function setMoving({ sim, context }: Actor, isWanted: boolean): void {
  const isMoving = isWanted && sim.unit.elmosPerSecond > 0;
  if (isMoving === sim.isMoving) return;
  sim.isMoving = isMoving;
  context.script.tell(context, isMoving ? 'StartMoving' : 'StopMoving');
}

function directionTo({ terrain, context: { world, rig } }: Actor, target: Point): Point {
  const middle = transformed(world.bodyMatrix(), { x: 0, y: rig.model.heightElmos / 2, z: 0 });
  return unitVector(middle, inMapElmos(terrain, target));
}

export function setTask(actor: Actor, task: UnitTask | null): void {
  const { sim, context } = actor;
  const isFactory = sim.rig.functionIndexes.has('QueryBuildInfo');
  if (sim.task?.kind === 'work') context.script.tell(context, 'StopBuilding');
  if (isFactory && (sim.task?.kind === 'work' || task?.kind === 'work'))
    setUnitValue(context, VALUE.ACTIVATION, Number(task?.kind === 'work'));
  sim.task = task;
  sim.weapons.forEach(dropTarget);
  if (task?.kind === 'work')
    context.script.startBuilding(context, isFactory ? undefined : directionTo(actor, task.target));
}

/** A builder sprays only while its script has set INBUILDSTANCE. */
export function sprayNano({ sim: { machine, rig }, context }: Actor): void {
  if (!machine.unitValues[VALUE.INBUILDSTANCE]) return;
  context.world.emit({
    kind: 'nano',
    piece: rig.modelPieces[context.script.nanoPiece(context)] ?? -1,
  });
}

function hit({ sim, terrain, context }: Actor, from: Point): void {
  const toAttacker = unitVector(columnOf(context.world.bodyMatrix(), 3), inMapElmos(terrain, from));
  const percent = context.script.hit(context, toAttacker, HIT_PERCENT);
  sim.machine.unitValues[VALUE.HEALTH] = Math.max(sim.machine.unitValues[VALUE.HEALTH]! - percent, 1);
}

function kill({ sim, context }: Actor, severity: number): void {
  sim.task = null;
  sim.isMoving = false;
  sim.machine.unitValues[VALUE.HEALTH] = 0;
  sim.death = context.script.kill(context, severity) ?? { status: 'returned', result: -1 };
}

function callAndLogResult({ sim, context }: Actor, name: string, args: readonly number[]): void {
  const outcome = context.script.call(context, name, args);
  if (!outcome) addToLog(sim, 'warning', `there is no function ${name}`);
  else if (!outcome.isRunning) {
    const outputs = outcome.out.flatMap((value, index) =>
      value === args[index] ? [] : `, and set argument ${index + 1} to ${value}`,
    );
    addToLog(sim, 'print', `${name} returned ${outcome.result}${outputs.join('')}`);
  }
}

/** Any other order ends the patrol, since the patrol would override it. A dead unit ignores orders. */
export function applyOrder(actor: Actor, order: Exclude<Order, { kind: 'build' }>): void {
  const { sim, context } = actor;
  if (sim.death) return;
  if (sim.patrols) setTask(actor, null);
  sim.patrols = order.kind === 'patrol' && order.isOn;
  switch (order.kind) {
    case 'patrol':
      setTask(actor, null);
      if (!order.isOn) setMoving(actor, false);
      break;
    case 'call':
      callAndLogResult(actor, order.name, order.args);
      break;
    case 'walk':
      if (order.elmosPerSecond) setUnitValue(context, VALUE.MAX_SPEED, scriptSpeedOf(order.elmosPerSecond));
      setMoving(actor, order.isOn);
      break;
    case 'activate':
      setUnitValue(context, VALUE.ACTIVATION, Number(order.isOn));
      break;
    case 'task':
      setTask(actor, order.task);
      break;
    case 'retarget':
      if (sim.task) sim.task = { ...sim.task, target: order.target };
      break;
    case 'hit':
      hit(actor, order.from);
      break;
    case 'kill':
      kill(actor, order.severity);
  }
}
