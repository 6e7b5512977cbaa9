import { memoByIdentity } from '../../../common/memo';
import type { State } from '../../../store';
import { commandButton } from '../../../ui/command-button';
import { element } from '../../../ui/dom';
import type { PageContext } from '../../../ui/page';
import { channelOf, channelValue, type PieceModel, type Take } from '../../core';
import { KEY_POSE, poseChannel, RELEASE_POSE, shownMachine, shownPosture, takeOf, updateBench } from '../../model';
import { createRows, type Pane } from './pane';
import { createPoseGrid } from './pose-grid';

/** Each piece below its parent, with its depth. */
export const treeOf = memoByIdentity(({ pieces }: PieceModel) => {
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
  const grid = createPoseGrid(store, {
    read(state, channel) {
      const take = takeOf(state)!;
      return channelValue(take.sim.rig.model, shownPosture(state, take), channel);
    },
    write: (channel, value) => poseChannel(store, channel, value),
  });
  const directionsHelp = element(
    'p',
    'muted',
    'Positive moves go right, up and forward. Positive turns dip the nose, swing it left and lean left.',
  );
  const invitation = element(
    'p',
    'muted',
    'Click a piece, here or on the unit. Drag its arrows and rings to try a pose, or open Keys to animate it.',
  );
  const actions = element('div', 'actions', commandButton(context, KEY_POSE), commandButton(context, RELEASE_POSE));

  function show(state: State, take: Take): void {
    const { model } = take.sim.rig;
    const { piece: chosen, pose } = state.ui.bench;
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
    grid.show(state);
    directionsHelp.hidden = !isChosen;
    invitation.hidden = isChosen;
    actions.hidden = !isChosen && posedPieces.length === 0;
  }
  return {
    root: element(
      'div',
      'pane pieces',
      tree.root,
      element('div', 'posing', invitation, grid.root, actions, directionsHelp),
    ),
    show,
  };
}
