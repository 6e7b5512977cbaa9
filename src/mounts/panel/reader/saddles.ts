// The saddles that the reader of a web page can try.
import { formatFixed } from '../../../common/text';
import { editPart, enterMode, type Store } from '../../../store';
import { button, element } from '../../../ui/dom';
import { choiceButton } from '../../../ui/viewer';
import { activeSaddleOf, saddlesOf, topSpeedOf, withSaddle } from '../../core';
import { editTables, RIDE_MODE_ID, tablesIn } from '../../model';
import { KMH_PER_METER_A_SECOND } from './readout';

function restartButton(store: Store): HTMLElement {
  const { start } = store.getState().level.mounts;
  function run(): void {
    // Only a start that is a new object begins a new ride.
    editPart(store, 'Move the start', 'mounts', (mounts) => ({ ...mounts, start: { ...start } }));
    enterMode(store, RIDE_MODE_ID);
  }
  return Object.assign(button({ label: 'Back to the start', run }), { className: 'quiet' });
}

export function createSaddleList(store: Store): HTMLElement {
  const tables = tablesIn(store.getState());
  function rowOf(name: string): HTMLElement {
    const { tuning } = activeSaddleOf(withSaddle(tables, name));
    return choiceButton(store, {
      label: name.replaceAll('_', ' '),
      detail: `${formatFixed(topSpeedOf(tuning!, 'Sprint') * KMH_PER_METER_A_SECOND, 0)} km/h`,
      isChosen: (state) => tablesIn(state).saddle === name,
      choose() {
        editTables(store, 'Change Saddle', (present) => withSaddle(present, name));
        // From anywhere else the change could not be seen.
        enterMode(store, RIDE_MODE_ID);
      },
    });
  }
  const usable = saddlesOf(tables).filter(({ fault }) => !fault);
  return element('div', 'choices', ...usable.map(({ name }) => rowOf(name)), restartButton(store));
}
