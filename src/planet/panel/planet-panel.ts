// The simple panel: a few sliders that drive the graph, for people who never open it.
import type GUI from 'lil-gui';
import { commandButton } from '../../ui/command-button';
import type { PageContext } from '../../ui/page';
import { addRow, bindParams, showWhile } from '../../ui/panel';
import { DIALS, hasDial } from '../core';
import { DRAWER_COMMANDS, OPEN_PLANET, PLANET_MODE_ID, planetOf, ROLL_SEED } from '../model';
import { createPlanetPanel } from './create-panel';
import { bindPlanetParams } from './preset-resets';
import { addPresetRows } from './presets';
import type { Readouts } from './readouts';
import { addSkyFolder } from './sky-folder';
import { addSurveyRows } from './survey-rows';

function addFilesFolder(panel: GUI, context: PageContext): void {
  const folder = panel.addFolder('Files').close();
  bindParams(folder, context.store, ['planet.mapSize']);
  addRow(
    folder,
    'calls',
    commandButton(context, 'export.planet-heightmap', { label: 'Heightmap' }),
    commandButton(context, 'export.planet-colours', { label: 'Colour map' }),
    commandButton(context, OPEN_PLANET),
    commandButton(context, 'export.planet', { label: 'Export planet' }),
  );
}

export function addPlanetPanel(context: PageContext, readouts: Readouts): void {
  const { store } = context;
  const panel = createPlanetPanel(context, { title: 'Planet', order: 91, opensIn: PLANET_MODE_ID });
  addPresetRows(panel, context);

  const [seed] = bindPlanetParams(panel, store, ['planet.seed']);
  const dice = commandButton(context, ROLL_SEED, { label: 'Roll' });
  dice.className = 'roll';
  seed!.$widget.querySelector('.track')!.append(dice);

  for (const dial of DIALS)
    showWhile(store, (state) => hasDial(planetOf(state), dial), bindPlanetParams(panel, store, [`planet.${dial}`]));
  const hint = `Constants named ${new Intl.ListFormat('en-GB').format(DIALS)} in the graph get sliders here.`;
  showWhile(store, (state) => !DIALS.some((dial) => hasDial(planetOf(state), dial)), [addRow(panel, 'help', hint)]);
  bindPlanetParams(panel, store, ['planet.fourth']);
  addSurveyRows(panel, store, readouts);

  addRow(panel, 'calls', ...DRAWER_COMMANDS.map((command) => commandButton(context, command)));
  addSkyFolder(panel, context);
  addFilesFolder(panel, context);
}
