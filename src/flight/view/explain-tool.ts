import type { Pointer, PointerTool } from '../../render/pointer-tools';
import { updateUi, type Level, type Store } from '../../store';
import { placeOfVertex, type Vertex } from '../../terrain/core';
import { flyHeightAt, nearestNode } from '../core';
import { airspaceOf, isExplainToolInHand } from '../model';

/** Nodes are on every second vertex, so this reaches four nodes each way. */
const SEARCH_OFFSETS = [-8, -6, -4, -2, 0, 2, 4, 6, 8];
const MARKER_PIXELS = 8;

/** A marker may float well above the ground behind it, so the nodes around that ground are all tried. */
function markerUnder(pointer: Pointer, level: Level, around: Vertex): Vertex | undefined {
  const { terrain } = level;
  const nodes = SEARCH_OFFSETS.flatMap((north) =>
    SEARCH_OFFSETS.map((east) =>
      nearestNode(terrain, placeOfVertex(terrain, around.column + east, around.row + north)),
    ),
  );
  const pixels = nodes.map(({ column, row }) => {
    const place = placeOfVertex(terrain, column, row);
    return pointer.pixelsTo([{ ...place, y: flyHeightAt(airspaceOf(level), place) }]);
  });
  const leastPixels = Math.min(...pixels);
  return leastPixels < MARKER_PIXELS ? nodes[pixels.indexOf(leastPixels)] : undefined;
}

/** Takes the marker under the pointer, or else the node over the ground there. */
export function createExplainTool(store: Store): PointerTool {
  function update(pointer: Pointer): void {
    const { level, ui } = store.getState();
    const hit = pointer.ground();
    if (!hit) return;
    const overGround = nearestNode(level.terrain, hit);
    const marker = ui.showsFlyNodes ? markerUnder(pointer, level, overGround) : undefined;
    const node = marker ?? overGround;
    if (node.column !== ui.explainedNode?.column || node.row !== ui.explainedNode.row)
      updateUi(store, { explainedNode: node });
  }
  return { isInHand: isExplainToolInHand, press: () => ({ update }) };
}
