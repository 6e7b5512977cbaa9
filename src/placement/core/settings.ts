import { field, logScale, type NumberParam, type Param } from '../../common/params';
import { RADIUS_RANGE } from '../../terrain/core';
import { SCATTER_KINDS, type ScatterKind } from './scatter';

export const PLACE_TOOLS = {
  select: { label: 'Select', key: '1', help: 'Click a flyer, unit, start, box or dummy, and drag it or its handles.' },
  flyer: { label: 'Flyer', key: '2', help: 'Click to add a flyer and its patrol.' },
  unit: { label: 'Unit', key: '3', help: 'Click to add a scripted unit and its patrol.' },
  start: { label: 'Start', key: '4', help: 'Click to add a start for the horse.' },
  box: { label: 'Box', key: '5', help: 'Drag out a box, or click for a small one.' },
  scatter: { label: 'Scatter', key: '6', help: 'Drag to plant trees or rocks.' },
  erase: { label: 'Erase', key: '7', help: 'Drag to clear trees and rocks.' },
  tape: { label: 'Tape', key: '8', help: 'Drag from one place to another to measure.' },
  dummy: { label: 'Dummy', key: '9', help: 'Click to add a target dummy for mounted combat.' },
} as const;

export type PlaceTool = keyof typeof PLACE_TOOLS;

export interface PlaceSettings {
  readonly tool: PlaceTool;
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

const RADIUS_HELP = 'How far it reaches. Also [ and ], or Shift with the wheel.';

export const PLACE_PARAMS: readonly Param<PlaceSettings>[] = [
  {
    kind: 'choice',
    id: 'place.tool',
    label: 'Tool',
    help: 'What the left button does in Place mode.',
    choices: Object.fromEntries(Object.entries(PLACE_TOOLS).map(([tool, { label }]) => [tool, label])),
    read: ({ tool }) => tool,
    write: (settings, tool) => ({ ...settings, tool: tool as PlaceTool }),
  },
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
