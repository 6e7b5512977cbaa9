// The height of every fly node, kept up to date at the cost of what an edit touched.
import type { Prop } from '../../placement/core';
import {
  changedRects,
  clippedRect,
  DRY_METERS,
  editLayer,
  grownRect,
  isEmptyRect,
  overlapOf,
  rectAround,
  rectBetween,
  sameSize,
  slotOf,
  tileRect,
  tilesUnder,
  uniformLayer,
  unionOf,
  wholeRect,
  type Layer,
  type Rect,
} from '../../terrain/core';
import { buildingsNear, verticesUnder } from './buildings';
import { destructablesNear, verticesUnderDestructable } from './destructables';
import { flyNodes, nodeGridOf, reachOf } from './fly-surface';
import type { Airspace } from './rules';

export interface FlyGrid {
  readonly airspace: Airspace;
  /** A node that was never worked out is DRY_METERS. */
  readonly nodes: Layer;
  /** The nodes that are out of date, by the tile that holds them. */
  readonly stale: ReadonlyMap<number, Rect>;
}

function changedProps(before: readonly Prop[], after: readonly Prop[]): Prop[] {
  if (before === after) return [];
  const oldProps = new Set(before);
  const newProps = new Set(after);
  return [...before.filter((prop) => !newProps.has(prop)), ...after.filter((prop) => !oldProps.has(prop))];
}

/** The vertices under buildings that have come or gone, or that rise and fall with ground that has changed. */
function changedFootprints(before: Airspace, after: Airspace, sculpted: readonly Rect[]): Rect[] {
  const { terrain, buildings } = after;
  const shapes = buildings ?? before.buildings;
  if (!shapes) return [];
  if (before.buildings && before.buildings.models !== shapes.models) return [wholeRect(terrain)];
  const changed = [
    ...changedProps(before.buildings?.props ?? [], buildings?.props ?? []),
    ...sculpted.flatMap((block) => buildingsNear(terrain, shapes, block)),
  ];
  return changed.map((prop) => verticesUnder(terrain, shapes, prop));
}

/** The vertices at which the two differ. */
function changesBetween(before: Airspace, after: Airspace): Rect[] {
  const { terrain, props, rules } = after;
  const areRulesSame = (['model', 'maximizeRadius', 'smoothLevels', 'treeUnits'] as const).every(
    (key) => before.rules[key] === rules[key],
  );
  if (!areRulesSame || before.terrain.seaMeters !== terrain.seaMeters) return [wholeRect(terrain)];
  if (before.destructables !== after.destructables) return [wholeRect(terrain)];
  const sculpted = changedRects(before.terrain.heightMeters, terrain.heightMeters);
  return [
    ...sculpted,
    ...changedFootprints(before, after, sculpted),
    ...sculpted
      .flatMap((block) => destructablesNear(after, block))
      .map((one) => verticesUnderDestructable(terrain, one)),
    ...changedRects(before.terrain.waterMeters, terrain.waterMeters),
    ...(rules.model === 'engine' ? changedProps(before.props, props) : []).map((prop) =>
      rectAround(terrain, prop, terrain.cellMeters),
    ),
  ];
}

/** Marks as stale the nodes that may differ from an earlier grid's. `refreshed` computes them. */
export function flyGridOf(airspace: Airspace, earlier?: FlyGrid): FlyGrid {
  const { terrain, rules } = airspace;
  const size = nodeGridOf(airspace.terrain);
  const isSameGrid =
    earlier &&
    sameSize(earlier.airspace.terrain, terrain) &&
    earlier.airspace.terrain.cellMeters === terrain.cellMeters;
  const before = isSameGrid ? earlier : undefined;
  const stale = new Map(before?.stale);
  for (const vertices of before ? changesBetween(before.airspace, airspace) : [wholeRect(terrain)]) {
    const { firstColumn, firstRow, columns, rows } = grownRect(vertices, reachOf(rules));
    const nodes = clippedRect(
      rectBetween(
        (firstColumn - 1) / 2,
        (firstRow - 1) / 2,
        (firstColumn + columns - 2) / 2,
        (firstRow + rows - 2) / 2,
      ),
      size,
    );
    for (const index of isEmptyRect(nodes) ? [] : tilesUnder(size, nodes)) {
      const block = overlapOf(nodes, tileRect(size, index));
      stale.set(index, unionOf(block, stale.get(index) ?? block));
    }
  }
  return { airspace, nodes: before?.nodes ?? uniformLayer(size, DRY_METERS), stale };
}

/** Works out stale nodes, a tile at a time, until there are none or it is told to stop. */
export function refreshed(grid: FlyGrid, shouldStop: () => boolean = () => false): FlyGrid {
  const stale = new Map(grid.stale);
  const nodes = editLayer(grid.nodes, (draft) => {
    for (const [index, block] of stale) {
      const tile = draft.writableTile(index);
      const heights = flyNodes(grid.airspace, block);
      for (let row = 0; row < block.rows; row++) {
        tile.set(
          heights.subarray(row * block.columns, (row + 1) * block.columns),
          slotOf(block.firstColumn, block.firstRow + row),
        );
      }
      stale.delete(index);
      if (shouldStop()) return;
    }
  });
  return { ...grid, nodes, stale };
}
