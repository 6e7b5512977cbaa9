import type { Level } from '../../store';
import type { ParkedTake, ScriptedUnits, Take, UnitSims } from '../core';
import type { BenchUi, KeptBenchUi } from './bench-ui';
import type { SheetUi } from './keys/sheet-ui';

/** What a unit had on the workbench when it left. */
export interface ParkedBench {
  readonly take: ParkedTake;
  readonly ui: KeptBenchUi;
}

export interface CobSim extends UnitSims {
  /** The recording of the unit on the workbench, while that is open. */
  take: Take | null;
  /** By the unit's index among the level's. */
  readonly parked: Map<number, ParkedBench>;
  readonly levelId: Level['id'];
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
    readonly sheet: SheetUi;
  }
}
