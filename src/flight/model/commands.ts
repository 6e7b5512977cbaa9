import { select, setParam, type Command } from '../../store';
import { EXPERIMENTS, type ExperimentName } from '../core';
import { openExperiment } from './experiments';
import { FLY_GRID_EXPORTER } from './exporters';
import { flyerInFocus } from './state';
import { FLYER_KIND } from './things';

export const EDIT_ROUTE: Command = {
  id: 'flight.editRoute',
  label: 'Edit route',
  help: "Move the flyer's points in Place mode",
  modes: ['place'],
  when: (state) => flyerInFocus(state) !== undefined,
  run({ store }) {
    setParam(store, 'place.tool', 'select');
    select(store, { kind: FLYER_KIND, index: flyerInFocus(store.getState())!.index });
  },
};

export const DOWNLOAD_FLY_GRID: Command = {
  id: 'flight.downloadGrid',
  label: 'Grid as CSV',
  help: 'Download the fly height of every node',
  run: ({ download }) => download(FLY_GRID_EXPORTER.id),
};

export const EXPERIMENT_COMMANDS = (Object.keys(EXPERIMENTS) as ExperimentName[]).map((name): Command => ({
  id: `flight.experiment.${name}`,
  label: EXPERIMENTS[name].label,
  help: EXPERIMENTS[name].finding,
  place: "Fly height › The article's experiments",
  run: ({ store }) => openExperiment(store, name),
}));
