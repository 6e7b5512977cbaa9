import { formatDecimal } from '../../common/text';
import type { State } from '../../store';
import { WARCRAFT_UNITS_PER_METER } from '../../terrain/core';
import type { Legend } from '../../terrain/page-extensions';
import { DIFFERENCE_COLOURS, FULL_DIFFERENCE_CELLS, FULL_LIFT_CELLS, LIFT_COLOURS } from '../core';

function cellsInUnits({ level }: State, cells: number): string {
  return `${formatDecimal(cells * level.terrain.cellMeters * WARCRAFT_UNITS_PER_METER, 0)} u`;
}

export const LEGENDS: readonly Legend[] = [
  {
    colours: LIFT_COLOURS,
    isShown: ({ ui }) => ui.showsLiftMap || ui.showsFlyNodes,
    lowLabel: () => 'Lift 0',
    highLabel: (state) => cellsInUnits(state, FULL_LIFT_CELLS),
  },
  {
    colours: [DIFFERENCE_COLOURS.lower, '#6b6f6a', DIFFERENCE_COLOURS.higher],
    isShown: ({ ui }) => ui.showsModelGap,
    lowLabel: (state) => `Engine −${cellsInUnits(state, FULL_DIFFERENCE_CELLS)}`,
    highLabel: (state) => `+${cellsInUnits(state, FULL_DIFFERENCE_CELLS)}`,
  },
];
