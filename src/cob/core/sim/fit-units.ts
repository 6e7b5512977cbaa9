import type { Place } from '../../../common/maths';
import type { Terrain } from '../../../terrain/core';
import { rigOf } from '../units/unit-type';
import { radiusMetersOf, type ScriptedUnits, type ScriptedUnit } from '../units/units';
import type { UnitSim } from './state';
import { orderUnit, spawnUnit, tickUnit } from './unit-sim';

/** Each copy in a formation gets a head start of up to this many frames, so that they do not march in step. */
const STAGGER_FRAMES = 32;

export interface UnitSims {
  /** One for each of the level's units. */
  readonly units: UnitSim[];
  /** For each of those, the extra copies that march in formation with it. */
  readonly ranks: readonly (readonly UnitSim[])[];
}

/** The copies fill square rings around the unit itself. `number` counts from 1. */
function placeInRanks(number: number, spacingMeters: number): Place {
  const ring = Math.ceil((Math.sqrt(number + 1) - 1) / 2);
  const along = number - (2 * ring - 1) * (2 * ring - 1);
  const side = Math.floor(along / (2 * ring));
  const step = (along % (2 * ring)) - ring;
  const [x, z] = [[step, -ring], [ring, step], [-step, ring], [-ring, -step]][side]!; // prettier-ignore
  return { x: x! * spacingMeters, z: z! * spacingMeters };
}

function ranksOf(unit: ScriptedUnit, terrain: Terrain, travelledMeters: number): UnitSim[] {
  return Array.from({ length: unit.count - 1 }, (_, index) => {
    const offset = placeInRanks(index + 1, 2.8 * radiusMetersOf(unit.type));
    const sim = spawnUnit(unit, { terrain }, { travelledMeters, offset, seed: index + 2 });
    orderUnit(sim, { terrain }, { kind: 'walk', isOn: true });
    for (let frame = 0; frame < (7 * index) % STAGGER_FRAMES; frame++) tickUnit(sim, { terrain });
    return sim;
  });
}

function canKeepRunning({ rig, unit: oldUnit }: UnitSim, unit: ScriptedUnit): boolean {
  return (
    rig === rigOf(unit.type) &&
    oldUnit.isUpright === unit.isUpright &&
    oldUnit.altitudeElmos === unit.altitudeElmos &&
    oldUnit.elmosPerSecond > 0 === unit.elmosPerSecond > 0
  );
}

/**
 * Brings the running units in line with the level's. A unit whose script has changed restarts where it stands. One
 * whose speed or colour has changed keeps running.
 */
export function fitUnitSims(before: UnitSims | undefined, { units }: ScriptedUnits, terrain: Terrain): UnitSims {
  const earlier = before?.units ?? [];
  const fitted = units.map((unit, index) => {
    const at =
      earlier[index]?.unit.route === unit.route ? index : earlier.findIndex((sim) => sim.unit.route === unit.route);
    const old = earlier[at];
    const oldRanks = before?.ranks[at] ?? [];
    const travelledMeters = old?.travelledMeters ?? 0;
    const sim =
      old && canKeepRunning(old, unit)
        ? old
        : Object.assign(spawnUnit(unit, { terrain }, { travelledMeters }), { patrols: true });
    const ranks =
      sim === old && oldRanks.length === unit.count - 1 ? oldRanks : ranksOf(unit, terrain, travelledMeters);
    for (const member of [sim, ...ranks]) member.unit = unit;
    return { sim, ranks };
  });
  return { units: fitted.map(({ sim }) => sim), ranks: fitted.map(({ ranks }) => ranks) };
}
