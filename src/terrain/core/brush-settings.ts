import { field, logScale, type ChoiceParam, type NumberParam, type Param } from '../../common/params';
import type { Brush } from './brushes';

export interface BrushSettings {
  readonly tool: Brush;
  readonly radiusMeters: number;
  readonly strength: number;
  readonly falloff: number;
}

export const INITIAL_BRUSH: BrushSettings = { tool: 'raise', radiusMeters: 14, strength: 0.5, falloff: 1 };

export const BRUSH_TOOL: ChoiceParam<BrushSettings> = {
  kind: 'choice',
  id: 'brush.tool',
  label: 'Brush',
  help: 'What dragging on the ground does. Ctrl or Cmd swaps raise and lower; Shift smooths.',
  choices: { raise: 'Raise', lower: 'Lower', smooth: 'Smooth', flatten: 'Flatten' },
  read: (brush) => brush.tool,
  write: (brush, tool) => ({ ...brush, tool: tool as Brush }),
};

export const BRUSH_RADIUS: NumberParam<BrushSettings> = {
  kind: 'number',
  id: 'brush.radius',
  label: 'Radius',
  help: 'How far the brush reaches. Also [ and ], or Shift with the wheel.',
  unit: 'm',
  min: 0.01,
  max: 1e6,
  decimals: 2,
  slider: () => logScale(1, 500),
  initial: INITIAL_BRUSH.radiusMeters,
  ...field<BrushSettings, 'radiusMeters'>('radiusMeters'),
};

export const BRUSH_STRENGTH: NumberParam<BrushSettings> = {
  kind: 'number',
  id: 'brush.strength',
  label: 'Strength',
  help: 'How fast the brush works. Also - and =.',
  unit: '',
  min: 0.01,
  max: 1,
  decimals: 2,
  initial: INITIAL_BRUSH.strength,
  ...field<BrushSettings, 'strength'>('strength'),
};

export const BRUSH_PARAMS: readonly Param<BrushSettings>[] = [
  BRUSH_TOOL,
  BRUSH_RADIUS,
  BRUSH_STRENGTH,
  {
    kind: 'number',
    id: 'brush.falloff',
    label: 'Falloff',
    help: 'The share of the radius over which the brush fades out. The dashed ring marks half strength.',
    unit: '',
    min: 0.05,
    max: 1,
    decimals: 2,
    initial: INITIAL_BRUSH.falloff,
    ...field<BrushSettings, 'falloff'>('falloff'),
  },
];
