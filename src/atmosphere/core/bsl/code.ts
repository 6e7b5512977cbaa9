// What the parser makes of a script, and the machine runs.

export const TYPES = ['int', 'float', 'bool', 'string'] as const;
export type Type = (typeof TYPES)[number];

export type Value =
  | { readonly type: 'int' | 'float' | 'bool'; readonly value: number }
  /** A `word` is an argument of an old-style call: text, until a parameter says what it is. */
  | { readonly type: 'string' | 'word'; readonly value: string }
  /** What a skipped command or a void function gives. It passes for any type's zero. */
  | { readonly type: 'nothing'; readonly value: 0 };

export type Operator = '+' | '-' | 'eq' | 'ne' | '<' | '>' | '<=' | '>=' | 'and' | 'or';

export interface Span {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly length: number;
}

export type Step = { readonly at: Span } & (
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
  readonly steps: readonly Step[];
}

export interface Problem {
  readonly severity: 'error' | 'warning';
  readonly at: Span;
  readonly message: string;
}

export function problemInWords({ at, message }: Pick<Problem, 'at' | 'message'>): string {
  return `${at.file}:${at.line}:${at.column}: ${message}`;
}

/** Ends the parsing of a statement, or a task. */
export class ScriptFault extends Error {
  readonly at: Span;

  constructor(at: Span, message: string) {
    super(message);
    this.at = at;
  }
}
