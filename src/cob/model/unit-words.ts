// What notices say about a unit.
import { buildOf, type UnitType } from '../core';

/** A 3DO alone can lack dozens of textures. The workbench's list of problems names them all. */
const MAX_MISSING_NAMED = 5;

/** Empty if the unit has all of its files. */
export function missingInWords(type: UnitType): string {
  const { missing } = buildOf(type);
  if (missing.length === 0) return '';
  const more = missing.length > MAX_MISSING_NAMED ? ` and ${missing.length - MAX_MISSING_NAMED} more` : '';
  const named = missing.slice(0, MAX_MISSING_NAMED).join(', ') + more;
  return `${type.name} lacks ${named}. Drop ${missing.length > 1 ? 'them' : 'it'} here at any time.`;
}

/** Empty unless a change of the unit's files has given it another linear constant. */
export function linearInWords(before: Pick<UnitType, 'linear'>, { linear }: UnitType): string {
  return linear === before.linear ? '' : `Its .cob shows that [1] is ${linear}.`;
}

export function hasErrorsInWords({ script }: UnitType): string {
  return `${script.name}: it has errors`;
}

const MAX_STAND_INS_NAMED = 12;

/** Empty unless a Lua script uses what only a running game could supply. */
export function standInsInWords(type: UnitType): string {
  const { standIns = [] } = buildOf(type);
  if (standIns.length === 0) return '';
  const more = standIns.length > MAX_STAND_INS_NAMED ? ` and ${standIns.length - MAX_STAND_INS_NAMED} more` : '';
  const names = standIns.slice(0, MAX_STAND_INS_NAMED).join(', ');
  return `${type.script.name} uses what only its running game has, so stand-ins take the place of ${names}${more}.`;
}
