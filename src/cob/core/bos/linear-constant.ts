import type { NamedBytes } from '../../../common/bytes';
import { OP, type CobProgram } from '../program';
import { buildBos, type CompileOptions } from './compile';
import { LINEAR_CONSTANTS, type LinearConstant } from './expressions';
import { nextInstruction } from './instructions';
import type { FindInclude } from './preprocessor';

/** The share of a source's lengths or angles that a .cob must hold for the two to count as versions of one script. */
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
 * Which of two ways of compiling a source gave a .cob, or undefined if the script holds no evidence. It compares the
 * values that differ between the two and not their places, so edits on either side do little harm.
 */
function detectVariant(
  source: NamedBytes,
  compiled: CobProgram,
  variants: readonly CompileOptions[],
  tolerances: readonly number[],
): 0 | 1 | undefined {
  const [first, second] = variants.map((options) => {
    const { program } = buildBos(source, options);
    return program && constantsOf(program);
  });
  if (!first || !second) return undefined;
  const differs = (_: number, index: number): boolean => first[index] !== second[index];
  const counts = new Map<number, number>();
  for (const value of constantsOf(compiled)) counts.set(value, (counts.get(value) ?? 0) + 1);
  removeMatches(
    counts,
    first.filter((value, index) => !differs(value, index)),
    [0],
  );
  const countFound = (constants: number[]): number =>
    removeMatches(new Map(counts), constants.filter(differs), tolerances);
  const firstFound = countFound(first);
  const secondFound = countFound(second);
  const isEnough = Math.max(firstFound, secondFound) >= first.filter(differs).length * MIN_SHARE_FOUND;
  if (firstFound === secondFound || !isEnough) return undefined;
  return firstFound > secondFound ? 0 : 1;
}

export function detectLinearConstant(
  source: NamedBytes,
  compiled: CobProgram,
  findInclude?: FindInclude,
): LinearConstant | undefined {
  const variants = LINEAR_CONSTANTS.map((linear) => ({ findInclude, linear }));
  // Some compilers round where Scriptor truncates.
  const variant = detectVariant(source, compiled, variants, [0, 1, -1]);
  return variant === undefined ? undefined : LINEAR_CONSTANTS[variant];
}

/** Later versions of Scriptor took a degree exactly. */
export function hasExactAngles(source: NamedBytes, compiled: CobProgram, options: CompileOptions): boolean {
  const variants = (['usual', 'exact'] as const).map((angular) => ({ ...options, angular }));
  return detectVariant(source, compiled, variants, [0]) === 1;
}
