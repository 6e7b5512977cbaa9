import { memoByIdentity } from '../../../common/memo';
import { formatDecimal, parseDecimal } from '../../../common/text';
import { notify, poseChannel, shownMachine, shownPosture, updateBench, type State, type Store } from '../../../store';
import { button, chooser, element } from '../../../ui/dom';
import {
  buildOf,
  channelOf,
  CHANNELS_PER_PIECE,
  channelValue,
  linesForPose,
  type PieceModel,
  type Take,
} from '../../core';
import { createRows, type Pane } from './pane';

const SENSES = ['to its right', 'up', 'forward', 'nose down', 'nose to its left', 'top to its left'];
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

function poseField(store: Store, own: number): HTMLInputElement {
  const { verb, axis } = channelOf(own);
  const label = `${verb} ${'xyz'[axis]!}`;
  const title = `${label}, in ${verb === 'move' ? 'elmos' : 'degrees'}. Positive is ${SENSES[own]!}.`;
  const input = Object.assign(element('input'), {
    type: 'text',
    inputMode: 'decimal',
    autocomplete: 'off',
    ariaLabel: label,
    title,
  });
  input.addEventListener('change', () => {
    const value = parseDecimal(input.value);
    const { piece } = store.getState().ui.bench;
    if (Math.abs(value) <= MAX_POSE && piece !== null) poseChannel(store, CHANNELS_PER_PIECE * piece + own, value);
    else notify(store, 'warning', `${label} needs a number from −${MAX_POSE} to ${MAX_POSE}.`);
  });
  return input;
}

export function createPiecesPane(store: Store, insertLines: (lines: readonly string[]) => void): Pane {
  const tree = createRows('tree');
  const fields = SENSES.map((_, own) => poseField(store, own));
  const arrival = chooser('Arrive', () => undefined);
  arrival.show(ARRIVALS, '8');
  function insert(): void {
    const {
      sim: { take },
      ui,
    } = store.getState();
    if (!take) return;
    insertLines(linesForPose(take.sim.unit.type, shownMachine(take), ui.bench.pose, Number(arrival.root.value)));
    updateBench(store, { pose: {} });
  }
  const insertButton = button({
    label: 'Insert lines',
    help: "Write the pose as move and turn statements, below the editor's cursor",
    run: insert,
  });
  const resetButton = button({
    label: 'Let go',
    help: 'Give the pieces back to the script',
    run: () => updateBench(store, { pose: {} }),
  });
  const grid = element(
    'div',
    'pose',
    element('span'),
    element('span', '', 'move'),
    element('span', '', 'turn'),
    ...[0, 1, 2].flatMap((axis) => [
      element('b', `axis-${'xyz'[axis]!}`, 'xyz'[axis]!),
      fields[axis]!,
      fields[axis + 3]!,
    ]),
  );
  const senses = element(
    'p',
    'muted',
    'Positive moves go right, up and forward. Positive turns dip the nose, swing it left and lean left.',
  );
  const invitation = element(
    'p',
    'muted',
    'Click a piece, here or on the unit. Drag its arrows and rings into a pose, and insert that as lines of script.',
  );
  const actions = element('div', 'actions', insertButton, arrival.root, resetButton);

  function show(state: State, take: Take): void {
    const { model, modelPieces } = take.sim.rig;
    const { piece: chosen, pose } = state.ui.bench;
    const { visible } = shownMachine(take);
    const posedPieces = Object.keys(pose).map((channel) => channelOf(Number(channel)).piece);
    tree.show(
      treeOf(model).map(({ piece, depth }) => {
        const { name, triangles } = model.pieces[piece]!;
        const note = !modelPieces.includes(piece)
          ? 'unused'
          : triangles.length === 0
            ? 'empty'
            : visible[piece]
              ? ''
              : 'hidden';
        return {
          cells: [`${'\u2002'.repeat(Math.min(depth, 8))}${name}`, posedPieces.includes(piece) ? 'posed' : note],
          className: piece === chosen ? 'chosen' : '',
          help: note === 'unused' ? "It is not in the script's piece list." : name,
          run: () => updateBench(store, { piece: piece === chosen ? null : piece }),
        };
      }),
    );
    const isChosen = chosen !== null && chosen < model.pieces.length;
    [grid.hidden, senses.hidden, invitation.hidden] = [!isChosen, !isChosen, isChosen];
    actions.hidden = !isChosen && posedPieces.length === 0;
    resetButton.disabled = posedPieces.length === 0;
    insertButton.disabled = resetButton.disabled || buildOf(take.sim.unit.type).listing !== undefined;
    if (!isChosen) return;
    const posture = shownPosture(state, take);
    for (const [own, input] of fields.entries()) {
      const channel = CHANNELS_PER_PIECE * chosen + own;
      input.classList.toggle('posed', channel in pose);
      if (document.activeElement !== input)
        input.value = formatDecimal(channelValue(model, posture, channel), own < 3 ? 2 : 1);
    }
  }
  return {
    root: element('div', 'pane pieces', tree.root, element('div', 'posing', invitation, grid, actions, senses)),
    show,
  };
}
