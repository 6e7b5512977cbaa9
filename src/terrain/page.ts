import type { Page } from '../ui/page';
import {
  CHANGE_PURPOSE,
  CHOOSE_STAMP_IMAGE,
  CROP_TERRAIN,
  NEW_TERRAIN,
  RESIZE_TERRAIN,
  TYPE_VERTEX_HEIGHT,
} from './panel/commands';
import { CHOOSE_TEXTURE, EDIT_MATERIALS } from './panel/material-rows';
import { addOverlayPanel } from './panel/overlay-panel';
import { addPathPanel } from './panel/path-panel';
import { addTerrainPanel } from './panel/terrain-panel';
import './panel/terrain.css';
import { groundPartsOf, shown } from './shown';
import { createTerrainTools } from './view';
import { startWaterTools } from './view/water-tools';

export const page: Page = {
  ...shown,
  commands: [
    NEW_TERRAIN,
    CHANGE_PURPOSE,
    RESIZE_TERRAIN,
    CROP_TERRAIN,
    CHOOSE_STAMP_IMAGE,
    TYPE_VERTEX_HEIGHT,
    EDIT_MATERIALS,
    CHOOSE_TEXTURE,
  ],
  start(context) {
    addPathPanel(context);
    addTerrainPanel(context);
    addOverlayPanel(context, groundPartsOf(context).addedOverlays);
    const water = startWaterTools(context);
    return {
      views: water.views,
      tools: [...createTerrainTools(context), ...water.tools],
    };
  },
};
