// Why a node has its height, step by step.
import { clamp, type Place } from '../../common/maths';
import { formatDecimal } from '../../common/text';
import { columnAt, grownRect, rowAt, WARCRAFT_UNITS_PER_METER, type Terrain, type Vertex } from '../../terrain/core';
import { liftedBySides } from './article';
import { cellsOfSquares, maximizedCells, obstaclesNear, verticesSeenFrom } from './engine';
import { flyNodes, nodeGridOf, spacingOf } from './fly-surface';
import { readSurface, type Airspace } from './rules';

export type Role = 'centre' | 'side' | 'corner';

export interface ExplanationStep {
  readonly role: Role;
  readonly label: string;
  /** The arithmetic, in Warcraft units. */
  readonly sum: string;
  /** The height so far. */
  readonly meters: number;
  /** The vertices that count in this step, as indices into `heights`. */
  readonly counts: readonly number[];
}

export interface Explanation {
  /** The highest of ground, water and buildings at the 5 × 5 vertices, south row first. */
  readonly heights: Float32Array;
  readonly steps: readonly ExplanationStep[];
  readonly flyMeters: number;
}

const MAX_ENGINE_STEPS = 6;
/** Places in the 5 × 5, with the one that is preferred on a tie first. */
const CENTRE = [12, 7, 11, 13, 17, 6, 8, 16, 18];
const SIDES = { south: [2, 1, 3], north: [22, 21, 23], west: [10, 5, 15], east: [14, 9, 19] };
// prettier-ignore
const CORNERS = [['South-west', 0, 'south', 'west'], ['South-east', 4, 'south', 'east'], ['North-west', 20, 'north', 'west'], ['North-east', 24, 'north', 'east']] as const;

const inUnits = (meters: number): string => formatDecimal(meters * WARCRAFT_UNITS_PER_METER, 1).replace('-', '−');
const differenceInWords = (meters: number, below: number): string =>
  `(${inUnits(meters)} ${below < 0 ? '+' : '−'} ${inUnits(Math.abs(below))})`;

export function nearestNode(terrain: Terrain, { x, z }: Place): Vertex {
  const odd = (vertex: number, nodes: number): number => 2 * clamp(Math.round((vertex - 1) / 2), 0, nodes - 1) + 1;
  const { columns, rows } = nodeGridOf(terrain);
  return { column: odd(columnAt(terrain, x), columns), row: odd(rowAt(terrain, z), rows) };
}

function articleSteps(heights: Float32Array): ExplanationStep[] {
  const highest = (places: readonly number[]): number =>
    places.reduce((best, place) => (heights[place]! > heights[best]! ? place : best));
  const side = (name: keyof typeof SIDES): number => heights[highest(SIDES[name])]!;
  const centreMeters = heights[highest(CENTRE)]!;
  const steps: ExplanationStep[] = [
    {
      role: 'centre',
      label: 'Centre',
      sum: 'highest of the middle 3 × 3',
      meters: centreMeters,
      counts: [highest(CENTRE)],
    },
  ];
  const axes = [['South, north', 'south', 'north'], ['West, east', 'west', 'east']] as const; // prettier-ignore
  const isNorthLast = Math.max(side('south'), side('north')) > Math.max(side('west'), side('east'));
  let meters = centreMeters;
  for (const [label, first, second] of isNorthLast ? axes.toReversed() : axes) {
    const counts = [first, second].map((name) => highest(SIDES[name])).filter((place) => heights[place]! > meters);
    const sum =
      counts.map((place) => `+ ${differenceInWords(heights[place]!, meters)} / 2`).join(' ') || 'neither is higher';
    meters = liftedBySides(meters, side(first), side(second));
    steps.push({ role: 'side', label, sum, counts, meters });
  }
  for (const [label, place, first, second] of CORNERS) {
    const floor = Math.max(centreMeters, side(first), side(second));
    if (heights[place]! <= floor) continue;
    meters += (heights[place]! - floor) / 4;
    steps.push({
      role: 'corner',
      label,
      sum: `+ ${differenceInWords(heights[place]!, floor)} / 4`,
      counts: [place],
      meters,
    });
  }
  return steps.length > 3
    ? steps
    : [...steps, { role: 'corner', label: 'Corners', sum: 'none tops its sides', meters, counts: [] }];
}

