// Where the nodes and their sockets lie, in the graph's own pixels.
import { length } from '../../common/maths';
import { memoByIdentity } from '../../common/memo';
import {
  describeNode,
  topologicalOrder,
  OUTPUTS,
  wiresOf,
  type Layout,
  type Planet,
  type PlanetDocument,
  type Socket,
  type ValueKind,
} from '../core';

export type Spot = readonly [number, number];

/** The box of the planet's outputs. No node's id starts with #. */
export const OUTPUTS_ID = '#outputs';
/** These match panel/graph/graph.css. */
export const BOX = { width: 160, header: 22, row: 16, picture: 42, footer: 18 } as const;
const GAP = { across: 40, down: 12 } as const;

export interface Inlet {
  readonly field: string;
  readonly label: string;
  readonly kind: ValueKind;
}

export function inletsOf({ nodes }: Planet, id: string): Inlet[] {
  if (id === OUTPUTS_ID) return Object.entries(OUTPUTS).map(([field, output]) => ({ field, ...output }));
  return Object.entries(describeNode(nodes[id]!.type).fields).flatMap(([field, { label, kind, isInput }]) =>
    isInput ? [{ field, label, kind: kind as ValueKind }] : [],
  );
}

export function heightOf(planet: Planet, id: string): number {
  return BOX.header + Math.max(BOX.picture, BOX.row * inletsOf(planet, id).length) + BOX.footer;
}

export const boxIdOf = ({ nodeId }: Socket): string => nodeId ?? OUTPUTS_ID;
export const outletSpot = ([x, y]: Spot): Spot => [x + BOX.width, y + BOX.header / 2];
export const inletSpot = ([x, y]: Spot, index: number): Spot => [x, y + BOX.header + BOX.row * (index + 0.5)];

/** Tops as near the wanted ones as they can be without overlap: a run that collides moves as one, to its mean. */
function stacked(boxes: readonly { wanted: number; height: number }[]): number[] {
  const runs: { sum: number; offsets: number[]; height: number }[] = [];
  const topOf = ({ sum, offsets }: (typeof runs)[number]): number => sum / offsets.length;
  for (const { wanted, height } of boxes) {
    let run = { sum: wanted, offsets: [0], height };
    for (let above = runs.at(-1); above && topOf(above) + above.height > topOf(run); above = runs.at(-1)) {
      const shift = runs.pop()!.height;
      run = {
        sum: above.sum + run.sum - shift * run.offsets.length,
        offsets: [...above.offsets, ...run.offsets.map((offset) => offset + shift)],
        height: shift + run.height,
      };
    }
    runs.push(run);
  }
  return runs.flatMap((run) => run.offsets.map((offset) => Math.round(topOf(run) + offset)));
}

/** From the outputs leftward: each node stands just left of its first use, and level with its uses. */
export function arranged(planet: Planet): Layout {
  const wires = wiresOf(planet);
  const usesOf = (id: string): Socket[] => wires.filter(({ sourceId }) => sourceId === id);
  const ids = topologicalOrder(planet, [
    planet.outputs.mountainHeight,
    planet.outputs.colour,
    ...Object.keys(planet.nodes).sort(),
  ]);
  const columns = new Map([[OUTPUTS_ID, 0]]);
  for (const id of ids.toReversed())
    columns.set(id, 1 + Math.max(0, ...usesOf(id).map((use) => columns.get(boxIdOf(use))!)));

  const spots = new Map<string, Spot>([[OUTPUTS_ID, [0, 0]]]);
  function wantedTop(id: string): number | undefined {
    const tops = usesOf(id).map((use) => {
      const inlets = inletsOf(planet, boxIdOf(use));
      const index = inlets.findIndex(({ field }) => field === use.field);
      return spots.get(boxIdOf(use))![1] + (index - (inlets.length - 1) / 2) * (use.nodeId === null ? 120 : 10);
    });
    return tops.length === 0 ? undefined : tops.reduce((sum, top) => sum + top) / tops.length;
  }
  for (let column = 1; column <= Math.max(...columns.values()); column++) {
    const inColumn = ids.filter((id) => columns.get(id) === column);
    // What nothing uses goes below the rest.
    const spareTop = Math.max(0, ...inColumn.map((id) => wantedTop(id) ?? 0));
    const boxes = inColumn
      .map((id) => ({ id, wanted: wantedTop(id) ?? spareTop, height: heightOf(planet, id) + GAP.down }))
      .sort((a, b) => a.wanted - b.wanted);
    stacked(boxes).forEach((top, index) => spots.set(boxes[index]!.id, [-column * (BOX.width + GAP.across), top]));
  }
  return Object.fromEntries(spots);
}

/** A spot for every box and for no other. */
export const spotsOf = memoByIdentity(({ planet, layout }: PlanetDocument): Layout => {
  const ids = [OUTPUTS_ID, ...Object.keys(planet.nodes)];
  const known = ids.every((id) => Object.hasOwn(layout, id)) ? layout : { ...arranged(planet), ...layout };
  return Object.fromEntries(ids.map((id) => [id, known[id]!]));
});

/** The nearest spot at which a new box would cover no other. */
export function freeSpotNear(document: PlanetDocument, [x, y]: Spot): Spot {
  const room = BOX.header + BOX.picture + BOX.footer + GAP.down;
  const boxes = Object.entries(spotsOf(document));
  const taken = boxes.map(([id, [left, top]]) => ({
    left,
    top,
    bottom: top + heightOf(document.planet, id) + GAP.down,
  }));
  const isFree = ([atX, atY]: Spot): boolean =>
    taken.every(
      ({ left, top, bottom }) => Math.abs(atX - left) > BOX.width + GAP.down || atY > bottom || atY + room < top,
    );
  const steps = Array.from({ length: 41 }, (_, step) => 20 * (step - 20));
  const spots = steps.flatMap((across) => steps.map((down): Spot => [x + across, y + down]));
  const distanceOf = ([atX, atY]: Spot): number => length(atX - x, atY - y);
  return spots.sort((a, b) => distanceOf(a) - distanceOf(b)).find(isFree) ?? [x, y];
}
