// Looks for the moves with the least sum of squares that keep every facet within its rise, by the augmented Lagrangian
// method. Each round minimises over the smooth stand-in, shifted so that it agrees with the real model where it starts.
import { steepestRise } from './facets';
import { forEachIn, indexIn, nodesAfter, NOISE_STEPS, type MendSite } from './mend-site';
import { minimise } from './minimise';

/** The stand-in starts soft, so that a plateau moves as one, and hardens. */
const SOFTNESS = { first: 64, last: 1, share: 0.7 };
const FACET_WEIGHT = { first: 20, last: 600, growth: 1.3 };
const TIE_WEIGHT = 10;
/** No result is taken before the stand-in has hardened. */
const LEAST_ROUNDS = 14;
export const MOST_ROUNDS = 32;
const ITERATIONS_PER_ROUND = 50;
const TOLERANCE_STEPS = 0.2;
/** A tie is a matter of looks, so it need not hold exactly. */
export const TIE_TOLERANCE_STEPS = 8;
/** The most that one round tightens a facet's target by. */
const MAX_TIGHTENING_STEPS = 4;

export interface Outcome {
  /** Whole steps, by vertex of the window. */
  readonly moves: Float64Array;
  readonly isMet: boolean;
  /** How hard each facet was still pulling at the end, by its south-west node. */
  readonly strains: Float64Array;
}

export function searchForMoves(site: MendSite, onRound: (round: number) => void): Outcome {
  const { smooth, nodes, facets, ties, risesAllowed } = site;
  const southWests: number[] = [];
  forEachIn(facets, (column, row) => southWests.push(indexIn(nodes, column, row)));
  const moves = new Float64Array(site.lower.length);
  const targets = risesAllowed.slice();
  const shifts = new Float64Array(targets.length);
  const heights = new Float64Array(targets.length);
  const byNode = new Float64Array(targets.length);
  // A multiplier for each corner of each facet and for each tie, and what it would become at the last point tried.
  const cornerPulls = new Float64Array(4 * targets.length);
  const nextCornerPulls = new Float64Array(cornerPulls.length);
  const tiePulls = new Float64Array(ties.room.length);
  const nextTiePulls = new Float64Array(tiePulls.length);
  let softness = SOFTNESS.first;
  let weight = FACET_WEIGHT.first;

  function facetPenalty(southWest: number): number {
    let penalty = 0;
    for (let corner = 0; corner < 4; corner++) {
      const west = southWest + (corner >> 1) * nodes.columns;
      const south = southWest + (corner & 1);
      const eastward = heights[west + 1]! - heights[west]!;
      const northward = heights[south + nodes.columns]! - heights[south]!;
      const rise = Math.sqrt(eastward * eastward + northward * northward);
      const pull = Math.max(cornerPulls[4 * southWest + corner]! + weight * (rise - targets[southWest]!), 0);
      nextCornerPulls[4 * southWest + corner] = pull;
      if (pull === 0) continue;
      penalty += (pull * pull) / (2 * weight);
      const perRise = rise > 0 ? pull / rise : 0;
      byNode[west + 1]! += perRise * eastward;
      byNode[west]! -= perRise * eastward;
      byNode[south + nodes.columns]! += perRise * northward;
      byNode[south]! -= perRise * northward;
    }
    return penalty;
  }

  function objective(point: Float64Array, gradient: Float64Array): number {
    let value = 0;
    for (let at = 0; at < point.length; at++) value += 0.5 * point[at]! * point[at]!;
    gradient.set(point);
    const smoothHeights = smooth.heights(point, softness);
    for (let node = 0; node < heights.length; node++) heights[node] = smoothHeights[node]! + shifts[node]!;
    byNode.fill(0);
    for (const southWest of southWests) value += facetPenalty(southWest);
    smooth.addGradient(byNode, gradient);
    for (let tie = 0; tie < tiePulls.length; tie++) {
      const excess = point[ties.to[tie]!]! - point[ties.from[tie]!]! - ties.room[tie]!;
      const pull = Math.max(tiePulls[tie]! + TIE_WEIGHT * excess, 0);
      nextTiePulls[tie] = pull;
      if (pull === 0) continue;
      value += (pull * pull) / (2 * TIE_WEIGHT);
      gradient[ties.to[tie]!]! += pull;
      gradient[ties.from[tie]!]! -= pull;
    }
    return value;
  }

  const areTiesHeld = (): boolean =>
    ties.room.every((room, tie) => moves[ties.to[tie]!]! - moves[ties.from[tie]!]! < room + TIE_TOLERANCE_STEPS - 1);
  const unusedGradient = new Float64Array(moves.length);
  let real = nodesAfter(site, moves);
  let isMet = false;
  for (let round = 1; round <= MOST_ROUNDS && !isMet; round++) {
    const smoothHeights = smooth.heights(moves, softness);
    for (let node = 0; node < shifts.length; node++) shifts[node] = real[node]! - smoothHeights[node]!;
    minimise(objective, moves, site, ITERATIONS_PER_ROUND, TOLERANCE_STEPS);
    objective(moves, unusedGradient);
    cornerPulls.set(nextCornerPulls);
    tiePulls.set(nextTiePulls);
    softness = Math.max(softness * SOFTNESS.share, SOFTNESS.last);
    weight = Math.min(weight * FACET_WEIGHT.growth, FACET_WEIGHT.last);
    real = nodesAfter(site, moves);
    onRound(round);
    if (round < LEAST_ROUNDS) continue;

    // Rounding and the stand-in's faults leave some facets just past their rise, so those aim a little lower.
    isMet = areTiesHeld();
    for (const southWest of southWests) {
      const excess = steepestRise(real, southWest, nodes.columns) - risesAllowed[southWest]!;
      if (excess <= NOISE_STEPS) continue;
      isMet = false;
      targets[southWest]! -= Math.min(excess + 0.5, MAX_TIGHTENING_STEPS);
    }
  }
  const strains = targets.map((_, at) => Math.max(...cornerPulls.subarray(4 * at, 4 * at + 4)));
  return { moves: moves.map(Math.round), isMet, strains };
}
