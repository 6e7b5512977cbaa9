// The atmosphere's UI state, and its parameters.
import { field, logScale, toggle, type Param } from '../../common/params';
import type { Remark } from './bsl/state';
import type { Look } from './fog';

export const ATMOSPHERE_TABS = {
  ruler: 'Ruler',
  console: 'Console',
  scripts: 'Scripts',
  timeline: 'Timeline',
  copy: 'Copy as BSL',
};
export type AtmosphereTab = keyof typeof ATMOSPHERE_TABS;

export interface AtmosphereUi {
  readonly tab: AtmosphereTab | 'none';
  /** The plane that the next click on the ground places. */
  readonly placing: 'start' | 'end' | null;
  readonly showsPlanes: boolean;
  readonly showsFigures: boolean;
  readonly showsGuides: boolean;
  readonly isOutside: boolean;
  /** How much of the frustum the view from outside takes in. */
  readonly outsideMeters: number;
  /** Where a transition starts from. */
  readonly keptLook: Look | null;
  readonly transitionFrames: number;
  /** The key of the preset that was last chosen. */
  readonly preset: string;
  readonly fileName: string;
  readonly log: readonly Remark[];
}

export const INITIAL_ATMOSPHERE_UI: AtmosphereUi = {
  tab: 'none',
  placing: null,
  showsPlanes: false,
  showsFigures: false,
  showsGuides: false,
  isOutside: false,
  outsideMeters: 100,
  keptLook: null,
  transitionFrames: 60,
  preset: '',
  fileName: '',
  log: [],
};

export const ATMOSPHERE_UI_PARAMS: readonly Param<AtmosphereUi>[] = [
  toggle(
    'fog.planes',
    'Fog planes',
    'Lines where the start, half fog, the end and the far plane cut the scene.',
    'showsPlanes',
  ),
  toggle(
    'fog.figures',
    'Figures',
    'People 1.8 m tall at marked distances. They keep ahead of the camera.',
    'showsFigures',
  ),
  toggle('frustum.guides', 'Frame guides', 'The sides of the picture on 4:3, 16:10 and 16:9 screens.', 'showsGuides'),
  {
    kind: 'number',
    id: 'frustum.outsideMeters',
    label: 'Depth in view',
    help: 'How much of the frustum the view from outside takes in.',
    unit: 'm',
    min: 2,
    max: 100_000,
    decimals: 0,
    initial: INITIAL_ATMOSPHERE_UI.outsideMeters,
    slider: () => logScale(5, 2000),
    ...field<AtmosphereUi, 'outsideMeters'>('outsideMeters'),
  },
  {
    kind: 'number',
    id: 'fog.transitionFrames',
    label: 'Transition',
    help: 'How long a copied transition takes, at 60 frames to the second.',
    unit: 'frames',
    min: 1,
    max: 36_000,
    decimals: 0,
    initial: INITIAL_ATMOSPHERE_UI.transitionFrames,
    slider: () => logScale(6, 1200),
    read: (ui) => ui.transitionFrames,
    write: (ui, frames) => ({ ...ui, transitionFrames: Math.round(frames) }),
  },
];
