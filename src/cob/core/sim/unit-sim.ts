// Plays the engine's part for a unit on the level: walks it along its route and makes its call-ins.
import { directionOf } from '../../../common/camera';
import { TICKS_PER_SECOND } from '../../../common/clock';
import { pointAlong, type Place } from '../../../common/maths';
import { groundAt, type Terrain } from '../../../terrain/core';
import { ELMOS_PER_METER } from '../formats/model';
import type { Instruction } from '../machine/context';
import { createContext, tickMachine } from '../machine/scheduler';
import { createMachine } from '../machine/state';
import { setUnitValue, VALUE } from '../machine/unit-values';
import { createWeapon, updateWeapon, weaponsInScript } from '../machine/weapons';
import { FRAMES_PER_SECOND } from '../program';
import { rigOf } from '../units/unit-type';
import { reachMetersOf, type ScriptedUnit } from '../units/units';
import { stanceOfUnit } from './body';
import { EFFECT_FRAMES } from './effects';
import { create, obey, setJob, setMoving, work, type Actor, type Order } from './orders';
import { addToLog, type UnitSim } from './state';
import { inMapElmos, LevelWorld, maxElmosPerFrameOf } from './world';

export const TICKS_PER_FRAME = TICKS_PER_SECOND / FRAMES_PER_SECOND;

// The patrol: walk, halt, then fire at one of a few points in the air.
const PATROL_FRAMES = 420;
const HALT_FRAME = 250;
const PATROL_AIMS_DEGREES = [[-50, 14], [35, 22], [-95, 10]] as const; // prettier-ignore

/** The level, and the instructions to run where they are not the script's own. */
export interface Setting {
  readonly terrain: Terrain;
  readonly instructions?: readonly Instruction[] | undefined;
}

export interface Birth {
  readonly travelledMeters: number;
  readonly offset?: Place;
  readonly seed?: number;
  readonly isWatched?: boolean;
}

function actorOf(sim: UnitSim, { terrain, instructions }: Setting): Actor {
  return { sim, terrain, context: createContext(sim.rig, sim.machine, new LevelWorld(sim, terrain), instructions) };
}

function keepPose({ last, machine, travelledMeters }: UnitSim): void {
  last.travelledMeters = travelledMeters;
  last.positions.set(machine.positions);
  last.rotations.set(machine.rotations);
}

function freshParts(
  { type }: ScriptedUnit,
  seed: number,
): Pick<UnitSim, 'machine' | 'weapons' | 'isMoving' | 'patrols' | 'job' | 'death' | 'isGone'> {
  const rig = rigOf(type);
  const weapons = (type.weapons ?? weaponsInScript(rig)).map(createWeapon);
  return {
    machine: createMachine(rig, seed),
    weapons,
    isMoving: false,
    patrols: false,
    job: null,
    death: null,
    isGone: false,
  };
}

export function spawnUnit(unit: ScriptedUnit, setting: Setting, birth: Birth): UnitSim {
  const { travelledMeters, offset = { x: 0, z: 0 }, seed = 1, isWatched = false } = birth;
  const parts = freshParts(unit, seed);
  const last = {
    travelledMeters,
    positions: parts.machine.positions.slice(),
    rotations: parts.machine.rotations.slice(),
  };
  const sim: UnitSim = {
    unit,
    rig: rigOf(unit.type),
    offset,
    ...parts,
    frame: 0,
    travelledMeters,
    last,
    effects: [],
    log: [],
    isWatched,
  };
  create(actorOf(sim, setting), 0);
  keepPose(sim);
  return sim;
}

/** It is obeyed at once, as a call-in is: between this frame's tick and the next one's. */
export function orderUnit(sim: UnitSim, setting: Setting, order: Order): void {
  if (order.kind !== 'build') obey(actorOf(sim, setting), order);
  else create(actorOf(Object.assign(sim, freshParts(sim.unit, 1)), setting), 100);
}

function patrol(actor: Actor): void {
  const { sim, terrain, context } = actor;
  const walks = sim.frame % PATROL_FRAMES < HALT_FRAME;
  setMoving(actor, walks);
  // A building has no other way to show what it does.
  if (sim.unit.elmosPerSecond === 0 && sim.weapons.length === 0) setUnitValue(context, VALUE.ACTIVATION, Number(walks));
  if (walks && sim.job) setJob(actor, null);
  if (walks || sim.job) return;
  const [turn, pitch] = PATROL_AIMS_DEGREES[Math.floor(sim.frame / PATROL_FRAMES) % PATROL_AIMS_DEGREES.length]!;
  const stance = stanceOfUnit(sim, terrain, sim.travelledMeters);
  const foot = { ...stance, y: groundAt(terrain, stance) };
  setJob(actor, {
    kind: 'attack',
    target: pointAlong(foot, directionOf(stance.headingDegrees + turn, pitch), 16 * reachMetersOf(sim.unit.type)),
  });
}

function act(actor: Actor): void {
  const { sim, terrain, context } = actor;
  if (sim.patrols) patrol(actor);
  if (sim.isMoving) sim.travelledMeters += maxElmosPerFrameOf(sim) / ELMOS_PER_METER;
  const target = sim.job?.kind === 'attack' ? inMapElmos(terrain, sim.job.target) : null;
  for (const weapon of sim.weapons) if (target || weapon.hasTarget) updateWeapon(context, weapon, target);
  if (sim.job?.kind === 'work') work(actor);
}

/** One Spring frame: movement and weapons, then the script. A unit is built by a percent a frame, and idle till then. */
export function tickUnit(sim: UnitSim, setting: Setting): void {
  const { effects, machine } = sim;
  keepPose(sim);
  sim.frame++;
  while (effects.length > 0 && sim.frame - effects[0]!.frame >= EFFECT_FRAMES) effects.shift();
  if (sim.isGone) return;
  const actor = actorOf(sim, setting);
  if (machine.unitValues[VALUE.BUILD_PERCENT_LEFT]) machine.unitValues[VALUE.BUILD_PERCENT_LEFT]!--;
  else act(actor);
  tickMachine(actor.context);
  if (sim.death?.status !== 'returned' && sim.death?.status !== 'killed') return;
  sim.isGone = true;
  addToLog(
    sim,
    'print',
    sim.death.result < 0 ? 'It is gone' : `It is gone, and Killed chose wreck ${sim.death.result}`,
  );
}
