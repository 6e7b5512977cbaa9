// On other ground, tools keep their size in cells and stay usable.
import { clamp } from '../../common/maths';
import {
  RADIUS_RANGE,
  spanMetersOf,
  TOOL_NAMES,
  type Terrain,
  type Tool,
  type Toolbox,
  type ToolSettings,
} from '../core';

type CellSize = Pick<Terrain, 'cellMeters'>;

function lengthScaledTo(meters: number, before: CellSize, terrain: Terrain): number {
  if (meters === 0) return 0;
  return Number(clamp(meters * (terrain.cellMeters / before.cellMeters), 0.01, 1e6).toPrecision(3));
}

/** As many cells as before, but at least two, and at most a quarter of the level. */
export function radiusFittedTo(meters: number, before: CellSize, terrain: Terrain): number {
  const smallestMeters = Math.max(2 * terrain.cellMeters, RADIUS_RANGE.min);
  const largestMeters = Math.max(spanMetersOf(terrain) / 4, smallestMeters);
  return clamp(lengthScaledTo(meters, before, terrain), smallestMeters, largestMeters);
}

export function toolboxFittedTo(toolbox: Toolbox, before: CellSize, terrain: Terrain): Toolbox {
  const scaled = (meters: number): number => lengthScaledTo(meters, before, terrain);
  function fittedSettings(tool: Tool): ToolSettings {
    const { radius, size, width, shoulder, depth, height } = toolbox[tool];
    return {
      ...toolbox[tool],
      radius: radiusFittedTo(radius, before, terrain),
      size: scaled(size),
      width: scaled(width),
      shoulder: scaled(shoulder),
      depth: scaled(depth),
      // The other tools' heights are altitudes, not lengths.
      height: tool === 'stamp' ? Math.sign(height) * scaled(Math.abs(height)) : height,
    };
  }
  return Object.fromEntries(TOOL_NAMES.map((tool) => [tool, fittedSettings(tool)])) as Toolbox;
}
