import { messageOf } from '../../common/errors';
import { counted } from '../../common/text';
import { notify, type Store } from '../../store';
import { offerDownload } from '../../ui/dom';
import type { PageCommand } from '../../ui/page';
import { correctionsAsJass } from '../core';
import { airspaceOf, flyerInFocus, presentHeightUnits } from '../model';

async function copyJass(store: Store): Promise<void> {
  const state = store.getState();
  const flyer = flyerInFocus(state)?.flyer;
  if (!flyer) return;
  const holdUnits = presentHeightUnits(state);
  const { text, points, negatives } = correctionsAsJass(airspaceOf(state.level), flyer, holdUnits);
  const download = { label: 'Download', run: () => offerDownload(new Blob([text]), 'route.j') };
  try {
    await navigator.clipboard.writeText(text);
    notify(store, 'info', `Copied ${counted(points, 'point')} as JASS, to keep ${flyer.name} at ${holdUnits} u.`);
  } catch (error) {
    notify(store, 'error', `The browser would not copy the JASS: ${messageOf(error)}`, download);
  }
  if (negatives > 0)
    notify(
      store,
      'warning',
      `At ${counted(negatives, 'point')} the fly surface is above ${holdUnits} u, so the fly height there is negative.`,
    );
}

export const COPY_JASS: PageCommand = {
  id: 'flight.copyJass',
  label: 'Copy JASS',
  help: 'Copy the fly heights that would keep the flyer at its present absolute height',
  place: 'Fly height',
  when: (state) => flyerInFocus(state) !== undefined,
  run: ({ store }) => copyJass(store),
};
