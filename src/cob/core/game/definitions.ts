import { stemOf } from '../../../common/bytes';
import { numberAt, tableAt, textAt, type DataTable } from '../../../common/data-table';
import { FRAMES_PER_SECOND, MAX_WEAPONS } from '../program';

export interface WeaponDefinition {
  /** From 1, as in AimWeapon1. */
  readonly number: number;
  readonly reloadSeconds: number;
  /** Shots in a salvo, and the time between two of them. */
  readonly burst: number;
  readonly burstSeconds: number;
}

export interface UnitDefinition {
  readonly name: string;
  readonly path: string;
  readonly fields: DataTable;
}

const UNIT_FIELDS = ['objectname', 'script', 'maxvelocity', 'speed', 'maxdamage', 'health'];

export function isUnit(fields: DataTable): boolean {
  return UNIT_FIELDS.some((field) => fields.has(field));
}

/** In a `units` folder every table is a unit, even an empty one. Elsewhere it has to look like one. */
export function definitionsIn(path: string, data: DataTable, isInUnitsFolder: boolean): UnitDefinition[] {
  const single = isUnit(data) ? data : undefined;
  if (single) return [{ name: (textAt(single, 'unitname') ?? stemOf(path)).toLowerCase(), path, fields: single }];
  return [...data].flatMap(([name, fields]) =>
    fields instanceof Map && (isInUnitsFolder || isUnit(fields)) ? { name, path, fields } : [],
  );
}

export function elmosPerSecondOf(fields: DataTable): number | undefined {
  const speed = numberAt(fields, 'speed') || FRAMES_PER_SECOND * (numberAt(fields, 'maxvelocity') ?? 0);
  // Rounded, so that 2.8 a frame reads 84 and not 83.99999999999999.
  return speed > 0 && speed < 1e6 ? Math.round(speed * 1e4) / 1e4 : undefined;
}

/** A weapon whose definition is not among the files gets the engine's defaults. */
export function weaponsOf({ name, fields }: UnitDefinition, sharedWeapons: DataTable): WeaponDefinition[] {
  const slots = tableAt(fields, 'weapons');
  const unitWeapons = tableAt(fields, 'weapondefs');
  return Array.from({ length: MAX_WEAPONS }, (_, index) => index + 1).flatMap((number) => {
    const slot = tableAt(slots, `${number}`);
    const weaponName = (
      textAt(slot, 'def') ??
      textAt(slot, 'name') ??
      textAt(slots, `${number}`) ??
      textAt(fields, `weapon${number}`)
    )?.toLowerCase();
    if (weaponName === undefined) return [];
    const weapon =
      tableAt(unitWeapons, weaponName) ??
      tableAt(unitWeapons, weaponName.replace(`${name}_`, '')) ??
      tableAt(sharedWeapons, weaponName);
    return {
      number,
      reloadSeconds: Math.max(0, numberAt(weapon, 'reloadtime') ?? 1),
      burst: Math.max(1, Math.floor(numberAt(weapon, 'burst') ?? 1)),
      burstSeconds: Math.max(0, numberAt(weapon, 'burstrate') ?? 0.1),
    };
  });
}
