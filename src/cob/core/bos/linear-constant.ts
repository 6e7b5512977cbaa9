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

/** Takes each value out of the stock, if it is there, and counts those that were. */
function take(stock: Map<number, number>, values: readonly number[], tolerances: readonly number[]): number {
  let found = 0;
  for (const value of values) {
    const offset = tolerances.find((tolerance) => stock.get(value + tolerance));
    if (offset === undefined) continue;
    stock.set(value + offset, stock.get(value + offset)! - 1);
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
  const stock = new Map<number, number>();
  for (const value of constantsOf(compiled)) stock.set(value, (stock.get(value) ?? 0) + 1);
  take(
    stock,
    small.filter((value, index) => !isLength(value, index)),
    [0],
  );
  // Some compilers round where Scriptor truncates.
  const countFound = (constants: number[]): number => take(new Map(stock), constants.filter(isLength), [0, 1, -1]);
  const smallFound = countFound(small);
  const largeFound = countFound(large);
  const isEnough = Math.max(smallFound, largeFound) >= small.filter(isLength).length * MIN_SHARE_FOUND;
  if (smallFound === largeFound || !isEnough) return undefined;
  return LINEAR_CONSTANTS[smallFound > largeFound ? 0 : 1];
}
