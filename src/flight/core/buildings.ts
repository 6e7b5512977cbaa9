// Props other than trees and rocks that lift flyers. Both models take their tops for the ground.
import { cosDegrees, sinDegrees } from '../../common/portable-maths';
import {
  floorMetersOf,
  flyOverUnitsOf,
  propsBetween,
  reachOf,
  shapeOf,
  type Placement,
  type Prop,
} from '../../placement/core';
import {
  overlapOf,
  placeOfVertex,
  rectAround,
  WARCRAFT_UNITS_PER_METER,
  type Rect,
  type Terrain,
} from '../../terrain/core';

export interface Buildings {
  /** Only those with a fly-over height. */
  readonly props: readonly Prop[];
  readonly models: Placement['models'];
  /** The farthest that any footprint reaches from its prop's place. */
  readonly reachMeters: number;
}

/** Undefined if none of them lifts flyers. */
export function buildingsAmong(candidates: readonly Prop[], models: Placement['models']): Buildings | undefined {
  const props = candidates.filter((prop) => flyOverUnitsOf({ models }, prop) > 0);
  const reachMeters = props.reduce((most, prop) => Math.max(most, reachOf({ models }, prop)), 0);
  return props.length > 0 ? { props, models, reachMeters } : undefined;
}

/** A turned footprint's margin of one cell along each axis reaches this many cells further at its corners. */
const MARGIN_CELLS = 2;

/** The vertices that a building may lift. */
export function verticesUnder(terrain: Terrain, buildings: Buildings, prop: Prop): Rect {
  return rectAround(terrain, prop, reachOf(buildings, prop) + MARGIN_CELLS * terrain.cellMeters);
}

/** Those that may lift any vertex of a block. */
export function buildingsNear(terrain: Terrain, { props, reachMeters }: Buildings, block: Rect): Prop[] {
  const margin = reachMeters / terrain.cellMeters + MARGIN_CELLS;
  return propsBetween(
    props,
    placeOfVertex(terrain, block.firstColumn - margin, block.firstRow + block.rows + margin),
    placeOfVertex(terrain, block.firstColumn + block.columns + margin, block.firstRow - margin),
  );
}

/**
 * Raises a block of heights, row by row, to the top of each building. That takes in every vertex within a cell of its
 * footprint, so that the fly surface, which is blended between nodes, is at full height over all of it.
 */
export function raiseOverBuildings(terrain: Terrain, buildings: Buildings, block: Rect, heights: Float32Array): void {
  for (const prop of buildingsNear(terrain, buildings, block)) {
    const { min, max } = shapeOf(buildings, prop.kind);
    const topMeters = floorMetersOf(terrain, prop) + flyOverUnitsOf(buildings, prop) / WARCRAFT_UNITS_PER_METER;
    const sin = sinDegrees(prop.headingDegrees);
    const cos = cosDegrees(prop.headingDegrees);
    const marginMeters = terrain.cellMeters * (Math.abs(sin) + Math.abs(cos));
    const isWithin = (meters: number, from: number, to: number): boolean =>
      meters >= from * prop.scale - marginMeters && meters <= to * prop.scale + marginMeters;
    const { firstColumn, firstRow, columns, rows } = overlapOf(verticesUnder(terrain, buildings, prop), block);
    for (let row = firstRow; row < firstRow + rows; row++) {
      for (let column = firstColumn; column < firstColumn + columns; column++) {
        const { x, z } = placeOfVertex(terrain, column, row);
        // A shape's +z lies along its heading, and its +x to the left.
        const aheadMeters = (x - prop.x) * sin - (z - prop.z) * cos;
        const leftMeters = -(x - prop.x) * cos - (z - prop.z) * sin;
        if (!isWithin(leftMeters, min.x, max.x) || !isWithin(aheadMeters, min.z, max.z)) continue;
        const at = (row - block.firstRow) * block.columns + column - block.firstColumn;
        heights[at] = Math.max(heights[at]!, topMeters);
      }
    }
  }
}
