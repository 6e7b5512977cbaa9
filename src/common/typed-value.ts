// What a user types into a number field: a number, with or without its unit.
import { InputError, quoted } from './errors';
import { hasAmbiguousComma, typedNumber } from './text';

/** What a number field takes. A number parameter is one. */
export interface Quantity {
  readonly label: string;
  readonly unit?: string;
  /** A second unit that the field shows, and so takes too. */
  readonly metric?: { readonly unit: string; readonly perUnit: number };
  readonly min: number;
  readonly max: number;
  readonly isWhole?: boolean;
}

/** Other ways to write a unit, or one side of its slash. */
const SPELLINGS: readonly (readonly [unit: string, spelling: RegExp])[] = [
  ['s', /^(secs?|seconds?)$/],
  ['s²', /^s\^?2$/],
  ['m', /^met(er|re)s?$/],
  ['cm', /^centimet(er|re)s?$/],
  ['°', /^(º|deg|degrees?)$/],
  ['×', /^(x|times)$/],
  ['%', /^percent$/],
  ['u', /^units?$/],
  ['e', /^elmos?$/],
  ['frames', /^frame$/],
  ['cells', /^cell$/],
  ['points', /^point$/],
];

const NUMBER_AND_UNIT = /^([+−-]?[\d.,]+(?:e[+-]?\d+)?)\s*(\/?[\p{L}°×%'"].*)?$/iu;

function usualSpellingOf(unit: string): string {
  const parts = unit.toLowerCase().replace(/\s/g, '').split('/');
  return parts.map((part) => SPELLINGS.find(([, spelling]) => spelling.test(part))?.[0] ?? part).join('/');
}

function inOwnUnit({ label, unit = '', metric }: Quantity, value: number, typedUnit: string): number {
  const spelled = usualSpellingOf(typedUnit);
  if (spelled === '' || spelled === usualSpellingOf(unit)) return value;
  // The rounding drops the noise of the division: 1.1 m/s is 110 cm/s, not 110.00000000000001.
  if (metric && spelled === usualSpellingOf(metric.unit)) return Number((value / metric.perUnit).toPrecision(12));
  const taken = unit === '' ? 'a plain number' : [unit, metric?.unit].filter(Boolean).join(' or ');
  throw new InputError(`${label} takes ${taken}, not ${quoted(typedUnit)}.`);
}

export function endsInUnit(text: string): boolean {
  return NUMBER_AND_UNIT.exec(text.trim())?.[2] !== undefined;
}

/** The typed number in the field's own unit. A refusal names the field as its user sees it. */
export function typedValue(quantity: Quantity, text: string): number {
  const { label, unit = '', min, max, isWhole } = quantity;
  const [, digits = '', typedUnit = ''] = NUMBER_AND_UNIT.exec(text.trim()) ?? [];
  if (hasAmbiguousComma(digits))
    throw new InputError(`${label}: the comma in ${quoted(digits)} may mark decimals or thousands.`);
  const value = inOwnUnit(quantity, typedNumber(digits), typedUnit);
  if (value >= min && value <= max && (!isWhole || Number.isInteger(value))) return value;
  const range = `from ${min} to ${max} ${unit}`.trim();
  throw new InputError(`${label} needs a ${isWhole ? 'whole ' : ''}number ${range}, not ${quoted(text)}.`);
}
