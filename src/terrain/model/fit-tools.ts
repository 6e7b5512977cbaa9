// On other ground, tools keep their size in cells and stay usable. A size that the old ground forced on one is let go.
import { clamp } from '../../common/maths';
import {
  INITIAL_TOOLBOX,
  RADIUS_RANGE,
  spanMetersOf,
  TOOL_NAMES,
  type Range,
  type Terrain,
  type Tool,
  type Toolbox,
  type ToolSettings,
} from '../core';

/** The cell size that the tools' stock settings suit. */
const USUAL_CELL_METERS = 2;

/** Keeps the sign, since a stamp may dig. */
function scaledLength(meters: number, fromCellMeters: number, { cellMeters }: Terrain): number {
  return Math.sign(meters) * Number(clamp(Math.abs(meters) * (cellMeters / fromCellMeters), 0.01, 1e6).toPrecision(3));
}

/** At least two cells, and at most a quarter of the level. */
function radiusRangeOn(terrain: Terrain): Range {
  const min = Math.max(2 * terrain.cellMeters, RADIUS_RANGE.min);
  return { min, max: Math.max(spanMetersOf(terrain) / 4, min) };
}

function scaledRadius(meters: number, fromCellMeters: number, terrain: Terrain): number {
  const { min, max } = radiusRangeOn(terrain);
  return clamp(scaledLength(meters, fromCellMeters, terrain), min, max);
}

/** What a brush with this stock radius starts with on this ground. */
export function stockRadiusOn(stockMeters: number, terrain: Terrain): number {
  return scaledRadius(stockMeters, USUAL_CELL_METERS, terrain);
}

/** It needs no memory of earlier levels, so a reload in between changes nothing. */
export function radiusFittedTo(meters: number, stockMeters: number, before: Terrain, terrain: Terrain): number {
  const stock = stockRadiusOn(stockMeters, terrain);
  if (meters === stockRadiusOn(stockMeters, before)) return stock;
  const scaled = scaledRadius(meters, before.cellMeters, terrain);
  const wasHeldDown = meters === radiusRangeOn(before).max;
  return wasHeldDown ? Math.max(scaled, stock) : scaled;
}

type LengthName = 'size' | 'width' | 'shoulder' | 'depth' | 'height';

function withSizes(
  toolbox: Toolbox,
  radiusOf: (tool: Tool) => number,
  lengthOf: (tool: Tool, name: LengthName) => number,
): Toolbox {
  const settingsOf = (tool: Tool): ToolSettings => ({
    ...toolbox[tool],
    radius: radiusOf(tool),
    size: lengthOf(tool, 'size'),
    width: lengthOf(tool, 'width'),
    shoulder: lengthOf(tool, 'shoulder'),
    depth: lengthOf(tool, 'depth'),
    // The other tools' heights are altitudes, not lengths.
    height: tool === 'stamp' ? lengthOf(tool, 'height') : toolbox[tool].height,
  });
  return Object.fromEntries(TOOL_NAMES.map((tool) => [tool, settingsOf(tool)])) as Toolbox;
}

export function stockToolboxOn(terrain: Terrain): Toolbox {
  return withSizes(
    INITIAL_TOOLBOX,
    (tool) => stockRadiusOn(INITIAL_TOOLBOX[tool].radius, terrain),
    (tool, name) => scaledLength(INITIAL_TOOLBOX[tool][name], USUAL_CELL_METERS, terrain),
  );
}

export function toolboxFittedTo(toolbox: Toolbox, before: Terrain, terrain: Terrain): Toolbox {
  const stockBefore = stockToolboxOn(before);
  const stock = stockToolboxOn(terrain);
  return withSizes(
    toolbox,
    (tool) => radiusFittedTo(toolbox[tool].radius, INITIAL_TOOLBOX[tool].radius, before, terrain),
    (tool, name) => {
      const meters = toolbox[tool][name];
      return meters === stockBefore[tool][name] ? stock[tool][name] : scaledLength(meters, before.cellMeters, terrain);
    },
  );
}
