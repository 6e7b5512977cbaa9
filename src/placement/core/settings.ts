import { field, logScale, type NumberParam, type Param } from '../../common/params';
import { RADIUS_RANGE } from '../../terrain/core';
import { SCATTER_KINDS, type ScatterKind } from './scatter';

export interface PlaceSettings {
  /** A tool of Place mode, which may be the id of a kind of thing. */
  readonly tool: string;
  readonly kind: ScatterKind;
  readonly scatterRadius: number;
  readonly eraseRadius: number;
  readonly spacing: number;
  readonly scale: number;
}

export const INITIAL_PLACE_SETTINGS: PlaceSettings = {
  tool: 'select',
  kind: 'mixed',
  scatterRadius: 18,
  eraseRadius: 12,
  spacing: 5,
  scale: 1,
};

type NumberKey = 'scatterRadius' | 'eraseRadius' | 'spacing' | 'scale';

function number(
  id: string,
  key: NumberKey,
  label: string,
  unit: string,
  min: number,
  max: number,
  help: string,
): NumberParam<PlaceSettings> {
  const slider = logScale(min, Math.min(max, 100));
  return {
    kind: 'number',
    id,
    label,
    unit,
    min,
    max,
    help,
    decimals: 2,
    slider: () => slider,
    initial: INITIAL_PLACE_SETTINGS[key],
    ...field<PlaceSettings, NumberKey>(key),
  };
}

const RADIUS_HELP = 'How far it reaches.';

export const SCATTER_PARAMS: readonly Param<PlaceSettings>[] = [
  {
    kind: 'choice',
    id: 'scatter.kind',
    initial: INITIAL_PLACE_SETTINGS.kind,
    label: 'Plant',
    help: 'Trees keep off water and steep ground.',
    choices: SCATTER_KINDS,
    read: ({ kind }) => kind,
    write: (settings, kind) => ({ ...settings, kind: kind as ScatterKind }),
  },
  number('scatter.radius', 'scatterRadius', 'Radius', 'm', RADIUS_RANGE.min, RADIUS_RANGE.max, RADIUS_HELP),
  number('scatter.spacing', 'spacing', 'Spacing', 'm', 0.5, 10_000, 'No two stand closer than this.'),
  number('scatter.scale', 'scale', 'Size', '×', 0.1, 20, 'At 1, a tree is about 9 m tall. Each varies by 30%.'),
  number('erase.radius', 'eraseRadius', 'Radius', 'm', RADIUS_RANGE.min, RADIUS_RANGE.max, RADIUS_HELP),
];
