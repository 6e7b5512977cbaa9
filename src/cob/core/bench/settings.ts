import type { Point } from '../../../common/maths';
import { field, toggle, type Param } from '../../../common/params';
import type { LazyFile } from '../../../common/zip-directory';
import type { GameUnit } from '../game/list-units';
import type { SourceLine } from '../machine/rig';
import type { ManualPose } from './channels';

export const BENCH_TABS = { pieces: 'Pieces', threads: 'Threads', plot: 'Plot', log: 'Log' } as const;

/** A folder or zip with more than one unit. Its files are read as they are needed, and are no part of the level. */
export interface Game {
  readonly files: readonly LazyFile[];
  readonly units: readonly GameUnit[];
}

/** What the workbench shows, and how. */
export interface BenchUi {
  /** An index into the level's units. It may be out of range, so read it through `unitInFocus`. */
  readonly unitIndex: number;
  readonly tab: keyof typeof BENCH_TABS;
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
  /** The drawer's height, as a share of the window's. */
  readonly drawerShare: number;
  readonly game: Game | null;
  readonly isChoosing: boolean;
}

/** The settings that belong to one unit, as they are reset when another is chosen. */
export const CLEARED_BENCH = {
  fileName: null,
  piece: null,
  pose: {},
  breakpoints: [],
  loop: null,
  target: null,
  followed: null,
} as const;

export const INITIAL_BENCH: BenchUi = {
  ...CLEARED_BENCH,
  unitIndex: 0,
  tab: 'pieces',
  plotChannel: null,
  tracksHorse: false,
  severity: 50,
  showsTrails: false,
  follows: true,
  drawerShare: 0.44,
  game: null,
  isChoosing: false,
};

export const BENCH_PARAMS: readonly Param<BenchUi>[] = [
  toggle(
    'bench.horse',
    'Target the horse',
    'The target follows the horse. Press R and ride around the unit.',
    'tracksHorse',
  ),
  toggle(
    'bench.trails',
    'Foot trails',
    'The paths of the feet. They are amber where a foot is down, so a long amber line is a slide.',
    'showsTrails',
  ),
  toggle('bench.follow', 'Camera follows', 'The camera moves along with the unit.', 'follows'),
  {
    kind: 'number',
    id: 'bench.severity',
    label: 'Kill severity',
    help: 'The first argument of Killed: recent damage, as a percentage of full health.',
    unit: '%',
    min: 0,
    max: 200,
    decimals: 0,
    initial: INITIAL_BENCH.severity,
    ...field<BenchUi, 'severity'>('severity'),
  },
];
