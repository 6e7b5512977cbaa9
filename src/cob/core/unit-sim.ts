// Plays the engine's part for a unit on the level: walks it along its route and makes its call-ins.
import { TICKS_PER_SECOND } from '../../common/clock';
import { wrapAngle, type Point } from '../../common/maths';
import { stanceOnRoute } from '../../common/route';
import { groundAt, halfExtentOf, type Terrain } from '../../terrain/core';
import { ELMOS_PER_METER } from './formats/s3o';
import { callIn } from './machine/interpreter';
import { createUnit, tickMachine } from './machine/scheduler';
import { createMachine, type Context, type Machine, type Thread } from './machine/state';
import { pieceInWorld } from './machine/unit-values';
import { FIXED_ONE, FRAMES_PER_SECOND } from './program';
import { rigOf, type Scripted, type ScriptedUnit } from './units';

export const TICKS_PER_FRAME = TICKS_PER_SECOND / FRAMES_PER_SECOND;
const SHOT_FRAMES = 30;

// The patrol: walk, halt, then aim and fire. The engine repeats the aim every 15 frames.
const PATROL_FRAMES = 420;
const HALT_FRAME = 250;
const AIM_EVERY_FRAMES = 15;
const RELOAD_FRAMES = 25;
const PATROL_AIMS_DEGREES = [[50, 14], [-35, 22], [95, 10]] as const; // prettier-ignore

export interface CallOrder {
  readonly name: string;
  readonly args: readonly number[];
}

/** The panel's say in a frame. Without `patrols`, the unit does only what it is called to do. */
export interface UnitInput {
  readonly patrols: boolean;
  readonly orders: readonly CallOrder[];
}

export interface Shot {
  /** Metres. */
  readonly origin: Point;
  readonly direction: Point;
  readonly frame: number;
}

export interface UnitSim {
  /** The unit that this began as. A level with another one starts afresh. */
  readonly unit: ScriptedUnit;
  machine: Machine;
  frame: number;
  isMoving: boolean;
  travelledMeters: number;
  /** The frame before, for views to blend from. */
  last: { travelledMeters: number; positions: Float32Array; rotations: Float32Array };
  aim: Thread | null;
  shots: Shot[];
  lastCall: string;
  lastMessage: string;
}

export function angleUnitsOf(degrees: number): number {
  return Math.round((wrapAngle(degrees, 360) * FIXED_ONE) / 360);
}

/** Spring's origin is the map's north-west corner. */
function contextOf(sim: UnitSim, terrain: Terrain): Context {
  const { route, type, elmosPerSecond } = sim.unit;
  const [stance, half] = [stanceOnRoute(route, sim.travelledMeters), halfExtentOf(terrain)];
  const elmos = (meters: number): number => meters * ELMOS_PER_METER;
  const maxElmosPerFrame = elmosPerSecond / FRAMES_PER_SECOND;
  return {
    rig: rigOf(type),
    machine: sim.machine,
    world: {
      positionElmos: { x: elmos(stance.x + half.x), y: elmos(groundAt(terrain, stance)), z: elmos(stance.z + half.z) },
      heading: angleUnitsOf(180 - stance.headingDegrees),
      elmosPerFrame: sim.isMoving ? maxElmosPerFrame : 0,
      maxElmosPerFrame,
      groundElmosAt: (x, z) =>
        elmos(groundAt(terrain, { x: x / ELMOS_PER_METER - half.x, z: z / ELMOS_PER_METER - half.z })),
      print: (values) => (sim.lastMessage = values.join(', ')),
      warn: (message) => (sim.lastMessage = message),
    },
  };
}

function poseOf({ machine, travelledMeters }: Pick<UnitSim, 'machine' | 'travelledMeters'>): UnitSim['last'] {
  return { travelledMeters, positions: machine.positions.slice(), rotations: machine.rotations.slice() };
}

function spawn(unit: ScriptedUnit, terrain: Terrain, travelledMeters: number): UnitSim {
  const body = { machine: createMachine(rigOf(unit.type)), travelledMeters };
  const idle = { frame: 0, isMoving: false, aim: null, shots: [], lastCall: 'Create()', lastMessage: '' };
  const sim: UnitSim = { unit, ...body, ...idle, last: poseOf(body) };
  createUnit(contextOf(sim, terrain));
  return { ...sim, last: poseOf(sim) };
}

export function fitUnitSims(sims: readonly UnitSim[], { units }: Scripted, terrain: Terrain): UnitSim[] {
  return units.map((unit, index) =>
    sims[index]?.unit === unit ? sims[index] : (sims.find((sim) => sim.unit === unit) ?? spawn(unit, terrain, 0)),
  );
}

function launchShot(sim: UnitSim, terrain: Terrain): void {
  const [context, half] = [contextOf(sim, terrain), halfExtentOf(terrain)];
  const { origin, forward } = pieceInWorld(context, callIn(context, 'QueryWeapon1', [-1])?.stack[0] ?? -1);
  const [x, y, z] = [
    origin.x / ELMOS_PER_METER - half.x,
    origin.y / ELMOS_PER_METER,
    origin.z / ELMOS_PER_METER - half.z,
  ];
  sim.shots.push({ origin: { x, y, z }, direction: forward, frame: sim.frame });
}

function obey(sim: UnitSim, terrain: Terrain, { name, args }: CallOrder): void {
  if (name === 'Create') Object.assign(sim, spawn(sim.unit, terrain, sim.travelledMeters));
  else {
    if (name === 'StartMoving' || name === 'StopMoving') sim.isMoving = name === 'StartMoving';
    if (name === 'FireWeapon1') launchShot(sim, terrain);
    const thread = callIn(contextOf(sim, terrain), name, args);
    if (name === 'AimWeapon1') sim.aim = thread ?? null;
    sim.lastCall = `${name}(${args.join(', ')})`;
  }
}

function patrolOrders({ frame, isMoving, aim, shots }: UnitSim): CallOrder[] {
  const phase = frame % PATROL_FRAMES;
  const shouldMove = phase < HALT_FRAME;
  if (shouldMove !== isMoving)
    return [shouldMove ? { name: 'StartMoving', args: [0] } : { name: 'StopMoving', args: [] }];
  if (shouldMove) return [];
  if (phase % AIM_EVERY_FRAMES === 0) {
    const aims = PATROL_AIMS_DEGREES[Math.floor(frame / PATROL_FRAMES) % PATROL_AIMS_DEGREES.length]!;
    return [{ name: 'AimWeapon1', args: aims.map(angleUnitsOf) }];
  }
  // The script allows a shot by returning exactly 1 from this halt's aim.
  const isAimed = phase > HALT_FRAME + AIM_EVERY_FRAMES && aim?.status === 'returned' && aim.result === 1;
  return isAimed && shots.every((shot) => frame - shot.frame >= RELOAD_FRAMES)
    ? [{ name: 'FireWeapon1', args: [] }]
    : [];
}

/** One Spring frame: call-ins, movement, then the script. */
export function tickUnit(sim: UnitSim, terrain: Terrain, input: UnitInput): void {
  sim.last = poseOf(sim);
  for (const order of input.orders) obey(sim, terrain, order);
  if (input.patrols) for (const order of patrolOrders(sim)) obey(sim, terrain, order);
  if (sim.isMoving) sim.travelledMeters += sim.unit.elmosPerSecond / FRAMES_PER_SECOND / ELMOS_PER_METER;
  tickMachine(contextOf(sim, terrain));
  sim.frame++;
  sim.shots = sim.shots.filter((shot) => sim.frame - shot.frame < SHOT_FRAMES);
}
