// Place mode and its tools. Every kind of thing is a tool of it too.
import { Eraser, MapPin, MousePointer2, Ruler, Trees } from 'lucide';
import type { Control, Mode, State, ThingKind, Tool, UiState } from '../../store';
import { frameSelection } from './extent';
import { PROP } from './prop';

export const PLACE_MODE: Mode = {
  id: 'place',
  label: 'Place',
  help: 'Place props, trees, units and boxes',
  keywords: 'objects props actors',
  icon: MapPin,
  order: 2,
  kind: 'layout',
  keys: ['Backquote'],
  invitation: 'Click a thing to select it, or take a tool to add one.',
  toolParamId: 'place.tool',
  placesThings: true,
  frame: (store) => hasThingTool(store.getState().ui) && frameSelection(store),
};

const mode = PLACE_MODE.id;

export const PLACE_TOOLS: readonly Tool[] = [
  {
    mode,
    id: 'select',
    label: 'Select',
    key: '1',
    icon: MousePointer2,
    help: 'Click a thing, or drag a box around several.',
    keywords: 'move rotate scale transform pick gizmo translate outliner',
  },
  { ...PROP.tool, mode, id: PROP.id, label: PROP.noun },
  {
    mode,
    id: 'scatter',
    label: 'Scatter',
    key: '6',
    icon: Trees,
    help: 'Drag to plant. Click kinds to mix your own.',
    keywords: 'foliage forest vegetation doodads props',
    sizeParamId: 'scatter.radius',
  },
  {
    mode,
    id: 'erase',
    label: 'Erase',
    key: '7',
    icon: Eraser,
    help: 'Drag to clear props, but for locked and hidden ones.',
    keywords: 'delete remove foliage eraser trees',
    sizeParamId: 'erase.radius',
  },
  {
    mode,
    id: 'tape',
    label: 'Measure',
    key: '8',
    icon: Ruler,
    help: 'Drag from one place to another to measure.',
    keywords: 'tape ruler distance length',
  },
];

export function isPlacing({ ui }: Pick<State, 'ui'>): boolean {
  return ui.mode === mode;
}

export function hasPlaceTool(ui: UiState, ...tools: string[]): boolean {
  return ui.mode === mode && tools.includes(ui.place.tool);
}

/** Select, and the tools that add things other than props. The selection's handles and keys work with all of them. */
export function hasThingTool(ui: UiState): boolean {
  return ui.mode === mode && !hasPlaceTool(ui, PROP.id, 'scatter', 'erase', 'tape');
}

/** The kind that the tool in hand adds. */
export function kindInHand({ registry, ui }: State): ThingKind | undefined {
  return registry.things.find(({ id }) => id === ui.place.tool);
}

const modes = [mode];

export const PLACE_CONTROLS: readonly Control[] = [
  {
    modes,
    keys: ['Shift click'],
    label: 'Add to the selection',
    hint: { text: 'add', when: ({ ui }) => hasPlaceTool(ui, 'select') },
  },
  { modes, keys: ['Shift', 'Ctrl'], label: 'In a drag: snap; do not join' },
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
