// A stand-in for either fly model that has a gradient: the mean of the highest points of the blocks around each node,
// with the corner taken off each maximum. It only steers the search, which is checked against the real model.
import { clamp } from '../../../common/maths';
import { columnAt, rowAt, type Rect } from '../../../terrain/core';
import { CELLS_PER_TILE, obstaclesNear } from '../engine';
import { spacingOf } from '../fly-surface';
import { readSurface, STOCK_RULES, verticesOf, type Airspace } from '../rules';
import { stepMetersOf } from './mend-problem';

export interface SmoothNodes {
  /** The vertices that it reads. It reaches past the level's edge, where the edge vertex repeats. */
  readonly window: Rect;
  /** The nodes in steps, with each vertex of the window moved. Heights within `softness` of the highest count too. */
  heights(moves: Float64Array, softness: number): Float64Array;
  /** Adds to `gradient` what a gradient by the nodes comes to at each vertex, as of the last call of `heights`. */
  addGradient(byNode: Float64Array, gradient: Float64Array): void;
}

/** One pass takes the higher of each value and the one `offset` further on. `shares` keeps how much the first counted. */
interface Pass {
  readonly offset: number;
  readonly shares: Float64Array;
}

/** Each pass doubles the length that a value is the highest of, until that is a block's side. */
function passesFor(blockSide: number, window: Rect): Pass[] {
  const offsets: number[] = [];
  for (let covered = 1; covered < blockSide; covered += offsets.at(-1)!)
    offsets.push(Math.min(covered, blockSide - covered));
  return [...offsets, ...offsets.map((offset) => offset * window.columns)].map((offset) => ({
    offset,
    shares: new Float64Array(window.columns * window.rows),
  }));
}

function runPass(values: Float64Array, { offset, shares }: Pass, softness: number): void {
  for (let at = 0; at < values.length - offset; at++) {
    const other = values[at + offset]!;
    const lead = values[at]! - other;
    if (lead >= softness) shares[at] = 1;
    else if (lead <= -softness) {
      shares[at] = 0;
      values[at] = other;
    } else {
      shares[at] = 0.5 + lead / (2 * softness);
      values[at] = other + ((lead + softness) * (lead + softness)) / (4 * softness);
    }
  }
}

function runPassBack(gradient: Float64Array, { offset, shares }: Pass): void {
  for (let at = gradient.length - offset - 1; at >= 0; at--) {
    const whole = gradient[at]!;
    if (whole === 0) continue;
    gradient[at] = whole * shares[at]!;
    gradient[at + offset]! += whole * (1 - shares[at]!);
  }
}

function cellsOfVertices({ firstColumn, firstRow, columns, rows }: Rect): Rect {
  const side = CELLS_PER_TILE;
  return { firstColumn: firstColumn * side, firstRow: firstRow * side, columns: columns * side, rows: rows * side };
}

/** A tree rises and falls with the corners of its cell, so they are taken to be as high as its top. */
function surfaceSteps(airspace: Airspace, window: Rect): Float64Array {
  const { terrain, rules } = airspace;
  const surface = readSurface(airspace, window);
  for (const { prop, topMeters } of rules.model === 'engine' ? obstaclesNear(airspace, cellsOfVertices(window)) : []) {
    const column = columnAt(terrain, prop.x) - window.firstColumn;
    const row = rowAt(terrain, prop.z) - window.firstRow;
    if (column < 0 || row < 0 || column > window.columns - 1 || row > window.rows - 1) continue;
    for (const cornerRow of [Math.floor(row), Math.ceil(row)]) {
      for (const cornerColumn of [Math.floor(column), Math.ceil(column)]) {
        const at = cornerRow * window.columns + cornerColumn;
        surface[at] = Math.max(surface[at]!, topMeters);
      }
    }
  }
  return Float64Array.from(surface, (meters) => meters / stepMetersOf(terrain));
}

export function smoothNodesOf(airspace: Airspace, nodes: Rect): SmoothNodes {
  const { terrain } = airspace;
  const rules = airspace.rules.model === 'engine' ? airspace.rules : STOCK_RULES;
  const blockSide = Math.round((2 * rules.maximizeRadius) / CELLS_PER_TILE) + 1;
  // Together, the blocks must span an odd number of vertices to be centred on the node.
  const blocksPerSide = Math.max(spacingOf(rules), 2) + (blockSide % 2);
  const window = verticesOf(nodes, (blockSide + blocksPerSide - 2) / 2);
  const passes = passesFor(blockSide, window);
  const surface = surfaceSteps(airspace, window);
  const sources = Int32Array.from(surface, (_, at) => {
    const column = clamp(window.firstColumn + (at % window.columns), 0, terrain.columns - 1);
    const row = clamp(window.firstRow + Math.floor(at / window.columns), 0, terrain.rows - 1);
    return (row - window.firstRow) * window.columns + column - window.firstColumn;
  });
  const blockOffsets = Int32Array.from(
    { length: blocksPerSide * blocksPerSide },
    (_, block) => Math.floor(block / blocksPerSide) * window.columns + (block % blocksPerSide),
  );
  const firstBlocks = Int32Array.from(
    { length: nodes.columns * nodes.rows },
    (_, node) => 2 * (Math.floor(node / nodes.columns) * window.columns + (node % nodes.columns)),
  );
  const values = new Float64Array(surface.length);
  const nodeHeights = new Float64Array(firstBlocks.length);

  return {
    window,
    heights(moves, softness) {
      for (let at = 0; at < values.length; at++) values[at] = surface[at]! + moves[sources[at]!]!;
      for (const pass of passes) runPass(values, pass, softness);
      for (let node = 0; node < nodeHeights.length; node++) {
        let sum = 0;
        for (let block = 0; block < blockOffsets.length; block++)
          sum += values[firstBlocks[node]! + blockOffsets[block]!]!;
        nodeHeights[node] = sum / blockOffsets.length;
      }
      return nodeHeights;
    },
    addGradient(byNode, gradient) {
      values.fill(0);
      for (let node = 0; node < byNode.length; node++) {
        const share = byNode[node]! / blockOffsets.length;
        for (let block = 0; share !== 0 && block < blockOffsets.length; block++)
          values[firstBlocks[node]! + blockOffsets[block]!]! += share;
      }
      for (const pass of passes.toReversed()) runPassBack(values, pass);
      for (let at = 0; at < values.length; at++) gradient[sources[at]!]! += values[at]!;
    },
  };
}
