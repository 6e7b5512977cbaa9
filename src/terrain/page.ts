import type { Page } from '../ui/page';
import { CHOOSE_STAMP_IMAGE, CROP_TERRAIN, NEW_TERRAIN, RESIZE_TERRAIN, TYPE_VERTEX_HEIGHT } from './panel/commands';
import { CHOOSE_TEXTURE, EDIT_MATERIALS } from './panel/material-rows';
import { addOverlayPanel } from './panel/overlay-panel';
import { addPathPanel } from './panel/path-panel';
import { addTerrainPanel } from './panel/terrain-panel';
import './panel/terrain.css';
import { createPatchGeometry, createTerrainTools, createTerrainView } from './view';
import { startWaterTools } from './view/water-tools';

export const page: Page = {
  commands: [
    NEW_TERRAIN,
    RESIZE_TERRAIN,
    CROP_TERRAIN,
    CHOOSE_STAMP_IMAGE,
    TYPE_VERTEX_HEIGHT,
    EDIT_MATERIALS,
    CHOOSE_TEXTURE,
  ],
  start(context) {
    const patches = createPatchGeometry();
    const addedOverlays = context.pages.flatMap((other) => other.groundOverlay?.(context, patches) ?? []);
    addPathPanel(context);
    addTerrainPanel(context);
    addOverlayPanel(context, addedOverlays);
    const water = startWaterTools(context);
    return {
      views: [createTerrainView(context, patches, addedOverlays), ...water.views],
      tools: [...createTerrainTools(context), ...water.tools],
    };
  },
};
