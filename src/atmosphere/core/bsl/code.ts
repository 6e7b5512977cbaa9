// The compiled form of a BSL script: the parser emits these instructions, and the interpreter runs them on a stack.

export const TYPES = ['int', 'float', 'bool', 'string'] as const;
export type Type = (typeof TYPES)[number];

export type Value =
  | { readonly type: 'int' | 'float' | 'bool'; readonly value: number }
  /** A `word` is an argument of an old-style call: text, until a parameter says what it is. */
  | { readonly type: 'string' | 'word'; readonly value: string }
  /** What a skipped command or a void function gives. It passes for any type's zero. `name` is what was skipped. */
  | { readonly type: 'nothing'; readonly value: 0; readonly name?: string };

export type Operator = '+' | '-' | 'eq' | 'ne' | '<' | '>' | '<=' | '>=' | 'and' | 'or';

export interface Span {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly length: number;
}

export type Instruction = { readonly at: Span } & (
  | { readonly op: 'push'; readonly value: Value }
  | { readonly op: 'read'; readonly name: string; readonly isArgument: boolean }
  | { readonly op: 'declare'; readonly name: string; readonly type: Type; readonly isGlobal: boolean }
  | { readonly op: 'assign'; readonly name: string }
  | { readonly op: 'operate'; readonly operator: Operator }
  /** `schedule` finds its count and its interval on top of the arguments. */
  | { readonly op: 'call' | 'fork' | 'schedule'; readonly name: string; readonly count: number }
  | { readonly op: 'jump' | 'jumpUnless'; to: number }
  | { readonly op: 'not' | 'sleep' | 'drop' | 'return' }
);

export interface Parameter {
  readonly name: string;
  readonly type: Type;
}

export interface Func {
  readonly name: string;
  readonly at: Span;
  /** Absent where the header names none. */
  readonly type: Type | 'void' | undefined;
  readonly parameters: readonly Parameter[];
  readonly code: readonly Instruction[];
  /** Its closing brace, if it is in a file. */
  readonly end?: Span;
}

export interface Problem {
  readonly severity: 'error' | 'warning';
  readonly at: Span;
  readonly message: string;
}

export function problemInWords({ at, message }: Pick<Problem, 'at' | 'message'>): string {
  return `${at.file}:${at.line}:${at.column}: ${message}`;
}

/** Leaves out any that says the same of the same place as an earlier one. */
export function distinctProblems(problems: readonly Problem[]): Problem[] {
  return [...new Map(problems.map((problem) => [problemInWords(problem), problem])).values()];
}

/** An error in a script. Thrown while parsing, it abandons the statement. Thrown while running, it ends the task. */
export class ScriptError extends Error {
  readonly at: Span;

  constructor(at: Span, message: string) {
    super(message);
    this.at = at;
  }
}
