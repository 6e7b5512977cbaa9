// The six fields of the chosen piece's pose.
import { formatDecimal } from '../../../common/text';
import type { Gesture, State, Store } from '../../../store';
import { element } from '../../../ui/dom';
import { numberField, type NumberField } from '../../../ui/number-field';
import { channelOf, CHANNELS_PER_PIECE } from '../../core';
import { takeOf } from '../../model';

/** For each of a piece's channels. */
const POSITIVE_DIRECTIONS = ['to its right', 'up', 'forward', 'nose down', 'nose to its left', 'top to its left'];
const MAX_POSE = 10_000;

export interface PoseSource {
  read(state: State, channel: number): number;
  write(channel: number, value: number, gesture: Gesture): void;
}

/** Undefined while no piece is chosen. */
function chosenChannel(state: State, pieceChannel: number): number | undefined {
  const { piece } = state.ui.bench;
  const isChosen = piece !== null && piece < (takeOf(state)?.sim.rig.model.pieces.length ?? 0);
  return isChosen ? CHANNELS_PER_PIECE * piece + pieceChannel : undefined;
}

function poseField(store: Store, source: PoseSource, pieceChannel: number): NumberField {
  const { verb, axis } = channelOf(pieceChannel);
  const label = `${verb} ${'xyz'[axis]!}`;
  const unit = verb === 'move' ? 'elmos' : 'degrees';
  function read(state: State): number {
    const channel = chosenChannel(state, pieceChannel);
    return channel === undefined ? NaN : source.read(state, channel);
  }
  function write(value: number, gesture: Gesture): void {
    const channel = chosenChannel(store.getState(), pieceChannel);
    if (channel !== undefined) source.write(channel, value, gesture);
  }
  const quantity = { label, unit, min: -MAX_POSE, max: MAX_POSE };
  const field = numberField(store, { quantity, read, write }, (value) => formatDecimal(value, verb === 'move' ? 2 : 1));
  field.input.ariaLabel = label;
  field.input.title = `${label}, in ${unit}. Positive is ${POSITIVE_DIRECTIONS[pieceChannel]!}.`;
  return field;
}

/** It is hidden while no piece is chosen. */
export function createPoseGrid(store: Store, source: PoseSource): { root: HTMLElement; show(state: State): void } {
  const fields = POSITIVE_DIRECTIONS.map((_, pieceChannel) => poseField(store, source, pieceChannel));
  const root = element(
    'div',
    'pose',
    element('span'),
    element('span', '', 'move'),
    element('span', '', 'turn'),
    ...[0, 1, 2].flatMap((axis) => [
      element('b', `axis-${'xyz'[axis]!}`, 'xyz'[axis]!),
      fields[axis]!.input,
      fields[axis + 3]!.input,
    ]),
  );
  function show(state: State): void {
    root.hidden = chosenChannel(state, 0) === undefined;
    for (const [pieceChannel, field] of fields.entries()) {
      field.input.classList.toggle('posed', (chosenChannel(state, pieceChannel) ?? -1) in state.ui.bench.pose);
      field.show();
    }
  }
  return { root, show };
}
