import { messageOf } from '../../common/errors';
import { formatFixed } from '../../common/text';
import { airspaceOf, flyerInFocus, isLayingOut, notify, updateUi, type State, type Store } from '../../store';
import { WARCRAFT_UNITS_PER_METER } from '../../terrain/core';
import { createCard } from '../../ui/card';
import { element, setText } from '../../ui/dom';
import { clearanceOf, profileOf } from '../core';
import type { ProfilePlot } from './profile-plot';

const KEYS = { ground: 'Ground', natural: 'Fly surface', path: 'Path', foot: 'Foot unit' };

/** One lap of the flyer in focus, from the side. The plot loads when it is first shown. */
export function addProfileCard(store: Store): void {
  let plot: ProfilePlot | undefined;
  let loading: Promise<unknown> | undefined;
  const keys = Object.entries(KEYS).map(([name, label]) => element('span', `key ${name}`, label));

  async function loadPlot(): Promise<void> {
    plot = (await import('./profile-plot')).createProfilePlot(card.body);
    show(store.getState());
  }

  function show(state: State): void {
    const { flyer, index = 0 } = flyerInFocus(state) ?? {};
    if (!flyer) return;
    loading ??= loadPlot().catch((error: unknown) =>
      notify(store, 'error', `The profile plot did not load: ${messageOf(error)}`),
    );
    const profile = profileOf(airspaceOf(state.level), flyer);
    const meters = clearanceOf(profile.tightest);
    const amount = `${formatFixed(Math.abs(meters) * WARCRAFT_UNITS_PER_METER, 0)} u · ${formatFixed(Math.abs(meters), 1)} m`;
    setText(card.title, flyer.name);
    setText(card.note, meters < 0 ? `Collides: ${amount} under the surface` : `Least clearance ${amount}`);
    card.note.classList.toggle('danger', meters < 0);
    keys.at(-1)!.hidden = !state.ui.showsFootUnit;
    plot?.show(flyer, profile, state.ui.showsFootUnit, state.sim.flight[index]?.travelledMeters ?? 0);
  }

  const card = createCard(store, {
    className: 'profile',
    label: 'Profile of the route',
    isOpen: (state) => state.ui.showsProfile && isLayingOut(state.ui) && flyerInFocus(state) !== undefined,
    dependsOn: ({ simRevision, ui }) => [simRevision, ui.flyerIndex, ui.showsFootUnit],
    show,
    close: () => updateUi(store, { showsProfile: false }),
  });
  card.note.after(...keys);
}
