import { OP } from '../program';
import { canonicalCallIn } from './call-ins';
import type { Compilation, CompiledFunction } from './compilation';
import { endlessLoops } from './endless-loops';
import { didYouMean } from './hints';
import { AXIS_NAMES, nextInstruction } from './instructions';
import { describe, type Token } from './tokens';

/** The first token of the statement that a word of code belongs to. */
function statementAt({ statements }: Compilation, word: number): Token {
  let low = 0;
  let high = statements.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (statements[middle]!.start <= word) low = middle;
    else high = middle - 1;
  }
  return statements[low]!.token;
}

function warnOfCallIns({ cursor, functions, calls }: Compilation): void {
  const called = new Set(calls.map(({ name }) => name.key));
  for (const { name, start, end } of functions) {
    const spelling = canonicalCallIn(name.text);
    if (spelling === name.text && start === end) {
      const next = functions.find((other) => other.start >= end && other.end > other.start);
      const message = `${name.text} is empty, so the engine runs on into ${next?.name.text ?? 'the end of the code'}.`;
      cursor.report.warn(name, message, 'Put "return 0;" in it, or remove it.');
    } else if (spelling !== undefined && spelling !== name.text && !called.has(name.key)) {
      cursor.report.warn(
        name,
        `the engine never calls ${name.text}.`,
        `Call-ins are found by exact case. Write ${spelling}.`,
      );
    }
  }
}

function warnOfMissingPieces({ cursor, pieces }: Compilation, modelPieces: readonly string[]): void {
  const present = new Set(modelPieces.map((name) => name.toLowerCase()));
  for (const piece of pieces.tokens) {
    if (present.has(piece.key)) continue;
    const hint = (): string => didYouMean(piece.text, modelPieces) ?? 'The engine skips every statement that names it.';
    cursor.report.warn(piece, `the model has no piece ${describe(piece)}.`, hint);
  }
}

function warnOfReversedArguments({ cursor, calls, code }: Compilation): void {
  for (const { name, at } of calls) {
    if (code[at - 1] !== OP.startScript || code[at + 1]! < 2) continue;
    const hint =
      'The first parameter gets the last value. Write them backward, or use call-script, which keeps the order.';
    cursor.report.warn(name, `start-script hands ${name.text} its ${code[at + 1]!} arguments in reverse.`, hint);
  }
}

/** The code after a closing `if (…) return` is the next function's. */
function warnOfOpenEnd(compilation: Compilation, { name }: CompiledFunction): void {
  const hint = 'No return is added after a last statement that ends in one. Put "return 0;" before the closing brace.';
  compilation.cursor.report.warn(
    name,
    `${name.text} runs on into the code after it when its last return is skipped.`,
    hint,
  );
}

/** Whether the last words of a function can be left by a jump, rather than by their return. */
function hasOpenEnd(code: readonly number[], { start, end }: CompiledFunction): boolean {
  let previousOp = 0;
  for (let at = start; at < end; at = nextInstruction(code, at)) {
    const op = code[at]!;
    // The jump over an else is never reached if a return comes just before it.
    const isTaken = op === OP.jumpIfZero || (op === OP.jump && previousOp !== OP.return);
    if (isTaken && code[at + 1] === end) return true;
    previousOp = op;
  }
  return false;
}

/** A wait is on a spin if one comes straight before it, or if the script spins that axis and never turns it. */
function warnOfWaitsOnSpins(compilation: Compilation): void {
  const { code, cursor, pieces } = compilation;
  if (!code.includes(OP.spin) || !code.includes(OP.waitForTurn)) return;
  const spun = new Set<number>();
  const turned = new Set<number>();
  const justSpun = new Set<number>();
  const waits: { at: number; followsSpin: boolean }[] = [];
  const jointAt = (at: number): number => code[at + 1]! * AXIS_NAMES.length + code[at + 2]!;
  for (let at = 0; at < code.length; at = nextInstruction(code, at)) {
    const op = code[at];
    if (op === OP.spin) {
      spun.add(jointAt(at));
      justSpun.add(jointAt(at));
    } else if (op === OP.turn) {
      turned.add(jointAt(at));
      justSpun.delete(jointAt(at));
    } else if (op === OP.waitForTurn) waits.push({ at, followsSpin: justSpun.has(jointAt(at)) });
    else if (
      justSpun.size > 0 &&
      (op === OP.return || op === OP.jump || op === OP.jumpIfZero || op === OP.callScript || op === OP.sleep)
    )
      justSpun.clear();
  }
  for (const { at, followsSpin } of waits) {
    if (!followsSpin && (turned.has(jointAt(at)) || !spun.has(jointAt(at)))) continue;
    const message = `${pieces.tokens[code[at + 1]!]!.text} spins around its ${AXIS_NAMES[code[at + 2]!]!}, so this does not wait.`;
    cursor.report.warn(
      statementAt(compilation, at),
      message,
      'wait-for-turn ignores spins. Use sleep, or turn the piece.',
    );
  }
}

/** Warns of code that compiles and runs with no error from the engine, but does not do what it seems to. */
export function lintScript(compilation: Compilation, modelPieces: readonly string[] | undefined): void {
  for (const { keyword } of endlessLoops(compilation)) {
    const hint = 'Nothing else runs meanwhile, so the engine hangs. Put a sleep in it.';
    compilation.cursor.report.warn(keyword, 'this loop never pauses, and nothing in it can end it.', hint);
  }
  warnOfCallIns(compilation);
  for (const compiled of compilation.functions)
    if (compiled.endsInExplicitReturn && hasOpenEnd(compilation.code, compiled)) warnOfOpenEnd(compilation, compiled);
  warnOfReversedArguments(compilation);
  warnOfWaitsOnSpins(compilation);
  if (modelPieces) warnOfMissingPieces(compilation, modelPieces);
}
