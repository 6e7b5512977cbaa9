import type { State } from '../../store';
import { buildOf, type SourceLine } from '../core';
import { takeOf } from './take';
import { typeInFocus } from './units';

export type ProblemPlace = SourceLine & { readonly column?: number; readonly length?: number };

export interface Problem {
  readonly severity: 'error' | 'warning';
  readonly message: string;
  readonly hint: string;
  /** Where it is, and then the macros and includes that led there. */
  readonly places: readonly ProblemPlace[];
}

/** The compiler's errors, then what has gone wrong while running, and then the other warnings. */
export function problemsOf(state: State): Problem[] {
  const type = typeInFocus(state);
  if (!type) return [];
  const { diagnostics, missing, lacksInclude, rig } = buildOf(type);
  const fromCompiler = diagnostics.map(({ severity, message, hint, via, ...place }): Problem => ({
    severity,
    message,
    hint,
    places: [place, ...via],
  }));
  // With a source, the compiler has already warned of pieces that the model lacks.
  const repeated = rig.lua ? / is not among its files$/ : /(no|a) piece /;
  const repeatsCompiler = (text: string): boolean => fromCompiler.length > 0 && repeated.test(text);
  const fromRunning = (takeOf(state)?.sim.log ?? [])
    .filter(({ tone, text }) => tone === 'warning' && !repeatsCompiler(text))
    .map(({ text, place, frame }): Problem => ({
      severity: 'warning',
      message: `Frame ${frame}: ${text.replace(/[^.?]$/, '$&.')}`,
      hint: '',
      places: place ? [place] : [],
    }));
  const problems = [
    ...fromCompiler.filter(({ severity }) => severity === 'error'),
    ...fromRunning,
    ...fromCompiler.filter(({ severity }) => severity !== 'error'),
  ];
  if (missing.length > 0 && !lacksInclude) {
    const message = `It lacks ${missing.join(', ')}.`;
    problems.push({ severity: 'warning', message, hint: 'Drop the files here at any time.', places: [] });
  }
  return problems;
}
