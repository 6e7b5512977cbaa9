import { unitInFocus, type State } from '../../../store';
import { buildOf, type SourceLine } from '../../core';

export interface Problem {
  readonly severity: 'error' | 'warning';
  readonly message: string;
  readonly hint: string;
  /** Where it is, and then the macros and includes that led there. */
  readonly places: readonly (SourceLine & { readonly column?: number; readonly length?: number })[];
}

/** The compiler's, errors first, and then what has gone wrong while running. */
export function problemsOf(state: State): Problem[] {
  const type = unitInFocus(state)?.unit.type;
  if (!type) return [];
  const { diagnostics, missing, lacksInclude } = buildOf(type);
  const compiled = diagnostics.map(({ severity, message, hint, via, ...place }) => ({
    severity,
    message,
    hint,
    places: [place, ...via],
  }));
  const run = (state.sim.take?.sim.log ?? []).flatMap(({ tone, text, place, frame }): Problem | [] =>
    // With a source, the compiler has already warned of pieces that the model lacks.
    tone !== 'warning' || (compiled.length > 0 && /(no|a) piece /.test(text))
      ? []
      : { severity: 'warning', message: `Frame ${frame}: ${text}.`, hint: '', places: place ? [place] : [] },
  );
  const lacking =
    missing.length > 0 && !lacksInclude
      ? [
          {
            severity: 'warning' as const,
            message: `It lacks ${missing.join(', ')}.`,
            hint: 'Drop the files here at any time.',
            places: [],
          },
        ]
      : [];
  return [
    ...compiled.filter(({ severity }) => severity === 'error'),
    ...run,
    ...compiled.filter(({ severity }) => severity !== 'error'),
    ...lacking,
  ];
}
