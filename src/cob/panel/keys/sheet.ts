// The dope sheet: a row of keys for each piece, under a ruler with the playhead.
import { haveSameItems } from '../../../common/memo';
import type { State } from '../../../store';
import { element } from '../../../ui/dom';
import type { PageContext } from '../../../ui/page';
import type { Clip } from '../../core';
import { updateBench } from '../../model';
import { modelInFocus, playheadOf, selectedKeysOf, selectedPinOf } from '../../model/keys/actions';
import { addSheetDrags } from './sheet-drags';
import { rulerRow, sheetRows } from './sheet-rows';

export interface ClipPane {
  readonly root: HTMLElement;
  show(state: State, clip: Clip): void;
}

/** Replaces only the rows that differ, so that the others keep the pointer and the focus. */
function putRows(parent: HTMLElement, rows: readonly HTMLElement[]): void {
  for (const spare of [...parent.children].slice(rows.length)) spare.remove();
  for (const [index, row] of rows.entries()) {
    const old = parent.children[index];
    if (old?.isEqualNode(row)) continue;
    const hadFocus = old?.contains(document.activeElement);
    if (old) old.replaceWith(row);
    else parent.append(row);
    if (hadFocus) row.querySelector('button')?.focus();
  }
}

export function createSheet(context: PageContext): ClipPane {
  const { store } = context;
  const top = element('div');
  const pieces = element('div');
  const playhead = element('b', 'playhead');
  const line = element('div', 'playline');
  const tracks = element('div', 'tracks', element('div', 'top', top, playhead), pieces, line);
  const root = Object.assign(element('div', 'dope-sheet', tracks), { role: 'group', ariaLabel: 'Dope sheet' });
  let shownInputs: readonly unknown[] = [];
  let shownPiece: number | null = null;
  addSheetDrags(context, root);

  function showRows(state: State, clip: Clip): void {
    const chosenPiece = state.ui.bench.piece;
    const model = modelInFocus(state);
    const inputs = [model, clip, state.ui.sheet.selectedKeys, state.ui.sheet.selectedPin, chosenPiece];
    if (haveSameItems(inputs, shownInputs)) return;
    shownInputs = inputs;
    const content = {
      model,
      clip,
      chosenPiece,
      selectedKeys: selectedKeysOf(state),
      selectedPin: selectedPinOf(state),
    };
    const [all, ...rows] = sheetRows(content, (piece) => updateBench(store, { piece }));
    putRows(top, [rulerRow(clip), all!]);
    putRows(pieces, rows);
    tracks.style.setProperty('--frames', String(clip.frames));
    if (chosenPiece !== shownPiece) pieces.querySelector('.chosen .head')?.scrollIntoView({ block: 'nearest' });
    shownPiece = chosenPiece;
  }

  function show(state: State, clip: Clip): void {
    showRows(state, clip);
    const frame = String(playheadOf(state));
    if (playhead.textContent === frame) return;
    playhead.textContent = frame;
    for (const part of [playhead, line]) part.style.setProperty('--frame', frame);
  }
  return { root, show };
}
