import type { PieceModel } from '../formats/model';
import type { LuaScript } from '../lua/state';
import type { CobProgram, Engine } from '../program';

/** Where each word of a program came from: its source, or else its disassembly. */
export interface Lines {
  readonly files: readonly string[];
  readonly fileAt?: ArrayLike<number>;
  readonly lineAt: ArrayLike<number>;
  readonly staticNames?: readonly string[];
  /** These two are by function. */
  readonly localNames?: readonly (readonly string[])[];
  readonly parameterCounts?: readonly number[];
}

export interface SourceLine {
  readonly file: string;
  readonly line: number;
}

/** A program bound to a model. */
export interface Rig {
  readonly program: CobProgram;
  readonly model: PieceModel;
  readonly engine: Engine;
  readonly lines: Lines | undefined;
  /** For each of the script's pieces, the model's piece, or −1. */
  readonly modelPieces: readonly number[];
  /** By exact name. */
  readonly functionIndexes: ReadonlyMap<string, number>;
  /** A Lua script. `program` then has the names of its pieces and functions, and no code. */
  readonly lua?: LuaScript;
}

function firstIndexes(names: readonly string[]): Map<string, number> {
  return new Map(names.map((name, index) => [name, index] as const).reverse());
}

export function bindRig(program: CobProgram, model: PieceModel, lines?: Lines, engine: Engine = 'spring'): Rig {
  const names = model.pieces.map((piece) => piece.name);
  const exact = firstIndexes(names);
  const lowered = firstIndexes(names.map((name) => name.toLowerCase()));
  const modelPieces = program.pieceNames.map(
    (name) => exact.get(name.toLowerCase()) ?? lowered.get(name.toLowerCase()) ?? -1,
  );
  return {
    program,
    model,
    engine,
    lines,
    modelPieces,
    functionIndexes: firstIndexes(program.functions.map(({ name }) => name)),
  };
}

export function lineOfWord({ lines }: Rig, at: number): SourceLine | undefined {
  const line = lines?.lineAt[at];
  return lines && line ? { file: lines.files[lines.fileAt?.[at] ?? 0]!, line } : undefined;
}
