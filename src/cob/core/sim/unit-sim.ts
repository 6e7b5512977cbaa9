// Plays the engine's part for a unit on the level: walks it along its route and makes its call-ins.
import { directionOf } from '../../../common/camera';
import { TICKS_PER_SECOND } from '../../../common/clock';
import { pointAlong } from '../../../common/maths';
import type { Terrain } from '../../../terrain/core';
import { ELMOS_PER_METER } from '../formats/model';
import type { Traps } from '../machine/context';
import { createContext, scriptOf } from '../machine/run';
import { createMachine, VALUE } from '../machine/state';
import { setUnitValue } from '../machine/unit-values';
import { createWeapon, updateWeapon, weaponsInScript } from '../machine/weapons';
import { FRAMES_PER_SECOND } from '../program';
import { rigOf } from '../units/unit-type';
import { radiusMetersOf, type ScriptedUnit } from '../units/units';
import { originAt, stanceOfUnit } from './body';
import { EFFECT_FRAMES } from './effects';
import { startUnit, applyOrder, setTask, setMoving, sprayNano, type Actor, type Order } from './orders';
import { addToLog, type UnitSim } from './state';
import { inMapElmos, LevelWorld, maxElmosPerFrameOf } from './world';

export const TICKS_PER_FRAME = TICKS_PER_SECOND / FRAMES_PER_SECOND;

// The patrol: walk, halt, then fire at one of a few points in the air.
const PATROL_FRAMES = 420;
const HALT_FRAME = 250;
const PATROL_AIMS_DEGREES = [[-50, 14], [35, 22], [-95, 10]] as const; // prettier-ignore

/** Shared among a unit's copies, so that a Lua script that leaks cannot take all memory. */
const FORMATION_SCRIPT_BYTES = 1000 * 2 ** 20;

export interface Environment {
  readonly terrain: Terrain;
  readonly traps?: Traps | undefined;
}

export interface SpawnOptions extends Partial<Pick<UnitSim, 'offset' | 'logsCalls' | 'frame' | 'log'>> {
  readonly travelledMeters: number;
  readonly seed?: number;
  readonly buildPercentLeft?: number;
}

function actorOf(sim: UnitSim, { terrain, traps }: Environment): Actor {
  return { sim, terrain, context: createContext(sim.rig, sim.machine, new LevelWorld(sim, terrain), traps) };
}

function rememberPose({ last, machine, travelledMeters }: UnitSim): void {
  last.travelledMeters = travelledMeters;
  last.pose.set(machine.pose);
}

export function spawnUnit(unit: ScriptedUnit, environment: Environment, options: SpawnOptions): UnitSim {
  const { travelledMeters, offset = { x: 0, z: 0 }, seed = 1, logsCalls = false, buildPercentLeft = 0 } = options;
  const rig = rigOf(unit.type);
  const machine = createMachine(rig, seed);
  machine.isWatched = logsCalls;
  machine.maxScriptBytes = Math.min(machine.maxScriptBytes, FORMATION_SCRIPT_BYTES / unit.count);
  const sim: UnitSim = {
    unit,
    rig,
    offset,
    machine,
    weapons: (unit.type.weapons ?? weaponsInScript(rig)).map(createWeapon),
    frame: options.frame ?? 0,
    travelledMeters,
    isMoving: false,
    patrols: false,
    task: null,
    death: null,
    isGone: false,
    last: { travelledMeters, pose: machine.pose.slice() },
    effects: [],
    log: options.log ?? [],
    logsCalls,
    bodyMatrixCache: null,
  };
  startUnit(actorOf(sim, environment), buildPercentLeft);
  rememberPose(sim);
  return sim;
}

/** Carries out an order at once, between two ticks, which is when the engine makes its call-ins. */
export function orderUnit(sim: UnitSim, environment: Environment, order: Order): void {
  if (order.kind === 'build') Object.assign(sim, spawnUnit(sim.unit, environment, { ...sim, buildPercentLeft: 100 }));
  else applyOrder(actorOf(sim, environment), order);
}

function patrol(actor: Actor): void {
  const { sim, terrain, context } = actor;
  const walks = sim.frame % PATROL_FRAMES < HALT_FRAME;
  setMoving(actor, walks);
  // An unarmed building neither walks nor fires, so its patrol switches it on and off instead.
  if (sim.unit.elmosPerSecond === 0 && sim.weapons.length === 0) setUnitValue(context, VALUE.ACTIVATION, Number(walks));
  if (walks && sim.task) setTask(actor, null);
  if (walks || sim.task) return;
  const [turn, pitch] = PATROL_AIMS_DEGREES[Math.floor(sim.frame / PATROL_FRAMES) % PATROL_AIMS_DEGREES.length]!;
  const stance = stanceOfUnit(sim, terrain, sim.travelledMeters);
  setTask(actor, {
    kind: 'attack',
    target: pointAlong(
      originAt(sim.unit, terrain, stance),
      directionOf(stance.headingDegrees + turn, pitch),
      16 * radiusMetersOf(sim.unit.type),
    ),
  });
}

function doTask(actor: Actor): void {
  const { sim, terrain, context } = actor;
  if (sim.task?.kind === 'work') sprayNano(actor);
  else if (sim.task)
    for (const weapon of sim.weapons) updateWeapon(context, weapon, inMapElmos(terrain, sim.task.target));
}

function moveAndDoTask(sim: UnitSim, environment: Environment): void {
  if (sim.patrols) patrol(actorOf(sim, environment));
  if (sim.isMoving) sim.travelledMeters += maxElmosPerFrameOf(sim) / ELMOS_PER_METER;
  if (sim.task) doTask(actorOf(sim, environment));
}

/** One Spring frame: movement and weapons, then the script. A unit under construction gains 1% and is idle. */
export function tickUnit(sim: UnitSim, environment: Environment): void {
  const { effects, machine } = sim;
  rememberPose(sim);
  sim.frame++;
  while (effects.length > 0 && sim.frame - effects[0]!.frame >= EFFECT_FRAMES) effects.shift();
  if (sim.isGone) return;
  if (machine.unitValues[VALUE.BUILD_PERCENT_LEFT]) machine.unitValues[VALUE.BUILD_PERCENT_LEFT]!--;
  else moveAndDoTask(sim, environment);
  scriptOf(sim.rig).tick(machine, () => actorOf(sim, environment).context);
  if (sim.death?.status !== 'returned' && sim.death?.status !== 'killed') return;
  sim.isGone = true;
  addToLog(
    sim,
    'print',
    sim.death.result < 0 ? 'It is gone' : `It is gone, and Killed chose wreck ${sim.death.result}`,
  );
}
