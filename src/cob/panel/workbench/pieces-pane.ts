import { memoByIdentity } from '../../../common/memo';
import { formatDecimal } from '../../../common/text';
import type { State, Store } from '../../../store';
import { commandButton } from '../../../ui/command-button';
import { chooser, element } from '../../../ui/dom';
import { numberField, type NumberField } from '../../../ui/number-field';
import type { PageContext } from '../../../ui/page';
import { channelOf, CHANNELS_PER_PIECE, channelValue, type PieceModel, type Take } from '../../core';
import { INSERT_POSE, poseChannel, RELEASE_POSE, shownMachine, shownPosture, takeOf, updateBench } from '../../model';
import { createRows, type Pane } from './pane';

/** For each of a piece's channels. */
const POSITIVE_DIRECTIONS = ['to its right', 'up', 'forward', 'nose down', 'nose to its left', 'top to its left'];
const ARRIVALS = [0, 2, 4, 8, 15, 30].map(
  (frames) => [String(frames), frames === 0 ? 'now' : `in ${frames} frames`] as const,
);
const MAX_POSE = 10_000;

/** Each piece below its parent, with its depth. */
const treeOf = memoByIdentity(({ pieces }: PieceModel) => {
  const tree: { piece: number; depth: number }[] = [];
  const stack = [{ piece: -1, depth: -1 }];
  for (let next = stack.pop(); next; next = stack.pop()) {
    const { piece, depth } = next;
    if (piece >= 0) tree.push(next);
    stack.push(
      ...pieces.flatMap(({ parent }, child) => (parent === piece ? { piece: child, depth: depth + 1 } : [])).reverse(),
    );
  }
  return tree;
});

function poseField(store: Store, pieceChannel: number): NumberField {
  const { verb, axis } = channelOf(pieceChannel);
  const label = `${verb} ${'xyz'[axis]!}`;
  const unit = verb === 'move' ? 'elmos' : 'degrees';
  function read(state: State): number {
    const take = takeOf(state);
    const { piece } = state.ui.bench;
    if (!take || piece === null || piece >= take.sim.rig.model.pieces.length) return NaN;
    return channelValue(take.sim.rig.model, shownPosture(state, take), CHANNELS_PER_PIECE * piece + pieceChannel);
  }
  function write(value: number): void {
    const { piece } = store.getState().ui.bench;
    if (piece !== null) poseChannel(store, CHANNELS_PER_PIECE * piece + pieceChannel, value);
  }
  const quantity = { label, unit, min: -MAX_POSE, max: MAX_POSE };
  const field = numberField(store, { quantity, read, write }, (value) => formatDecimal(value, verb === 'move' ? 2 : 1));
  field.input.ariaLabel = label;
  field.input.title = `${label}, in ${unit}. Positive is ${POSITIVE_DIRECTIONS[pieceChannel]!}.`;
  return field;
}

/** Why a piece does not show or move, if there is a reason. */
function noteOn(take: Take, piece: number): string {
  const { model, modelPieces } = take.sim.rig;
  if (!modelPieces.includes(piece)) return 'unused';
  if (model.pieces[piece]!.triangles.length === 0) return 'empty';
  return shownMachine(take).visible[piece] ? '' : 'hidden';
}

export function createPiecesPane(context: PageContext): Pane {
  const { store } = context;
  const tree = createRows('tree');
  const fields = POSITIVE_DIRECTIONS.map((_, pieceChannel) => poseField(store, pieceChannel));
  const arrival = chooser('Arrive', (frames) => updateBench(store, { arrivalFrames: Number(frames) }));
  const grid = element(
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
  const directionsHelp = element(
    'p',
    'muted',
    'Positive moves go right, up and forward. Positive turns dip the nose, swing it left and lean left.',
  );
  const invitation = element(
    'p',
    'muted',
    'Click a piece, here or on the unit. Drag its arrows and rings into a pose, and insert that as lines of script.',
  );
  const actions = element(
    'div',
    'actions',
    commandButton(context, INSERT_POSE),
    arrival.root,
    commandButton(context, RELEASE_POSE),
  );

  function show(state: State, take: Take): void {
    const { model } = take.sim.rig;
    const { piece: chosen, pose, arrivalFrames } = state.ui.bench;
    const posedPieces = Object.keys(pose).map((channel) => channelOf(Number(channel)).piece);
    tree.show(
      treeOf(model).map(({ piece, depth }) => {
        const { name } = model.pieces[piece]!;
        const note = noteOn(take, piece);
        return {
          cells: [`${'\u2002'.repeat(Math.min(depth, 8))}${name}`, posedPieces.includes(piece) ? 'posed' : note],
          className: piece === chosen ? 'chosen' : '',
          help: note === 'unused' ? "It is not in the script's piece list." : name,
          run: () => updateBench(store, { piece: piece === chosen ? null : piece }),
        };
      }),
    );
    const isChosen = chosen !== null && chosen < model.pieces.length;
    grid.hidden = !isChosen;
    directionsHelp.hidden = !isChosen;
    invitation.hidden = isChosen;
    actions.hidden = !isChosen && posedPieces.length === 0;
    arrival.show(ARRIVALS, String(arrivalFrames));
    if (!isChosen) return;
    for (const [pieceChannel, field] of fields.entries()) {
      field.input.classList.toggle('posed', CHANNELS_PER_PIECE * chosen + pieceChannel in pose);
      field.show();
    }
  }
  return {
    root: element('div', 'pane pieces', tree.root, element('div', 'posing', invitation, grid, actions, directionsHelp)),
    show,
  };
}
