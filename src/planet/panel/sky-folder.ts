import type GUI from 'lil-gui';
import type { State } from '../../store';
import { commandButton } from '../../ui/command-button';
import { element } from '../../ui/dom';
import type { PageContext } from '../../ui/page';
import { addRow, showWhile } from '../../ui/panel';
import { addColour } from '../../ui/rows';
import { CLOUD_INDICES, cloudParamsOf, DEFAULT_CLOUDS, withCloudLayer } from '../core';
import { ADD_CLOUD_LAYER, editPlanet, planetOf, REMOVE_CLOUD_LAYER } from '../model';
import { bindPlanetParams, fromPreset } from './preset-resets';

function addCloudLayer(folder: GUI, context: PageContext, index: number): void {
  const { store } = context;
  const remove = commandButton(context, REMOVE_CLOUD_LAYER[index]!, { isIconOnly: true });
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
        write: (colour, gesture) =>
          editPlanet(store, 'Change cloud colour', (planet) => withCloudLayer(planet, index, { colour }), gesture),
        initialIn: fromPreset(read),
      },
    ),
  ];
  showWhile(store, (state) => index < planetOf(state).clouds.length, rows);
}

export function addSkyFolder(panel: GUI, context: PageContext): void {
  const { store } = context;
  const folder = panel.addFolder('Size, sea, air and clouds').close();
  function addColourOf(key: 'ocean' | 'air', label: string, help: string): void {
    const read = (state: State): string => planetOf(state)[key].colour;
    addColour(
      folder,
      store,
      { label, help },
      {
        read,
        write: (colour, gesture) =>
          editPlanet(store, `Change ${label}`, (planet) => ({ ...planet, [key]: { ...planet[key], colour } }), gesture),
        initialIn: fromPreset(read),
      },
    );
  }
  bindPlanetParams(folder, store, ['planet.radius', 'planet.ocean']);
  addColourOf('ocean', 'Ocean colour', 'The colour of deep water.');
  bindPlanetParams(folder, store, ['planet.air']);
  addColourOf('air', 'Air colour', 'The colour of the rim, and of the sky.');
  for (const index of CLOUD_INDICES) addCloudLayer(folder, context, index);
  addRow(folder, 'calls wide', commandButton(context, ADD_CLOUD_LAYER));
}
