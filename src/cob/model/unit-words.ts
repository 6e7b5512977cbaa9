// What notices say about a unit.
import { buildOf, type UnitType } from '../core';

/** A 3DO alone can lack dozens of textures. The workbench's list of problems names them all. */
const MAX_MISSING_NAMED = 5;
const MAX_STAND_INS_NAMED = 12;

function firstOf(names: readonly string[], count: number): string {
  const more = names.length > count ? ` and ${names.length - count} more` : '';
  return names.slice(0, count).join(', ') + more;
}

/** What moves the unit, if anything does. */
export function runningInWords(type: UnitType): string {
  const { name, script, model, lastGood } = type;
  const { isStale, lacksInclude } = buildOf(type);
  const body = model?.name ?? 'stand-in boxes';
  if (!isStale) return `${name} runs ${script.name} on ${body}.`;
  const until = `until ${script.name} ${lacksInclude ? 'has its includes' : 'is mended'}`;
  return `${name} ${lastGood ? `runs its last good script on ${body}` : 'is not animated'} ${until}.`;
}

/** Empty if the unit has all of its files. */
export function missingInWords(type: UnitType): string {
  const { missing } = buildOf(type);
  if (missing.length === 0) return '';
  const them = missing.length > 1 ? 'them' : 'it';
  return `${type.name} lacks ${firstOf(missing, MAX_MISSING_NAMED)}. Drop ${them} here at any time.`;
}

/** Empty unless a change of the unit's files has given it another linear constant. */
export function linearInWords(before: Pick<UnitType, 'linear'>, { linear }: UnitType): string {
  return linear === before.linear ? '' : `Its .cob shows that [1] is ${linear}.`;
}

export function hasErrorsInWords({ script }: UnitType): string {
  return `${script.name}: it has errors`;
}

/** Empty unless a Lua script uses what only a running game could supply. */
export function standInsInWords(type: UnitType): string {
  const { standIns = [] } = buildOf(type);
  if (standIns.length === 0) return '';
  const names = firstOf(standIns, MAX_STAND_INS_NAMED);
  return `${type.script.name} uses what only its running game has, so stand-ins take the place of ${names}.`;
}
