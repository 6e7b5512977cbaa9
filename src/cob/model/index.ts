// Scripted units, as in Spring, and the workbench on which their scripts are edited.
import type { Mechanic } from '../../store';
import { COB_SECTION, placeUnitsOn, type ScriptedUnits } from '../core';
import { BENCH_COMMANDS, BENCH_CONTROLS } from './bench-commands';
import { BENCH_PARAMS, BENCH_UNIT_ID } from './bench-params';
import { INITIAL_BENCH } from './bench-ui';
import { contentsOf } from './contents';
import { PROVING_GROUND } from './examples';
import { UNIT_EXPORTERS } from './exporters';
import { UNIT_IMPORTER } from './importer';
import { READ_SKIN, WRITE_ANIMATION } from './jobs';
import { KEY_COMMANDS, KEY_CONTROLS } from './keys/commands';
import { INITIAL_SHEET } from './keys/sheet-ui';
import { loadLuaFor } from './load-lua';
import { SCRIPT_MODE } from './mode';
import { retargetAfterHorse } from './orders';
import { documentsOf } from './documents';
import { dismissOutdatedNotices } from './outdated-notices';
import { COB_SIMULATION } from './simulation';
import type { CobSim } from './state';
import { stockUnits } from './stock';
import { keepTakeFitted } from './take';
import { UNIT_THING } from './things';
import { UNIT_COMMANDS } from './unit-commands';
import { UNIT_PARAMS } from './unit-params';
import { fileBytesOnlyIn } from './units';

export * from './bench-commands';
export * from './bench-ui';
export * from './between-ticks';
export { READ_SKIN } from './jobs';
export * from './keys/commands';
export * from './keys/sheet-ui';
export * from './mode';
export { openGameUnit } from './open-units';
export * from './orders';
export * from './posing';
export * from './problems';
export { skinOf } from './skin';
export { STOCK_UNIT, WALKER } from './stock';
export * from './take';
export { UNIT_THING } from './things';
export * from './transport';
export * from './unit-commands';
export { standInsInWords } from './unit-words';
export * from './units';

export const mechanic: Mechanic<ScriptedUnits, CobSim> = {
  key: 'cob',
  label: 'Unit scripts',
  section: COB_SECTION,
  initial: stockUnits,
  onNewGround: (part, change, { terrain }) => (change.kind === 'moved' ? part : placeUnitsOn(terrain, part)),
  upgrade: loadLuaFor,
  documents: documentsOf,
  contents: contentsOf,
  bytesOnlyIn: fileBytesOnlyIn,
  sim: COB_SIMULATION,
  ui: { bench: INITIAL_BENCH, sheet: INITIAL_SHEET },
  withoutMarks: (ui) => (ui.bench.piece === null ? ui : { ...ui, bench: { ...ui.bench, piece: null } }),
  follow(store) {
    keepTakeFitted(store);
    retargetAfterHorse(store);
    dismissOutdatedNotices(store);
  },
  params: [...BENCH_PARAMS, ...UNIT_PARAMS],
  preferenceIds: [BENCH_UNIT_ID],
  modes: [SCRIPT_MODE],
  commands: [...UNIT_COMMANDS, ...BENCH_COMMANDS, ...KEY_COMMANDS],
  controls: [...BENCH_CONTROLS, ...KEY_CONTROLS],
  things: [UNIT_THING],
  importers: [UNIT_IMPORTER],
  exporters: UNIT_EXPORTERS,
  examples: [PROVING_GROUND],
  jobs: [READ_SKIN, WRITE_ANIMATION],
};
