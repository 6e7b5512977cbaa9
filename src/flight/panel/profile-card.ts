import { formatFixed } from '../../common/text';
import type { State } from '../../store';
import { lengthUnitOf, WARCRAFT_UNITS_PER_METER } from '../../terrain/core';
import { createCard } from '../../ui/card';
import { element, setText } from '../../ui/dom';
import type { PageContext } from '../../ui/page';
import { clearanceOf, profileOf } from '../core';
import { airspaceOf, flyerInFocus, PROFILE_CARD } from '../model';
import type { ProfilePlot } from './profile-plot';

const KEYS = { ground: 'Ground', natural: 'Fly surface', path: 'Path', foot: 'Foot unit' };

export function isProfileShown(state: State): boolean {
  return PROFILE_CARD.isOpen(state) && flyerInFocus(state) !== undefined;
}

/** One lap of the flyer in focus, from the side. The plot loads when it is first shown. */
export function addProfileCard({ store, loader }: PageContext): void {
  let plot: ProfilePlot | undefined;
  const keys = Object.entries(KEYS).map(([name, label]) => element('span', `key ${name}`, label));

  function show(state: State): void {
    const { flyer, index = 0 } = flyerInFocus(state) ?? {};
    if (!flyer) return;
    const profile = profileOf(airspaceOf(state.level), flyer);
    const meters = clearanceOf(profile.tightest);
    const amount = `${formatFixed(Math.abs(meters) * WARCRAFT_UNITS_PER_METER, 0)} u · ${formatFixed(Math.abs(meters), 1)} m`;
    setText(card.title, flyer.name);
    setText(card.note, meters < 0 ? `Collides: ${amount} under the surface` : `Least clearance ${amount}`);
    card.note.classList.toggle('danger', meters < 0);
    keys.at(-1)!.hidden = !state.ui.showsFootUnit;
    const travelledMeters = state.sim.flight[index]?.travelledMeters ?? 0;
    plot?.show(flyer, profile, state.ui.showsFootUnit, travelledMeters, lengthUnitOf(state.level));
  }

  const card = createCard(store, {
    className: 'profile',
    label: 'Profile of the route',
    heightId: 'profile',
    isOpen: isProfileShown,
    dependsOn: ({ simRevision, ui }) => [simRevision, ui.flyerIndex, ui.showsFootUnit],
    show,
    close: () => PROFILE_CARD.close(store),
  });
  card.note.after(...keys);
  // The loader then asks for a redraw, which shows the plot.
  loader.onFirstUse('The profile plot', isProfileShown, async () => {
    plot = (await import('./profile-plot')).createProfilePlot(card.body);
  });
}
