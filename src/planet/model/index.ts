// A procedural planet, from which a level can be cut.
import { enterMode, openingLevel, type Example, type Mechanic } from '../../store';
import { GLOBE_COMMANDS } from './commands/globe';
import { GRAPH_COMMANDS } from './commands/graph';
import { PLANET_COMMANDS } from './commands/planet';
import { SITE_COMMANDS } from './commands/site';
import { contentsOf } from './contents';
import { EXPORTERS, PLANET_IMPORTER } from './files';
import { JOBS } from './jobs';
import { CONTROLS, FIGURES, PLANET_MODE } from './mode';
import { INITIAL_UI, PARAMS } from './params';
import { PLANET_SECTION } from './section';
import { isOnPlanet, PLANET_MODE_ID, type LevelPlanet } from './state';
import { STOCK_PLANET } from './stock';
import { closeDrawer, keepSiteAtCut } from './ui-changes';

export * from './commands/globe';
export * from './commands/graph';
export * from './commands/planet';
export * from './commands/site';
export * from './cut';
export * from './edits';
export * from './globe-ui';
export * from './graph-edits';
export * from './graph-layout';
export * from './jobs';
export * from './pair-edits';
export * from './planet-ui';
export * from './state';
export * from './stock';
export * from './ui-changes';
export * from './words';

const EXAMPLE: Example = {
  id: 'planet',
  label: 'Planet: New world',
  invitation: 'Fly down to a coast, and make it the level.',
  level: (registry) => ({ ...openingLevel(registry), name: 'New world' }),
  show: (store) => enterMode(store, PLANET_MODE_ID),
};

export const mechanic: Mechanic<LevelPlanet> = {
  key: 'planet',
  label: 'Planet',
  documents: ({ definition, layout }) => [{ key: 'planet', name: 'the planet', content: [definition, layout] }],
  contents: contentsOf,
  section: PLANET_SECTION,
  sectionName: 'world',
  initial: () => STOCK_PLANET,
  // Cropped or resized ground is still the planet's.
  onNewGround: (part, change) => (change.kind === 'moved' || !part.cut ? part : { ...part, cut: null }),
  ui: INITIAL_UI,
  follow: keepSiteAtCut,
  // A planet is measured in metres, whatever game the level is for.
  params: PARAMS.map((param) => (param.kind === 'number' ? { ...param, keepsMeters: true } : param)),
  modes: [PLANET_MODE],
  commands: [...PLANET_COMMANDS, ...SITE_COMMANDS, ...GLOBE_COMMANDS, ...GRAPH_COMMANDS],
  controls: CONTROLS,
  importers: [PLANET_IMPORTER],
  exporters: EXPORTERS,
  examples: [EXAMPLE],
  jobs: JOBS,
  figures: FIGURES,
  oceanColour: ({ planet }) => (planet.cut ? planet.definition.ocean.colour : undefined),
  cards: [
    { id: 'planet', isOpen: (state) => isOnPlanet(state) && state.ui.planet.drawer !== null, close: closeDrawer },
  ],
};
