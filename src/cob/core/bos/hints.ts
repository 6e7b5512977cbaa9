import type { Token } from './tokens';

const MAX_COMPARED_LENGTH = 48;
const MAX_CANDIDATES = 5000;

/** Insertions, deletions, replacements and swaps of neighbours. */
function editDistance(a: string, b: string): number {
  let beforeLast: number[] = [];
  let last = Array.from({ length: b.length + 1 }, (_, column) => column);
  for (let row = 1; row <= a.length; row++) {
    const current = [row];
    for (let column = 1; column <= b.length; column++) {
      const replaced = last[column - 1]! + Number(a[row - 1] !== b[column - 1]);
      const isSwap = row > 1 && column > 1 && a[row - 1] === b[column - 2] && a[row - 2] === b[column - 1];
      current.push(
        Math.min(
          last[column]! + 1,
          current[column - 1]! + 1,
          replaced,
          isSwap ? beforeLast[column - 2]! + 1 : Infinity,
        ),
      );
    }
    beforeLast = last;
    last = current;
  }
  return last[b.length]!;
}

/** Names the closest candidate, if any is close enough to be a typo. */
export function didYouMean(word: string, candidates: Iterable<string>): string | undefined {
  if (word.length > MAX_COMPARED_LENGTH) return undefined;
  let best: string | undefined;
  let limit = Math.min(2, Math.floor((word.length + 1) / 3.5));
  for (const candidate of [...candidates].slice(0, MAX_CANDIDATES)) {
    if (candidate === word || Math.abs(candidate.length - word.length) > limit) continue;
    const distance = editDistance(word.toLowerCase(), candidate.toLowerCase());
    if (distance > limit) continue;
    best = candidate;
    limit = distance - 1;
  }
  return best === undefined ? undefined : `Did you mean ${best}?`;
}

/** For habits from other languages, where `found` is the token that the parser could not take. */
export function hintForUnexpected(previous: Token, found: Token, next: Token): string | undefined {
  const pair = previous.key + found.key;
  if (pair === '>>' || pair === '<<' || (previous.key === '<' && found.kind === 'symbol' && found.key !== ','))
    return 'BOS has no shifts, and "<" starts an angle such as <90>. To shift, multiply or divide by a power of two.';
  if (found.key === '=') return 'To compare, write ==.';
  if (found.key === '~') return 'BOS has no "~". Write -1 ^ value.';
  if (found.key === '?') return 'BOS has no "?". Use if and else.';
  if (found.key === '#') return 'A directive must start its own line.';
  if (found.key === ',' && previous.kind === 'number' && next.kind === 'number')
    return 'Write decimals with a point, as in 1.5.';
  if (found.kind === 'symbol' && /[^ -~]/.test(found.text)) {
    const codePoint = found.text.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0');
    return `Outside comments a script is plain ASCII, and this is U+${codePoint}. Type it again.`;
  }
  return undefined;
}

const OUTSIDE_HINT = 'It belongs outside functions. If it is meant to be there, a "}" is missing above.';

const HINTS_BY_FIRST_WORD = new Map([
  ['do', 'BOS has while and for, but no do.'],
  ['switch', 'BOS has no switch. Use if and else.'],
  ['int', 'Declare a variable with var.'],
  ['else', 'This else has no if. Look for a ";" after the if\'s condition or block, or for missing braces.'],
  ['piece', OUTSIDE_HINT],
  ['static-var', OUTSIDE_HINT],
]);

/** For the first three tokens of something that is not a statement. */
export function hintForStatement(first: Token, second: Token, third: Token): string | undefined {
  const isIncrement = (second.key === '+' || second.key === '-') && third.key === second.key;
  if (first.kind === 'word' && isIncrement) return `Put it in front: ${second.key}${second.key}${first.text};`;
  if (first.kind === 'word' && second.kind === 'symbol' && third.key === '=')
    return `Write it out: ${first.text} = ${first.text} ${second.text} …;`;
  return second.key === '==' ? 'To assign, write one "=".' : HINTS_BY_FIRST_WORD.get(first.key);
}
