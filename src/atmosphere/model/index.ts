// Oni's fog and frustum, the BSL scripts that set them, and scenery to judge them in.
import type { Mechanic } from '../../store';
import { ATMOSPHERE_SECTION, skyOf, STOCK_ATMOSPHERE, type Atmosphere, type Run } from '../core';
import { lensInEffect, viewFromOutside } from './camera';
import { contentsOf, documentsOf } from './documents';
import { DRAWER_CARD } from './drawer';
import { CONSOLE_CONTROL, DRAWER_COMMANDS } from './drawer-commands';
import { STREET_EXAMPLE } from './example';
import { ALL_SCRIPTS_EXPORTER, SCRIPT_EXPORTER } from './exporters';
import { functionCommandsIn } from './function-commands';
import { afterLoad, onLoad, onNewGround } from './loading';
import { LOOK_COMMANDS } from './look-commands';
import { announceOverridden, WRITE_INTO_SCRIPT } from './overridden';
import { ATMOSPHERE_PARAMS, onParamSet } from './params';
import { dismissMendedProblems } from './problems';
import { SIMULATION } from './run';
import { FOG_SCENE } from './scene';
import { sceneryFloorAt } from './scenery';
import { upgradeScenery } from './scenery-upgrade';
import { SCRIPT_IMPORTER } from './script-importer';
import { INITIAL_ATMOSPHERE_UI } from './state';

export * from './console';
export * from './console-log';
export * from './drawer';
export * from './drawer-commands';
export * from './function-commands';
export * from './look';
export * from './look-commands';
export * from './overridden';
export { lookKeysOf } from './params';
export * from './problems';
export * from './run';
export * from './scenery';
export * from './scenery-params';
export * from './scripts';
export * from './state';
export * from './transition';

function filesOf({ scripts, scenery }: Atmosphere): Uint8Array[] {
  return [...scripts, ...(scenery?.files ?? [])].map(({ bytes }) => bytes);
}

function bytesOnlyIn(atmosphere: Atmosphere, neighbour: Atmosphere): number {
  const shared = new Set(filesOf(neighbour));
  return filesOf(atmosphere).reduce((sum, bytes) => sum + (shared.has(bytes) ? 0 : bytes.length), 0);
}

export const mechanic: Mechanic<Atmosphere, Run> = {
  key: 'atmosphere',
  label: 'Fog and frustum',
  section: ATMOSPHERE_SECTION,
  initial: () => STOCK_ATMOSPHERE,
  onNewGround,
  upgrade: upgradeScenery,
  onLoad,
  afterLoad,
  documents: documentsOf,
  contents: contentsOf,
  bytesOnlyIn,
  sim: SIMULATION,
  ui: { atmosphere: INITIAL_ATMOSPHERE_UI },
  follow(store) {
    dismissMendedProblems(store);
    announceOverridden(store);
  },
  params: ATMOSPHERE_PARAMS,
  onParamSet,
  aidParamIds: ['fog.planes', 'fog.figures'],
  lookParamIds: ['frustum.fov', 'frustum.far', 'fog.red', 'fog.green', 'fog.blue', 'fog.start', 'fog.end'],
  commands: [...LOOK_COMMANDS, ...DRAWER_COMMANDS, WRITE_INTO_SCRIPT],
  commandsIn: functionCommandsIn,
  controls: [CONSOLE_CONTROL],
  importers: [SCRIPT_IMPORTER],
  exporters: [SCRIPT_EXPORTER, ALL_SCRIPTS_EXPORTER],
  examples: [STREET_EXAMPLE],
  cards: [DRAWER_CARD],
  lens: lensInEffect,
  light: ({ atmosphere }) => skyOf(atmosphere),
  viewpoint: viewFromOutside,
  scene: FOG_SCENE,
  floorAt: sceneryFloorAt,
  firstTip: { title: 'Fog and FOV.', text: 'Drag the sliders on the right.' },
};
