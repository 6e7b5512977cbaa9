// What notices say about a unit.
import { buildOf, type UnitType } from '../core';

/** Empty if the unit has all of its files. */
export function missingInWords(type: UnitType): string {
  const { missing } = buildOf(type);
  if (missing.length === 0) return '';
  return `${type.name} lacks ${missing.join(', ')}. Drop ${missing.length > 1 ? 'them' : 'it'} here at any time.`;
}

/** Empty unless a change of the unit's files has given it another linear constant. */
export function linearInWords(before: Pick<UnitType, 'linear'>, { linear }: UnitType): string {
  return linear === before.linear ? '' : `Its .cob shows that [1] is ${linear}.`;
}

export function hasErrorsInWords({ script }: UnitType): string {
  return `${script.name}: it has errors`;
}
