// The dope sheet: a row of keys for each piece, under a ruler with the playhead.
import { haveSameItems } from '../../../common/memo';
import type { State } from '../../../store';
import { element } from '../../../ui/dom';
import type { PageContext } from '../../../ui/page';
import type { Clip } from '../../core';
import { updateBench } from '../../model';
import { modelInFocus, playheadOf, selectedKeysOf, selectedPinOf } from '../../model/keys/actions';
import { addSheetDrags } from './sheet-drags';
import { sheetRows } from './sheet-rows';

export interface ClipPane {
  readonly root: HTMLElement;
  show(state: State, clip: Clip): void;
}

export function createSheet(context: PageContext): ClipPane {
  const { store } = context;
  const rows = element('div', 'tracks');
  const line = element('div', 'playline');
  const root = Object.assign(element('div', 'dope-sheet', rows), { role: 'group', ariaLabel: 'Dope sheet' });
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
    const focused = rows.querySelector('button:focus')?.ariaLabel;
    rows.replaceChildren(...sheetRows(content, (piece) => updateBench(store, { piece })), line);
    [...rows.querySelectorAll('button')].find(({ ariaLabel }) => ariaLabel === focused)?.focus();
    rows.style.setProperty('--frames', String(clip.frames));
    if (chosenPiece !== shownPiece) rows.querySelector('.chosen .head')?.scrollIntoView({ block: 'nearest' });
    shownPiece = chosenPiece;
  }

  function show(state: State, clip: Clip): void {
    showRows(state, clip);
    const frame = String(playheadOf(state));
    const playhead = rows.querySelector<HTMLElement>('.playhead')!;
    if (playhead.textContent === frame) return;
    playhead.textContent = frame;
    for (const part of [playhead, line]) part.style.setProperty('--frame', frame);
  }
  return { root, show };
}
