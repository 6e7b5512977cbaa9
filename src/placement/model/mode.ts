// Place mode and its tools. Every kind of thing is a tool of it too.
import { Eraser, MapPin, MousePointer2, Ruler, Trees } from 'lucide';
import type { Control, Mode, State, ThingKind, Tool, UiState } from '../../store';

export const PLACE_MODE: Mode = {
  id: 'place',
  label: 'Place',
  help: 'Place units, trees and boxes',
  keywords: 'objects props actors',
  icon: MapPin,
  order: 2,
  kind: 'layout',
  keys: ['Backquote'],
  invitation: 'Click a thing to select it, or take a tool to add one.',
  toolParamId: 'place.tool',
  placesThings: true,
};

const mode = PLACE_MODE.id;

export const PLACE_TOOLS: readonly Tool[] = [
  {
    mode,
    id: 'select',
    label: 'Select',
    key: '1',
    icon: MousePointer2,
    help: 'Click anything that was placed, and drag it or its handles.',
    keywords: 'move rotate scale transform pick',
  },
  {
    mode,
    id: 'scatter',
    label: 'Scatter',
    key: '6',
    icon: Trees,
    help: 'Drag to plant trees or rocks.',
    keywords: 'foliage forest vegetation doodads props',
    sizeParamId: 'scatter.radius',
  },
  {
    mode,
    id: 'erase',
    label: 'Erase',
    key: '7',
    icon: Eraser,
    help: 'Drag to clear trees and rocks.',
    keywords: 'delete remove foliage',
    sizeParamId: 'erase.radius',
  },
  {
    mode,
    id: 'tape',
    label: 'Tape',
    key: '8',
    icon: Ruler,
    help: 'Drag from one place to another to measure.',
    keywords: 'ruler distance length',
  },
];

export function isPlacing({ ui }: Pick<State, 'ui'>): boolean {
  return ui.mode === mode;
}

export function hasPlaceTool(ui: UiState, ...tools: string[]): boolean {
  return ui.mode === mode && tools.includes(ui.place.tool);
}

/** Select, and the tools that add things. The selection's handles and keys work with all of them. */
export function hasThingTool(ui: UiState): boolean {
  return ui.mode === mode && !hasPlaceTool(ui, 'scatter', 'erase', 'tape');
}

/** The kind that the tool in hand adds. */
export function kindInHand({ registry, ui }: State): ThingKind | undefined {
  return registry.things.find(({ id }) => id === ui.place.tool);
}

const modes = [mode];

export const PLACE_CONTROLS: readonly Control[] = [
  { modes, keys: ['Shift drag'], label: 'Snap a handle' },
  {
    modes,
    keys: ['Ctrl drag'],
    label: 'Swap scatter and erase',
    hint: { text: 'erase', keys: ['Ctrl'], when: ({ ui }) => hasPlaceTool(ui, 'scatter') },
  },
  {
    modes,
    keys: ['Ctrl'],
    label: 'Scatter',
    isHintOnly: true,
    hint: { text: 'scatter', when: ({ ui }) => hasPlaceTool(ui, 'erase') },
  },
];
