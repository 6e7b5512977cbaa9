import { field, toggle, within, type Param } from '../../common/params';
import { uiParam, type State } from '../../store';
import { MAX_UNITS } from '../core';
import { INITIAL_BENCH, type BenchUi } from './bench-ui';

export const BENCH_UNIT_ID = 'bench.unit';

const FIELD_PARAMS: readonly Param<BenchUi>[] = [
  {
    kind: 'number',
    id: BENCH_UNIT_ID,
    label: 'Unit on the workbench',
    help: "Its place in the level's list of units, from 1. A number past the end means the last.",
    unit: '',
    min: 1,
    max: MAX_UNITS,
    decimals: 0,
    read: ({ unitIndex }) => unitIndex + 1,
    write: (bench, place) => ({ ...bench, unitIndex: Math.round(place) - 1 }),
  },
  toggle('bench.horse', 'Target the horse', 'The target follows the horse as you ride around the unit.', 'tracksHorse'),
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

export const BENCH_PARAMS: readonly Param<State>[] = FIELD_PARAMS.map((param) =>
  uiParam({ bench: INITIAL_BENCH }, within<{ bench: BenchUi }, 'bench'>('bench', param)),
);
