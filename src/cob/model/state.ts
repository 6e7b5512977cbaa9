import type { ScriptedUnits, Take, UnitSims } from '../core';
import type { BenchUi } from './bench-ui';

export interface CobSim extends UnitSims {
  /** The recording of the unit on the workbench, while that is open. */
  take: Take | null;
}

declare module '../../store/state' {
  interface Level {
    readonly cob: ScriptedUnits;
  }
  interface Sim {
    readonly cob: CobSim;
  }
  interface UiState {
    readonly bench: BenchUi;
  }
}
