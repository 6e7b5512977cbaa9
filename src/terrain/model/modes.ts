// Sculpt mode, and the terrain's tools in it.
import {
  ArrowDownToLine,
  ArrowUpFromLine,
  AudioWaveform,
  ChartNoAxesColumnIncreasing,
  CircleDot,
  CloudRain,
  Droplet,
  Equal,
  Grid2x2,
  Layers2,
  MountainSnow,
  Paintbrush,
  Route,
  Shovel,
  Spline,
  Stamp,
  TriangleRight,
  Waves,
  type IconNode,
} from 'lucide';
import { purposeOf, type Mode, type Purpose, type Tool } from '../../store';
import { paramsOfTool, TOOL_NAMES, TOOLS, type Tool as ToolName, type ToolSpec } from '../core';
import { SCULPT_MODE_ID } from './state';
import { TOOL_PARAM_ID } from './tool-params';

export const SCULPT_MODE: Mode = {
  id: SCULPT_MODE_ID,
  label: 'Sculpt',
  help: 'Shape the ground',
  keywords: 'terrain landscape edit',
  icon: Shovel,
  order: 1,
  kind: 'layout',
  keys: ['Backquote'],
  invitation: 'Point at the ground for its heights, or drop a map or heightmap anywhere.',
  toolParamId: TOOL_PARAM_ID,
  heldTool: ({ ui }) => ui.heldBrush,
};

const ICONS: Readonly<Record<ToolName, IconNode>> = {
  raise: ArrowUpFromLine,
  lower: ArrowDownToLine,
  smooth: Waves,
  flatten: Equal,
  noise: AudioWaveform,
  terrace: ChartNoAxesColumnIncreasing,
  cliff: Layers2,
  stamp: Stamp,
  vertex: CircleDot,
  ramp: TriangleRight,
  road: Route,
  river: Spline,
  hydraulic: CloudRain,
  thermal: MountainSnow,
  paint: Paintbrush,
  tiles: Grid2x2,
  water: Droplet,
};

const KEYWORDS: Readonly<Record<ToolName, string>> = {
  raise: 'brush elevate hill mountain height',
  lower: 'brush carve valley pit hole',
  smooth: 'brush blur relax soften',
  flatten: 'brush plateau level set height',
  noise: 'brush bumps random perlin',
  terrace: 'brush stairs cliff',
  cliff: 'warcraft layer plateau ramp shallow deep water',
  stamp: 'alpha mountain crater volcano mesa',
  vertex: 'point height',
  ramp: 'slope incline',
  road: 'path spline trail track street curve',
  river: 'stream spline creek canal',
  hydraulic: 'brush erode rain weathering',
  thermal: 'brush erode crumble talus weathering',
  paint: 'brush texture material splat grass dirt rock sand',
  tiles: 'warcraft paint brush texture tileset',
  water: 'lake pond flood ocean sea',
};

const ONE_WATER_LEVEL = "A Spring map's only water is the sea";
const CLIFFS_STAY = 'This shapes the ground between cliffs and leaves their steps. The Cliff tool changes those.';

/** What a game's map cannot hold of a tool's work. */
const CAVEATS: Readonly<Partial<Record<ToolName, Partial<Record<Purpose, string>>>>> = {
  smooth: { warcraft: CLIFFS_STAY },
  flatten: { warcraft: CLIFFS_STAY },
  ramp: {
    warcraft:
      'This slopes the ground, and units still cannot cross a cliff under it. The Cliff tool makes ramps that they can.',
  },
  road: { warcraft: "A Warcraft map keeps a road's shape, but not its surface." },
  river: {
    spring: `${ONE_WATER_LEVEL}, so a river above that is exported as a dry bed.`,
  },
  water: {
    spring: `${ONE_WATER_LEVEL}, so a lake above that is exported dry.`,
  },
};

export const SCULPT_TOOLS = TOOL_NAMES.map((id): Tool => {
  const { label, help, key, purposes }: ToolSpec = TOOLS[id];
  const paramIds = paramsOfTool(id).map((param) => param.id);
  const sizeParamId = paramIds.find((paramId) => paramId.endsWith('.radius') || paramId.endsWith('.width'));
  const strengthParamId = paramIds.find((paramId) => paramId.endsWith('.strength'));
  return {
    mode: SCULPT_MODE_ID,
    id,
    label,
    help,
    keywords: KEYWORDS[id],
    key,
    icon: ICONS[id],
    caveat: ({ level }) => CAVEATS[id]?.[purposeOf(level)],
    ...(purposes && { purposes }),
    ...(sizeParamId && { sizeParamId }),
    ...(strengthParamId && { strengthParamId }),
  };
});