/** Names a place in the 5 × 5 by its steps from the node, as in "2 W 1 N". */
function sourceInWords(places: readonly number[]): string {
  if (places.length > 2) return `${places.length} equal vertices`;
  const steps = (count: number, sides: string): string[] =>
    count === 0 ? [] : [`${Math.abs(count)} ${sides[Number(count > 0)]!}`];
  const nameOf = (place: number): string =>
    [...steps((place % 5) - 2, 'WE'), ...steps(Math.floor(place / 5) - 2, 'SN')].join(' ') || 'the node';
  return places.map(nameOf).join(' or ') || 'farther ground';
}

/** The pathing cells of the square under the node, grouped by the point that each takes its height from. */
function engineSteps(airspace: Airspace, node: Vertex, heights: Float32Array): ExplanationStep[] {
  const { rules } = airspace;
  const squareOf = (vertex: number): number => Math.floor(vertex / spacingOf(rules));
  const cells = cellsOfSquares(
    { firstColumn: squareOf(node.column), firstRow: squareOf(node.row), columns: 1, rows: 1 },
    rules,
  );
  const obstacles = obstaclesNear(airspace, cells);
  const tops = maximizedCells(airspace, cells, obstacles);
  const groups = new Map<number, { cellCount: number; counts: Set<number> }>();
  for (const [index, top] of tops.entries()) {
    const cell = {
      firstColumn: cells.firstColumn + (index % cells.columns),
      firstRow: cells.firstRow + Math.floor(index / cells.columns),
      columns: 1,
      rows: 1,
    };
    const seen = verticesSeenFrom(cell, rules);
    const isSeen = (place: number): boolean => {
      const east = node.column - 2 + (place % 5) - seen.firstColumn;
      const north = node.row - 2 + Math.floor(place / 5) - seen.firstRow;
      return east >= 0 && east < seen.columns && north >= 0 && north < seen.rows;
    };
    const source = [...CENTRE, ...heights.keys()].find((place) => heights[place] === top && isSeen(place));
    const { cellCount, counts } = groups.get(top) ?? { cellCount: 0, counts: new Set<number>() };
    groups.set(top, { cellCount: cellCount + 1, counts: source === undefined ? counts : counts.add(source) });
  }
  let meters = 0;
  const steps = [...groups]
    .sort(([a], [b]) => b - a)
    .map(([top, { cellCount, counts }], index): ExplanationStep => {
      const isTree = counts.size === 0 && obstacles.some(({ topMeters }) => topMeters === top);
      const label = `${cellCount} cells see ${isTree ? 'a tree' : sourceInWords([...counts])}`;
      const sum = `${index > 0 ? '+ ' : ''}${inUnits(top)} × ${cellCount} / ${tops.length}`;
      meters += (top * cellCount) / tops.length;
      return { role: isTree ? 'corner' : 'side', label, sum, counts: [...counts], meters };
    });
  if (steps.length <= MAX_ENGINE_STEPS) return steps;
  const counts = steps.slice(MAX_ENGINE_STEPS - 1).flatMap((step) => step.counts);
  return [
    ...steps.slice(0, MAX_ENGINE_STEPS - 1),
    { role: 'side', label: 'The other cells', sum: '+ their shares', meters, counts },
  ];
}

export function explainNode(airspace: Airspace, node: Vertex): Explanation {
  const around = grownRect({ firstColumn: node.column, firstRow: node.row, columns: 1, rows: 1 }, 2);
  const heights = readSurface(airspace, around);
  const flyMeters = flyNodes(airspace, {
    firstColumn: node.column >> 1,
    firstRow: node.row >> 1,
    columns: 1,
    rows: 1,
  })[0]!;
  const steps = airspace.rules.model === 'article' ? articleSteps(heights) : engineSteps(airspace, node, heights);
  if (spacingOf(airspace.rules) !== 2)
    steps.push({
      role: 'centre',
      label: 'Between squares',
      sum: 'blended with the next ones',
      meters: flyMeters,
      counts: [],
    });
  return { heights, steps, flyMeters };
}
