// What each start has, to be compared with the others.
import { distanceBetween, type Place } from '../../../common/maths';
import { clampToLevel } from '../../../terrain/core';
import type { SpringMap } from '../spring-map';
import { fitsFactory } from './building';
import { CELL_METERS, cellPlaceOf, placeOfCell, type MoveGround } from './cells';
import { BOT, type MoveRule } from './move-class';
import { BASE_RADIUS_METERS, moveMapOf } from './move-map';
import { walkerOn, type MetersTo } from './walk';

/** Starts whose walks to a spot differ by less than this share it. */
const CONTESTED_METERS = 4;

/** Distances are walked, and Infinity where there is no way. */
export interface StartFigures {
  /** To each start, in their order. */
  readonly metersToStarts: readonly number[];
  readonly metersToMetal: number;
  /** The yield of the spots to which no other start has a shorter walk. */
  readonly nearerMetalPerSecond: number;
  /** The ground within a walk of BASE_RADIUS_METERS that takes a factory, as a share of a whole disc of that radius. */
  readonly flatShare: number;
}

function flatShareOf(terrain: MoveGround, start: Place, metersTo: MetersTo): number {
  const middle = cellPlaceOf(terrain, start);
  const reachCells = BASE_RADIUS_METERS / CELL_METERS + 1;
  let inDisc = 0;
  let flat = 0;
  for (let row = Math.floor(middle.row - reachCells); row <= middle.row + reachCells; row++) {
    for (let column = Math.floor(middle.column - reachCells); column <= middle.column + reachCells; column++) {
      const site = placeOfCell(terrain, { column: column - 0.5, row: row - 0.5 });
      if (distanceBetween(site, start) > BASE_RADIUS_METERS) continue;
      inDisc++;
      if (fitsFactory(terrain, column, row) && metersTo(site) <= BASE_RADIUS_METERS) flat++;
    }
  }
  return flat / inDisc;
}

export function fairnessOf(
  terrain: MoveGround,
  { starts, metalSpots }: Pick<SpringMap, 'starts' | 'metalSpots'>,
  rule: MoveRule,
): StartFigures[] {
  const walkFrom = walkerOn(moveMapOf(terrain, rule));
  // Ships do not reach the land that is to be built on, so for them it is a bot that walks there.
  const walkOnLand = rule.kind === 'ship' ? walkerOn(moveMapOf(terrain, BOT)) : undefined;
  const onLevel = (place: Place): Place => clampToLevel(terrain, place);
  const walks = starts.map(onLevel).map((start) => {
    const metersTo = walkFrom(start);
    return {
      toStarts: starts.map(onLevel).map(metersTo),
      toSpots: metalSpots.map(onLevel).map(metersTo),
      flatShare: flatShareOf(terrain, start, walkOnLand?.(start) ?? metersTo),
    };
  });
  const ownersOfSpots = metalSpots.map((_, spot) => {
    const leastMeters = Math.min(...walks.map(({ toSpots }) => toSpots[spot]!));
    return walks.filter(({ toSpots }) => toSpots[spot]! < leastMeters + CONTESTED_METERS);
  });
  return walks.map((walk, index) => ({
    // There and back differ by the method's error, and their mean is the better figure.
    metersToStarts: walk.toStarts.map((meters, other) =>
      other === index ? 0 : (meters + walks[other]!.toStarts[index]!) / 2,
    ),
    metersToMetal: Math.min(...walk.toSpots),
    nearerMetalPerSecond: ownersOfSpots.reduce(
      (sum, owners, spot) => sum + (owners.includes(walk) ? metalSpots[spot]!.metalPerSecond / owners.length : 0),
      0,
    ),
    flatShare: walk.flatShare,
  }));
}

/** How far the figures of the starts lie apart, as a share of the greatest. It is 1 if only some are Infinity. */
export function spreadOf(figures: readonly number[], negligible = 0): number {
  const least = Math.min(...figures);
  const most = Math.max(...figures);
  return least + negligible >= most ? 0 : 1 - least / most;
}
