import { roundNumberNear } from '../../common/maths';
import { field, logScale, toggle, within, type Param } from '../../common/params';
import type { State } from '../store';
import { INITIAL_UI, type Overlays, type UiState } from '../ui-state';

type SwitchKey = Exclude<keyof Overlays, 'contourMeters' | 'steepDegrees'>;

// prettier-ignore
export const OVERLAY_SWITCHES: Readonly<Record<SwitchKey, readonly [label: string, key: string, help: string]>> = {
  contours: ['Contours', 'C', 'Lines of equal height. Every fifth is heavier.'],
  slope: ['Slope', 'X', 'From green through yellow to the limit, and striped red past it.'],
  grid: ['Vertex grid', 'G', 'Amber dots are odd vertices, which carry the fly nodes. It shows where cells are a few pixels wide.'],
  sheet: ['Fly surface', 'K', 'Where a flyer with no fly height of its own would be, as a sheet.'],
  lift: ['Lift map', 'M', 'How far the fly surface is above the ground or water.'],
  difference: ['Model gap', 'J', "Where the engine model differs from the article's."],
};

const PARAMS: readonly Param<Overlays>[] = [
  ...Object.entries(OVERLAY_SWITCHES).map(([name, [label, key, help]]): Param<Overlays> =>
    toggle(`overlay.${name}`, label, `${help} Also ${key}.`, name as SwitchKey),
  ),
  {
    kind: 'number',
    id: 'overlay.contourInterval',
    label: 'Interval',
    help: 'The height between contours. 0 fits it to the terrain.',
    unit: 'm',
    min: 0,
    max: 100_000,
    decimals: 2,
    initial: 0,
    slider: () => logScale(0.25, 250),
    ...field<Overlays, 'contourMeters'>('contourMeters'),
  },
  {
    kind: 'number',
    id: 'overlay.steepLimit',
    label: 'Too steep past',
    help: 'Steeper ground is striped red.',
    unit: '°',
    min: 1,
    max: 89,
    decimals: 0,
    initial: INITIAL_UI.overlays.steepDegrees,
    ...field<Overlays, 'steepDegrees'>('steepDegrees'),
  },
];

export const OVERLAY_PARAMS = PARAMS.map((param) => within<UiState, 'overlays'>('overlays', param));

const CONTOURS_TO_SUMMIT = 30;

export function contourMetersOf({ level: { terrain }, ui }: State): number {
  return (
    ui.overlays.contourMeters ||
    roundNumberNear((terrain.shading.summitMeters - terrain.shading.valleyMeters) / CONTOURS_TO_SUMMIT)
  );
}
