import type GUI from 'lil-gui';
import { Plus, Trash2 } from 'lucide';
import { editPlanet, planetOf, watch, type State, type Store } from '../../store';
import { button, element } from '../../ui/dom';
import { addRow, showWhile } from '../../ui/panel';
import { addColour } from '../../ui/rows';
import {
  CLOUD_INDICES,
  cloudParamsOf,
  DEFAULT_AIR,
  DEFAULT_CLOUDS,
  DEFAULT_OCEAN,
  PLANET_LIMITS,
  withAnotherCloudLayer,
  withCloudLayer,
} from '../core';
import { bindPlanetParams, fromPreset } from './preset-resets';

function addCloudLayer(folder: GUI, store: Store, index: number): void {
  const remove = button({
    label: `Remove cloud layer ${index + 1}`,
    icon: Trash2,
    isIconOnly: true,
    run: () => editPlanet(store, (planet) => ({ ...planet, clouds: planet.clouds.toSpliced(index, 1) })),
  });
  const read = (state: State): string => (planetOf(state).clouds[index] ?? DEFAULT_CLOUDS).colour;
  const rows = [
    addRow(folder, 'heading', element('span', '', `Cloud layer ${index + 1}`), remove),
    ...bindPlanetParams(
      folder,
      store,
      cloudParamsOf(index).map(({ id }) => id),
    ),
    addColour(
      folder,
      store,
      { label: 'Colour', help: 'The colour of its clouds in full sun.' },
      {
        read,
        write: (colour, gesture) => editPlanet(store, (planet) => withCloudLayer(planet, index, { colour }), gesture),
        initialIn: fromPreset(read, DEFAULT_CLOUDS.colour),
      },
    ),
  ];
  showWhile(store, (state) => index < planetOf(state).clouds.length, rows);
}

export function addSkyFolder(panel: GUI, store: Store): void {
  const folder = panel.addFolder('Size, sea, air and clouds').close();
  function tint(key: 'ocean' | 'air', label: string, help: string): void {
    const read = (state: State): string => planetOf(state)[key].colour;
    addColour(
      folder,
      store,
      { label, help },
      {
        read,
        write: (colour, gesture) =>
          editPlanet(store, (planet) => ({ ...planet, [key]: { ...planet[key], colour } }), gesture),
        initialIn: fromPreset(read, (key === 'air' ? DEFAULT_AIR : DEFAULT_OCEAN).colour),
      },
    );
  }
  bindPlanetParams(folder, store, ['planet.radius', 'planet.ocean']);
  tint('ocean', 'Ocean colour', 'The colour of deep water.');
  bindPlanetParams(folder, store, ['planet.air']);
  tint('air', 'Air colour', 'The colour of the rim, and of the sky.');
  for (const index of CLOUD_INDICES) addCloudLayer(folder, store, index);
  const add = button({
    label: 'Add a cloud layer',
    help: `A planet can have ${PLANET_LIMITS.clouds}`,
    icon: Plus,
    run: () => editPlanet(store, withAnotherCloudLayer),
  });
  watch(
    store,
    (state: State) => planetOf(state).clouds.length,
    (count) => (add.disabled = count >= PLANET_LIMITS.clouds),
  );
  addRow(folder, 'calls wide', add);
}
