import { AXIS_NAMES } from './instructions';
import { SIMPLE_STATEMENTS } from './statements';

export const STATEMENT_KEYWORDS: ReadonlySet<string> = new Set(['if', 'while', 'for', ...SIMPLE_STATEMENTS.keys()]);

/** In lower case. None is reserved, and each may be written in any case. */
export const BOS_KEYWORDS: readonly string[] = [
  ...STATEMENT_KEYWORDS,
  ...AXIS_NAMES,
  ...'piece static-var else break continue to along around from type now speed accelerate decelerate rand and or xor not'.split(
    ' ',
  ),
];
