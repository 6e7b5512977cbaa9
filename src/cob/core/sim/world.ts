import { wrapAngle, type Place, type Point } from '../../../common/maths';
import { haveSameItems } from '../../../common/memo';
import { groundAt, halfExtentOf, surfaceAt, type Terrain } from '../../../terrain/core';
import { ELMOS_PER_METER } from '../formats/model';
import type { Emission, World } from '../machine/context';
import { columnOf, type Matrix } from '../machine/matrices';
import type { SourceLine } from '../machine/rig';
import { UNSET_SPEED, VALUE } from '../machine/state';
import type { Weapon } from '../machine/weapons';
import { FIXED_ONE, FRAMES_PER_SECOND } from '../program';
import { bodyMatrixOf, stanceOfUnit } from './body';
import { addEffects } from './effects';
import { addToLog, type UnitSim } from './state';

/** The engine calls these many times a second, so they would flood the log. */
const UNLOGGED_CALL_INS = /^(Query|AimFrom|BlockShot)/;
const MAX_ECHO_LENGTH = 500;

/** Spring's origin is the map's north-west corner. */
export function inMapElmos(terrain: Terrain, { x, y, z }: Point): Point {
  const half = halfExtentOf(terrain);
  return { x: (x + half.x) * ELMOS_PER_METER, y: y * ELMOS_PER_METER, z: (z + half.z) * ELMOS_PER_METER };
}

/** A script may override the unit's top speed, unless the unit cannot move at all. */
export function maxElmosPerFrameOf({ unit, machine }: UnitSim): number {
  const scriptSpeed = machine.unitValues[VALUE.MAX_SPEED]!;
  return scriptSpeed === UNSET_SPEED || unit.elmosPerSecond === 0
    ? unit.elmosPerSecond / FRAMES_PER_SECOND
    : scriptSpeed / FIXED_ONE;
}

/** The level as a script sees it. Values are computed on demand, since most frames ask for none. */
export class LevelWorld implements World {
  readonly #sim: UnitSim;
  readonly #terrain: Terrain;

  constructor(sim: UnitSim, terrain: Terrain) {
    this.#sim = sim;
    this.#terrain = terrain;
  }

  #placeAt(x: number, z: number): Place {
    const half = halfExtentOf(this.#terrain);
    return { x: x / ELMOS_PER_METER - half.x, z: z / ELMOS_PER_METER - half.z };
  }

  bodyMatrix(): Matrix {
    const sim = this.#sim;
    // Cached, because every weapon asks for it in every frame, mostly while the unit stands still.
    const inputs = [this.#terrain, sim.unit, sim.travelledMeters, sim.machine.unitValues[VALUE.UPRIGHT]];
    const cache = sim.bodyMatrixCache;
    if (cache && haveSameItems(cache.inputs, inputs)) return cache.matrix;
    const inMeters = bodyMatrixOf(sim, this.#terrain);
    const { x, y, z } = inMapElmos(this.#terrain, columnOf(inMeters, 3));
    const matrix = [...inMeters.slice(0, 12).map((value) => value * ELMOS_PER_METER), x, y, z, 1];
    sim.bodyMatrixCache = { inputs, matrix };
    return matrix;
  }

  heading(): number {
    const { headingDegrees } = stanceOfUnit(this.#sim, this.#terrain, this.#sim.travelledMeters);
    return (Math.round((wrapAngle(180 - headingDegrees, 360) * FIXED_ONE) / 360) << 16) >> 16;
  }

  elmosPerFrame(): number {
    return this.#sim.isMoving ? this.maxElmosPerFrame() : 0;
  }

  maxElmosPerFrame(): number {
    return maxElmosPerFrameOf(this.#sim);
  }

  groundAt(x: number, z: number): number {
    return groundAt(this.#terrain, this.#placeAt(x, z)) * ELMOS_PER_METER;
  }

  surfaceAt(x: number, z: number): number {
    return surfaceAt(this.#terrain, this.#placeAt(x, z)) * ELMOS_PER_METER;
  }

  weapon(number: number): Weapon | undefined {
    return this.#sim.weapons.find((weapon) => weapon.number === number);
  }

  emit(emission: Emission): void {
    addEffects(this.#sim, this.#terrain, emission);
  }

  print(values: number[]): void {
    if (this.#sim.logsCalls) addToLog(this.#sim, 'print', `PRINT ${values.join(', ')}`);
  }

  echo(text: string): void {
    if (this.#sim.logsCalls) addToLog(this.#sim, 'print', text.slice(0, MAX_ECHO_LENGTH));
  }

  warn(problem: string, place?: SourceLine): void {
    addToLog(this.#sim, 'warning', problem, place);
  }

  onCall(name: string, values: readonly number[]): void {
    if (this.#sim.logsCalls && !UNLOGGED_CALL_INS.test(name))
      addToLog(this.#sim, 'call', `${name}(${values.join(', ')})`);
  }
}
