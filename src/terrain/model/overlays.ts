import { roundNumberNear } from '../../common/maths';
import { field, logScale, toggle, within, type Param } from '../../common/params';
import { lengthUnitOf, showsLevel, switchCommand, uiParam, type Command, type State } from '../../store';
import { INITIAL_TERRAIN_UI, type Overlays, type TerrainUi } from './state';

const CONTOURS_TO_SUMMIT = 30;

function overlayParam(param: Param<Overlays>): Param<State> {
  return uiParam(INITIAL_TERRAIN_UI, within<TerrainUi, 'overlays'>('overlays', param));
}

const CONTOURS = overlayParam(
  toggle('overlay.contours', 'Contours', 'Lines of equal height. Every fifth is heavier.', 'contours'),
);
const SLOPE = overlayParam(
  toggle('overlay.slope', 'Slope', 'From green through yellow to the limit, and striped red past it.', 'slope'),
);
const GRID = overlayParam(
  toggle(
    'overlay.grid',
    'Vertex grid',
    'Amber dots are odd vertices, which carry the fly nodes. It shows where cells are a few pixels wide.',
    'grid',
  ),
);

export const OVERLAY_PARAMS: readonly Param<State>[] = [
  CONTOURS,
  SLOPE,
  GRID,
  overlayParam({
    kind: 'number',
    id: 'overlay.contourInterval',
    label: 'Interval',
    help: 'The height between contours. 0 fits it to the terrain.',
    unit: 'm',
    min: 0,
    max: 100_000,
    decimals: 2,
    slider: () => logScale(0.25, 250),
    ...field<Overlays, 'contourMeters'>('contourMeters'),
  }),
  overlayParam({
    kind: 'number',
    id: 'overlay.steepLimit',
    label: 'Too steep past',
    help: 'Steeper ground is striped red.',
    unit: '°',
    min: 1,
    max: 89,
    decimals: 0,
    ...field<Overlays, 'steepDegrees'>('steepDegrees'),
  }),
];

/** The command that switches an overlay on and off. `key` is a `code` such as KeyC, and `row` its line in the key guide. */
export function overlayCommand(param: Param<State>, key: string, row: string): Command {
  return switchCommand(param, { keys: [key], row, keysWhen: showsLevel, group: 'Overlays', place: 'Overlays' });
}

export const OVERLAY_COMMANDS: readonly Command[] = [
  overlayCommand(CONTOURS, 'KeyC', 'ground'),
  overlayCommand(SLOPE, 'KeyX', 'ground'),
  overlayCommand(GRID, 'KeyG', 'ground'),
];

export function contourMetersOf({ level: { terrain }, ui }: State): number {
  const reliefMeters = terrain.shading.summitMeters - terrain.shading.valleyMeters;
  const { perMeter } = lengthUnitOf({ terrain });
  return ui.overlays.contourMeters || roundNumberNear((reliefMeters * perMeter) / CONTOURS_TO_SUMMIT) / perMeter;
}
