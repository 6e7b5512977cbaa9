// Planet mode: its description, its drags and held keys, and its figures in the status line.
import { Globe } from 'lucide';
import { formatFixed } from '../../common/text';
import type { Control, Figure, Mode } from '../../store';
import type { GlobePointer } from './globe-ui';
import { PLANET_MODE_ID, planetOf } from './state';
import { flyGlobe } from './ui-changes';

export const PLANET_MODE: Mode = {
  id: PLANET_MODE_ID,
  label: 'Planet',
  keywords: 'world globe procedural',
  help: 'Shape a world, and cut the level from it',
  icon: Globe,
  order: 5,
  kind: 'away',
  invitation: 'Fly down to a place that you like, and click to make it the site of the level.',
  frame(store) {
    flyGlobe(store, 'up');
    return true;
  },
  isMoving: (before, state) => state.ui.globe.camera !== before.ui.globe.camera || planetOf(state) !== planetOf(before),
};

/** For a command or a control that belongs to Planet mode. */
export const IN_PLANET_MODE = { modes: [PLANET_MODE_ID] } as const;

const DRAGS_AND_HELD_KEYS: readonly Control[] = [
  { keys: ['Drag', 'Right drag'], label: 'Turn the globe, tilt' },
  { keys: ['Wheel', 'Q', 'E'], label: 'Descend and climb', hint: { text: 'descend', keys: ['Wheel'], order: 101 } },
  { keys: ['Alt drag'], label: 'Tilt', isHintOnly: true, hint: { text: 'tilt', order: 102 } },
  { keys: ['W', 'A', 'S', 'D', 'Arrows'], label: 'Travel, look around' },
  { keys: ['Click'], label: 'Site at the pointer', row: 'site' },
  { keys: ['Double-click'], label: 'Fly to the pointer' },
];

export const CONTROLS = DRAGS_AND_HELD_KEYS.map((control): Control => ({ ...control, ...IN_PLANET_MODE }));

function pointerFigure(name: string, order: number, describe: (pointer: GlobePointer) => string): Figure<GlobePointer> {
  return { name, order, describe, subjectOf: ({ ui }) => ui.globe.pointer };
}

function positionInWords(position: readonly number[]): string {
  return `${position.map((meters) => formatFixed(meters, 0)).join(', ')} m`;
}

export const FIGURES = [
  pointerFigure('Latitude', 50, ({ latitudeDegrees }) => `${formatFixed(latitudeDegrees, 5)}°`),
  pointerFigure('Longitude', 51, ({ longitudeDegrees }) => `${formatFixed(longitudeDegrees, 5)}°`),
  pointerFigure('Altitude', 52, ({ altitudeMeters }) => `${formatFixed(altitudeMeters, 1)} m`),
  pointerFigure('World Position', 53, ({ worldPosition }) => positionInWords(worldPosition)),
  pointerFigure('Surface Pos', 54, ({ surfacePos }) => positionInWords(surfacePos)),
];
