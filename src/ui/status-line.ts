import { length, RADIANS_PER_DEGREE, type Place } from '../common/maths';
import { formatFixed } from '../common/text';
import { flyHeightAt } from '../flight/core';
import { watch, type State, type Store } from '../store';
import { columnAt, groundAt, mapFrameOf, rowAt, WARCRAFT_UNITS_PER_METER, type Terrain } from '../terrain/core';
import { byId, element, setText } from './dom';
import { hintElement, MODE_HINTS, type Hint } from './key-guide';

const height = (meters: number): string =>
  `${formatFixed(meters, 1)} m · ${formatFixed(meters * WARCRAFT_UNITS_PER_METER, 0)} u`;

function position(terrain: Terrain, place: Place): string {
  const { unitsPerMeter, cellUnits, westUnits, southUnits } = mapFrameOf(terrain);
  if (unitsPerMeter === 1) return `x ${formatFixed(place.x, 1)}, z ${formatFixed(place.z, 1)} m`;
  const [x, y] = [westUnits + columnAt(terrain, place.x) * cellUnits, southUnits + rowAt(terrain, place.z) * cellUnits];
  return `x ${formatFixed(x, 0)}, y ${formatFixed(y, 0)} u`;
}

function slope(terrain: Terrain, { x, z }: Place): string {
  const step = terrain.cellMeters / 2;
  const rise = (east: number, south: number): number =>
    groundAt(terrain, { x: x + east, z: z + south }) - groundAt(terrain, { x: x - east, z: z - south });
  return `${formatFixed(Math.atan(length(rise(step, 0), rise(0, step)) / (2 * step)) / RADIANS_PER_DEGREE, 0)}°`;
}

const FIGURES: Readonly<Record<string, (terrain: Terrain, place: Place) => string>> = {
  At: position,
  Ground: (terrain, place) => height(groundAt(terrain, place)),
  Fly: (terrain, place) => height(flyHeightAt(terrain, place)),
  Slope: slope,
};

/** Figures for the ground under the pointer, or under the horse, and the keys that work now. */
export function showStatusLine(store: Store): void {
  const placeOf = ({ ui, sim }: State): Place | null => (ui.mode === 'ride' ? sim.mount.pose : ui.pointer);
  const invitation = element(
    'span',
    'name',
    'Drag on the ground to sculpt it, or drop a war3map.w3e or an .asc anywhere.',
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
      if (place) setText(value, describe(store.getState().level.terrain, place));
    }
  });

  function showHints(): void {
    const { mode, returnCamera } = store.getState().ui;
    const back: Hint[] = returnCamera && mode === 'sculpt' ? [['B', 'back']] : [];
    hints.replaceChildren(...[...back, ...MODE_HINTS[mode]].map(hintElement));
  }
  watch(store, ({ ui }) => `${ui.mode} ${String(ui.returnCamera !== null)}`, showHints);
}
