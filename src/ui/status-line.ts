import type { Place } from '../common/maths';
import { formatFixed } from '../common/text';
import { flyHeightAt } from '../flight/core';
import { airspaceOf, watch, type Level, type State, type Store } from '../store';
import {
  columnAt,
  groundAt,
  mapFrameOf,
  rowAt,
  slopeDegreesAt,
  WARCRAFT_UNITS_PER_METER,
  type Terrain,
} from '../terrain/core';
import { byId, element, setText } from './dom';
import { hintElement, hintsFor } from './key-guide';

const height = (meters: number): string =>
  `${formatFixed(meters, 1)} m · ${formatFixed(meters * WARCRAFT_UNITS_PER_METER, 0)} u`;

function position(terrain: Terrain, place: Place): string {
  const { unitsPerMeter, cellUnits, westUnits, southUnits } = mapFrameOf(terrain);
  if (unitsPerMeter === 1) return `x ${formatFixed(place.x, 1)}, z ${formatFixed(place.z, 1)} m`;
  const [x, y] = [westUnits + columnAt(terrain, place.x) * cellUnits, southUnits + rowAt(terrain, place.z) * cellUnits];
  return `x ${formatFixed(x, 0)}, y ${formatFixed(y, 0)} u`;
}

const FIGURES: Readonly<Record<string, (level: Level, place: Place) => string>> = {
  At: ({ terrain }, place) => position(terrain, place),
  Ground: ({ terrain }, place) => height(groundAt(terrain, place)),
  Fly: (level, place) => height(flyHeightAt(airspaceOf(level), place)),
  Slope: ({ terrain }, place) => `${formatFixed(slopeDegreesAt(terrain, place), 0)}°`,
};

const INVITATIONS = {
  sculpt: 'Drag on the ground to sculpt it, or drop a map or heightmap anywhere.',
  place: 'Click a thing to select it, or take a tool to add one.',
  script: "Drop a unit's .bos, .s3o and textures anywhere, or a game's folder or zip.",
};

/** Figures for the ground under the pointer, or under the horse, and the keys that work now. */
export function showStatusLine(store: Store): void {
  const placeOf = ({ ui, sim }: State): Place | null => (ui.mode === 'ride' ? sim.mount.pose : ui.pointer);
  const invitation = element('span', 'name');
  watch(
    store,
    ({ ui }) => INVITATIONS[ui.editMode],
    (text) => setText(invitation, text),
  );
  const figures = Object.entries(FIGURES).map(([name, describe]) => {
    const value = element('span');
    return { describe, value, root: element('span', 'figure', element('span', 'name', name), value) };
  });
  const hints = element('div', 'hints');
  byId('status').append(element('div', 'figures', invitation, ...figures.map(({ root }) => root)), hints);

  watch(store, placeOf, (place) => {
    invitation.hidden = place !== null;
    for (const { describe, value, root } of figures) {
      root.hidden = place === null;
      if (place) setText(value, describe(store.getState().level, place));
    }
  });

  watch(
    store,
    (state) => JSON.stringify(hintsFor(state)),
    () => hints.replaceChildren(...hintsFor(store.getState()).map(hintElement)),
  );
}
