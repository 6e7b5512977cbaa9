import { clamp } from '../common/maths';
import { RADIUS_RANGE, spanMetersOf, TOOL_NAMES, type Terrain, type Toolbox } from '../terrain/core';
import type { UiState } from './ui-state';

/** For other ground: tools keep their size in cells and stay usable, and marks on the old ground go. */
export function fitUi(ui: UiState, before: Pick<Terrain, 'cellMeters'>, terrain: Terrain): UiState {
  const ratio = terrain.cellMeters / before.cellMeters;
  const scaled = (meters: number): number =>
    meters === 0 ? 0 : Number(clamp(meters * ratio, 0.01, 1e6).toPrecision(3));
  const smallestMeters = Math.max(2 * terrain.cellMeters, RADIUS_RANGE.min);
  const fitted = (meters: number): number =>
    clamp(scaled(meters), smallestMeters, Math.max(spanMetersOf(terrain) / 4, smallestMeters));
  const tools = TOOL_NAMES.map((tool) => {
    const { radius, size, width, shoulder, depth, height, ...others } = ui.toolbox[tool];
    const lengths = { size: scaled(size), width: scaled(width), shoulder: scaled(shoulder), depth: scaled(depth) };
    // The other tools' heights are altitudes, not lengths.
    return [
      tool,
      {
        ...others,
        ...lengths,
        radius: fitted(radius),
        height: tool === 'stamp' ? Math.sign(height) * scaled(Math.abs(height)) : height,
      },
    ];
  });
  const place = {
    ...ui.place,
    scatterRadius: fitted(ui.place.scatterRadius),
    eraseRadius: fitted(ui.place.eraseRadius),
  };
  return {
    ...ui,
    toolbox: Object.fromEntries(tools) as Toolbox,
    place,
    path: null,
    vertex: null,
    node: null,
    selection: null,
    tape: null,
  };
}
