import type { Place } from '../common/maths';
import { formatFixed } from '../common/text';
import { flyHeightAt } from '../flight/core';
import { airspaceOf, watch, type GlobePointer, type Level, type State, type Store } from '../store';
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
import { hintElement, hintsFor } from './key-hints';

const height = (meters: number): string =>
  `${formatFixed(meters, 1)} m · ${formatFixed(meters * WARCRAFT_UNITS_PER_METER, 0)} u`;

function position(terrain: Terrain, place: Place): string {
  const { unitsPerMeter, cellUnits, westUnits, southUnits } = mapFrameOf(terrain);
  if (unitsPerMeter === 1) return `x ${formatFixed(place.x, 1)}, z ${formatFixed(place.z, 1)} m`;
  const x = westUnits + columnAt(terrain, place.x) * cellUnits;
  const y = southUnits + rowAt(terrain, place.z) * cellUnits;
  return `x ${formatFixed(x, 0)}, y ${formatFixed(y, 0)} u`;
}

const FIGURES: Readonly<Record<string, (place: Place, level: Level) => string>> = {
  At: (place, { terrain }) => position(terrain, place),
  Ground: (place, { terrain }) => height(groundAt(terrain, place)),
  Fly: (place, level) => height(flyHeightAt(airspaceOf(level), place)),
  Slope: (place, { terrain }) => `${formatFixed(slopeDegreesAt(terrain, place), 0)}°`,
};

const metersOf = (position: readonly number[]): string =>
  `${position.map((meters) => formatFixed(meters, 0)).join(', ')} m`;

const GLOBE_FIGURES: Readonly<Record<string, (pointer: GlobePointer) => string>> = {
  Latitude: ({ latitudeDegrees }) => `${formatFixed(latitudeDegrees, 5)}°`,
  Longitude: ({ longitudeDegrees }) => `${formatFixed(longitudeDegrees, 5)}°`,
  Altitude: ({ altitudeMeters }) => `${formatFixed(altitudeMeters, 1)} m`,
  'World Position': ({ worldPosition }) => metersOf(worldPosition),
  'Surface Pos': ({ surfacePos }) => metersOf(surfacePos),
};

const INVITATIONS = {
  planet: 'Fly down to a place that you like, and click to make it the site of the level.',
  sculpt: 'Point at the ground for its heights, or drop a map or heightmap anywhere.',
  place: 'Click a thing to select it, or take a tool to add one.',
  script: "Drop a unit's .bos, .s3o and textures anywhere, or a game's folder or zip.",
};

/** Figures for the ground under the pointer, or under the horse, and the keys that work now. */
export function showStatusLine(store: Store): void {
  const placeOf = ({ ui, sim }: State): Place | null => (ui.mode === 'ride' ? sim.mount.pose : ui.pointer);
  const invitation = element('span', 'name');
  const hints = element('div', 'hints');
  const row = element('div', 'figures', invitation);
  byId('status').append(row, hints);

  function addFigures<Subject>(
    subjectOf: (state: State) => Subject | null,
    figures: Record<string, (subject: Subject, level: Level) => string>,
  ): void {
    for (const [name, describe] of Object.entries(figures)) {
      const value = element('span');
      const root = row.appendChild(element('span', 'figure', element('span', 'name', name), value));
      watch(store, subjectOf, (subject) => {
        root.hidden = subject === null;
        if (subject) setText(value, describe(subject, store.getState().level));
      });
    }
  }
  addFigures(placeOf, FIGURES);
  addFigures(({ ui }) => ui.globe.pointer, GLOBE_FIGURES);

  watch(
    store,
    ({ ui }) => INVITATIONS[ui.mode === 'planet' ? 'planet' : ui.editMode],
    (text) => setText(invitation, text),
  );
  watch(
    store,
    (state) => (placeOf(state) ?? state.ui.globe.pointer) !== null,
    (hasFigures) => (invitation.hidden = hasFigures),
  );
  watch(
    store,
    (state) => JSON.stringify(hintsFor(state)),
    () => hints.replaceChildren(...hintsFor(store.getState()).map(hintElement)),
  );
}
