import { describe, type Token } from './tokens';

/** Lines and columns count from 1. */
export interface SourcePlace {
  readonly file: string;
  readonly line: number;
  readonly column: number;
}

export interface Diagnostic extends SourcePlace {
  readonly severity: 'error' | 'warning';
  readonly length: number;
  readonly message: string;
  readonly hint: string;
  /** The macro uses and #include lines that led there, innermost first, so the last is in the main file. */
  readonly via: readonly (SourcePlace & { readonly what: string })[];
}

const MAX_PER_SEVERITY = 50;
/** Counts those that are not shown too, so that a file of rubbish is given up quickly. */
const MAX_ERRORS_SEEN = 2000;
const MAX_VIA_LINES = 8;

/** Thrown after an error has been reported, to unwind the parser out of the current statement, function or script. */
export class ParseAbort extends Error {
  readonly extent: 'statement' | 'function' | 'script';

  constructor(extent: ParseAbort['extent']) {
    super(`the ${extent} was abandoned`);
    this.extent = extent;
  }
}

/** Runs a step, and returns false if it aborted. An abort wider than `extent` is thrown on, as is any other error. */
export function tryParse(extent: ParseAbort['extent'], step: () => unknown): boolean {
  try {
    step();
    return true;
  } catch (error) {
    if (error instanceof ParseAbort && (error.extent === extent || error.extent === 'statement')) return false;
    throw error;
  }
}

function diagnosticAt(token: Token, severity: Diagnostic['severity'], message: string, hint: string): Diagnostic {
  const via = [];
  for (let origin = token.origin; origin; origin = origin.token.origin) {
    const { file, line, column, text } = origin.token;
    const what = origin.kind === 'macro' ? `in the macro ${text}` : `in the include ${describe(origin.token)}`;
    via.push({ file, line, column, what });
  }
  const { file, line, column } = token;
  return { severity, file, line, column, length: token.kind === 'end' ? 1 : token.text.length, message, hint, via };
}

function byPlaceInMainFile(a: Diagnostic, b: Diagnostic): number {
  const first = a.via.at(-1) ?? a;
  const second = b.via.at(-1) ?? b;
  return first.line - second.line || first.column - second.column;
}

/** Collects the diagnostics of one build, at most one of each severity for a place. */
export class Report {
  readonly #errors = new Map<string, Diagnostic>();
  readonly #warnings = new Map<string, Diagnostic>();
  #isMuted = false;
  #errorsSeen = 0;

  get hasErrors(): boolean {
    return this.#errors.size > 0;
  }

  /** Stops recording errors. Once part of the script is missing, later errors would only follow from that. */
  mute(): void {
    this.#isMuted = true;
  }

  /** A hint that is costly to work out may be given as a function. */
  error(token: Token, message: string, hint: string | (() => string)): void {
    const place = `${token.file}:${token.line}:${token.column}`;
    this.#errorsSeen++;
    if (this.#errorsSeen > MAX_ERRORS_SEEN) throw new ParseAbort('script');
    if (this.#isMuted || token.kind === 'damaged' || this.#errors.has(place)) return;
    this.#errors.set(place, diagnosticAt(token, 'error', message, typeof hint === 'string' ? hint : hint()));
    if (this.#errors.size === MAX_PER_SEVERITY) throw new ParseAbort('script');
  }

  abort(extent: ParseAbort['extent'], token: Token, message: string, hint: string | (() => string)): never {
    this.error(token, message, hint);
    throw new ParseAbort(extent);
  }

  warn(token: Token, message: string, hint: string | (() => string)): void {
    const place = `${token.file}:${token.line}:${token.column}`;
    if (this.#warnings.size === MAX_PER_SEVERITY || this.#warnings.has(place)) return;
    this.#warnings.set(place, diagnosticAt(token, 'warning', message, typeof hint === 'string' ? hint : hint()));
  }

  /** Warnings about a broken script would be guesses, so errors displace them. */
  diagnostics(): Diagnostic[] {
    return [...(this.hasErrors ? this.#errors : this.#warnings).values()].sort(byPlaceInMainFile);
  }
}

const placeOf = ({ file, line, column }: SourcePlace): string => `${file}:${line}:${column}`;

/** On one line: without its hint, and the macros and includes that led there. */
export function diagnosticInBrief(diagnostic: Diagnostic): string {
  return `${placeOf(diagnostic)}: ${diagnostic.message}`;
}

export function formatDiagnostic(diagnostic: Diagnostic): string {
  const { severity, message, hint, via } = diagnostic;
  const steps = via.map((step) => `${step.what}, from ${placeOf(step)}`);
  const surplus = steps.length - MAX_VIA_LINES + 1;
  if (surplus > 1) steps.splice(MAX_VIA_LINES - 2, surplus, `through ${surplus} more`);
  return [`${placeOf(diagnostic)}: ${severity === 'warning' ? 'warning: ' : ''}${message}`, hint, ...steps]
    .filter(Boolean)
    .join('\n  ');
}
