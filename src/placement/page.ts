import type { View } from '../render/stage';
import type { State } from '../store';
import type { Page, PageContext } from '../ui/page';
import { hasPlaceTool } from './model';
import { addPlacePanel } from './panel';
import { RENAME } from './panel/rename';
import { shown } from './shown';
import { createPlaceMarksView } from './view/marks';
import { createPropTool } from './view/prop-tool';
import { createScatterTool } from './view/scatter-tool';
import { createSelectTool } from './view/select-tool';
import { createSelectionDotsView } from './view/selection-dots';
import { createTapeTool } from './view/tape-tool';

function brushRing({ ui }: State): { radiusMeters: number; colour: number } | undefined {
  if (hasPlaceTool(ui, 'scatter')) return { radiusMeters: ui.place.scatterRadius, colour: 0xbfff99 };
  if (hasPlaceTool(ui, 'erase')) return { radiusMeters: ui.place.eraseRadius, colour: 0xff8c80 };
  return undefined;
}

function markersViewOnFirstUse({ stage, loader }: PageContext): View {
  let view: View | undefined;
  loader.onFirstUse(
    "The map's markers",
    ({ level }) => level.placement.map !== undefined,
    async () => (view = (await import('./view/markers')).createMarkersView(stage)),
  );
  return (frame) => view?.(frame);
}

export const page: Page = {
  ...shown,
  brushRing,
  commands: [RENAME],
  start(context) {
    const { store, stage } = context;
    addPlacePanel(context);
    const propTool = createPropTool(context);
    return {
      views: [
        markersViewOnFirstUse(context),
        propTool.view,
        createSelectionDotsView(stage),
        createPlaceMarksView(stage),
      ],
      tools: [createSelectTool(store, stage.canvas), propTool.tool, createScatterTool(store), createTapeTool(store)],
    };
  },
};
