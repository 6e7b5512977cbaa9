import { hasAmbiguousComma, parseDecimal } from '../common/text';

/** NaN unless it can mean only one number: 1,200 is a thousand times as much in one country as in the next. */
export function typedNumber(text: string): number {
  return hasAmbiguousComma(text) ? NaN : parseDecimal(text);
}
