import type { NamedBytes } from '../../../common/bytes';
import { OP, type CobProgram } from '../program';
import { buildBos } from './compile';
import { LINEAR_CONSTANTS, type LinearConstant } from './expressions';
import { nextInstruction } from './instructions';
import type { FindInclude } from './preprocessor';

/** The share of a source's lengths that a .cob must hold for the two to count as versions of one script. */
const MIN_SHARE_FOUND = 1 / 3;

function constantsOf({ code }: CobProgram): number[] {
  const constants: number[] = [];
  for (let at = 0; at + 1 < code.length; at = nextInstruction(code, at))
    if (code[at] === OP.pushConstant) constants.push(code[at + 1]!);
  return constants;
}

/** Removes each value once from a multiset (a count for each value), and returns how many were found there. */
function removeMatches(counts: Map<number, number>, values: readonly number[], tolerances: readonly number[]): number {
  let found = 0;
  for (const value of values) {
    const offset = tolerances.find((tolerance) => counts.get(value + tolerance));
    if (offset === undefined) continue;
    counts.set(value + offset, counts.get(value + offset)! - 1);
    found++;
  }
  return found;
}

/**
 * Which constant a .cob was compiled with, or undefined if the script holds no evidence.
 * It compares the values of lengths and not their places, so edits on either side do little harm.
 */
export function detectLinearConstant(
  source: NamedBytes,
  compiled: CobProgram,
  findInclude?: FindInclude,
): LinearConstant | undefined {
  const [small, large] = LINEAR_CONSTANTS.map((linear) => {
    const { program } = buildBos(source, { findInclude, linear });
    return program && constantsOf(program);
  });
  if (!small || !large) return undefined;
  const isLength = (_: number, index: number): boolean => small[index] !== large[index];
  const counts = new Map<number, number>();
  for (const value of constantsOf(compiled)) counts.set(value, (counts.get(value) ?? 0) + 1);
  removeMatches(
    counts,
    small.filter((value, index) => !isLength(value, index)),
    [0],
  );
  // Some compilers round where Scriptor truncates.
  const countFound = (constants: number[]): number =>
    removeMatches(new Map(counts), constants.filter(isLength), [0, 1, -1]);
  const smallFound = countFound(small);
  const largeFound = countFound(large);
  const isEnough = Math.max(smallFound, largeFound) >= small.filter(isLength).length * MIN_SHARE_FOUND;
  if (smallFound === largeFound || !isEnough) return undefined;
  return LINEAR_CONSTANTS[smallFound > largeFound ? 0 : 1];
}
