// Edits of the selected node's pairs: a curve's points, or a gradient's stops.
import type { Gesture, State, Store } from '../../store';
import {
  curveThrough,
  describeNode,
  PLANET_LIMITS,
  withField,
  type CurvePoints,
  type FieldValue,
  type Socket,
} from '../core';
import { editPlanet } from './edits';
import { selectedNodeIn } from './graph-edits';
import { updatePlanetUi } from './ui-changes';

/** An input, and the number or the colour that it gives. */
export type Pair = readonly [number, number | string];

export interface PairList {
  readonly socket: Socket;
  readonly pairs: readonly Pair[];
  /** Of the pair that is in the panel. */
  readonly chosenIndex: number;
  readonly isGradient: boolean;
  readonly isSmooth: boolean;
}

export const MIN_PAIRS = 2;

/** Undefined unless a curve or a gradient is selected. */
export function pairListIn(state: State): PairList | undefined {
  const selected = selectedNodeIn(state);
  if (!selected) return undefined;
  const fields = Object.entries(describeNode(selected.node.type).fields);
  const found = fields.find(([, { kind }]) => kind === 'points' || kind === 'stops');
  if (!found) return undefined;
  const [field, { kind, initial }] = found;
  const pairs = (selected.node[field] ?? initial) as readonly Pair[];
  return {
    socket: { nodeId: selected.id, field },
    pairs,
    chosenIndex: Math.min(state.ui.planet.pointIndex, pairs.length - 1),
    isGradient: kind === 'stops',
    isSmooth: selected.node.isSmooth === true,
  };
}

export function choosePair(store: Store, pointIndex: number): void {
  updatePlanetUi(store, { pointIndex, isPointChosen: true });
}

function writePairs(store: Store, verb: string, list: PairList, pairs: readonly Pair[], gesture?: Gesture): void {
  const name = `${verb} ${list.isGradient ? 'stop' : 'point'}`;
  editPlanet(store, name, (planet) => withField(planet, list.socket, pairs as FieldValue), gesture);
}

export function changeChosenPair(store: Store, pair: Pair, gesture?: Gesture): void {
  const list = pairListIn(store.getState());
  if (list) writePairs(store, 'Change', list, list.pairs.with(list.chosenIndex, pair), gesture);
}

/** A point without an `output` lies on the curve. A stop takes the colour of the one before it. */
export function insertPair(store: Store, input: number, output?: number): void {
  const list = pairListIn(store.getState());
  if (!list) return;
  const { pairs, isGradient, isSmooth } = list;
  if (pairs.length >= PLANET_LIMITS.points || pairs.some(([other]) => other === input)) return;
  const index = pairs.filter(([other]) => other < input).length;
  const value = isGradient
    ? pairs[Math.max(index - 1, 0)]![1]
    : (output ?? Number(curveThrough(pairs as CurvePoints, isSmooth)(input).toPrecision(4)));
  writePairs(store, 'Insert', list, pairs.toSpliced(index, 0, [input, value]));
  choosePair(store, index);
}

/** Halfway from the chosen pair to the next, or from the last to the one before. */
export function insertPairHalfway(store: Store, { pairs, chosenIndex }: PairList): void {
  const index = Math.min(chosenIndex, pairs.length - 2);
  insertPair(store, (pairs[index]![0] + pairs[index + 1]![0]) / 2);
}

export function deleteChosenPair(store: Store, list: PairList): void {
  writePairs(store, 'Delete', list, list.pairs.toSpliced(list.chosenIndex, 1));
}
