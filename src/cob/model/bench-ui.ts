import type { Point } from '../../common/maths';
import { updateUi, type Store } from '../../store';
import type { GameUnit, LazyFile, ManualPose, SourceLine } from '../core';

export type BenchTab = 'pieces' | 'threads' | 'plot' | 'log';

/** A folder or zip with more than one unit. Its files are read as they are needed, and are no part of the level. */
export interface Game {
  readonly files: readonly LazyFile[];
  readonly units: readonly GameUnit[];
}

/** What the workbench shows, and how. */
export interface BenchUi {
  /** An index into the level's units. It may be out of range, so read it through `unitInFocus`. */
  readonly unitIndex: number;
  readonly tab: BenchTab;
  /** The include that is in the editor, in place of the script. */
  readonly fileName: string | null;
  readonly piece: number | null;
  /** Overrides the script on the channels that it lists. */
  readonly pose: ManualPose;
  /** Which of the chosen piece's six channels is plotted. While it is null, the plot shows the one that moves most. */
  readonly plotChannel: number | null;
  readonly breakpoints: readonly SourceLine[];
  readonly loop: readonly [from: number, to: number] | null;
  readonly target: Point | null;
  readonly tracksHorse: boolean;
  readonly severity: number;
  readonly showsTrails: boolean;
  readonly follows: boolean;
  /** Where the unit stood when the following camera last moved. */
  readonly followed: Point | null;
  readonly game: Game | null;
  /** Whether the list of the game's units is open. */
  readonly isChoosing: boolean;
  /** The function for Call, and its arguments as they were typed. */
  readonly callName: string | null;
  readonly callArguments: string;
  /** A request from a command to the editor, which clears it once it has carried it out. */
  readonly lineToReveal: SourceLine | null;
}

/** The settings that belong to one unit, as they are when it first comes on the workbench. */
export const PER_UNIT_BENCH_DEFAULTS = {
  fileName: null,
  piece: null,
  pose: {},
  breakpoints: [],
  loop: null,
  target: null,
  followed: null,
} as const;

/** The settings that a unit gets back when it returns to the workbench. */
export type KeptBenchUi = Pick<BenchUi, 'fileName' | 'piece' | 'pose' | 'breakpoints' | 'loop' | 'target'>;

export function keptBenchUi({ fileName, piece, pose, breakpoints, loop, target }: BenchUi): KeptBenchUi {
  return { fileName, piece, pose, breakpoints, loop, target };
}

export const INITIAL_BENCH: BenchUi = {
  ...PER_UNIT_BENCH_DEFAULTS,
  unitIndex: 0,
  tab: 'pieces',
  plotChannel: null,
  tracksHorse: false,
  severity: 50,
  showsTrails: false,
  follows: true,
  game: null,
  isChoosing: false,
  callName: null,
  callArguments: '',
  lineToReveal: null,
};

export function updateBench(store: Store, changes: Partial<BenchUi>): void {
  updateUi(store, { bench: { ...store.getState().ui.bench, ...changes } });
}

/** The id of its card's height, and that height as a share of the window's until the user changes it. */
export const WORKBENCH_HEIGHT = { id: 'workbench', usualShare: 0.44 };
