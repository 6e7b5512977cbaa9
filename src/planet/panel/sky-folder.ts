import type GUI from 'lil-gui';
import { Plus, Trash2 } from 'lucide';
import { editPlanet, planetOf, watch, type State, type Store } from '../../store';
import { button, element } from '../../ui/dom';
import { addRow, bindParams, showWhile } from '../../ui/panel';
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
import { addColour } from './controls';

function addCloudLayer(folder: GUI, store: Store, index: number): void {
  const remove = button({
    label: `Remove cloud layer ${index + 1}`,
    icon: Trash2,
    isIconOnly: true,
    run: () => editPlanet(store, (planet) => ({ ...planet, clouds: planet.clouds.toSpliced(index, 1) })),
  });
  const rows = [
    addRow(folder, 'heading', element('span', '', `Cloud layer ${index + 1}`), remove),
    ...bindParams(
      folder,
      store,
      cloudParamsOf(index).map(({ id }) => id),
    ),
    addColour(
      folder,
      store,
      { label: 'Colour', help: 'The colour of its clouds in full sun.', initial: DEFAULT_CLOUDS.colour },
      (state) => (planetOf(state).clouds[index] ?? DEFAULT_CLOUDS).colour,
      (colour, gesture) => editPlanet(store, (planet) => withCloudLayer(planet, index, { colour }), gesture),
    ),
  ];
  showWhile(store, (state) => index < planetOf(state).clouds.length, rows);
}

export function addSkyFolder(panel: GUI, store: Store): void {
  const folder = panel.addFolder('Size, sea, air and clouds').close();
  const tint = (key: 'ocean' | 'air', label: string, help: string): unknown =>
    addColour(
      folder,
      store,
      { label, help, initial: (key === 'air' ? DEFAULT_AIR : DEFAULT_OCEAN).colour },
      (state) => planetOf(state)[key].colour,
      (colour, gesture) => editPlanet(store, (planet) => ({ ...planet, [key]: { ...planet[key], colour } }), gesture),
    );
  bindParams(folder, store, ['planet.radius', 'planet.ocean']);
  tint('ocean', 'Ocean colour', 'The colour of deep water.');
  bindParams(folder, store, ['planet.air']);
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
