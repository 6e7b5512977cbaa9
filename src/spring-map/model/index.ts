// A map for the Spring engine: its starts, metal and vents, where its units can go, and its files.
import type { Mechanic } from '../../store';
import { NO_SPRING_MAP, SPRING_MAP_SECTION, type SpringMap } from '../core';
import { FAIRNESS_CARD, JUDGE_FAIRNESS } from './fairness';
import { MAP_JOBS, SDZ_EXPORTER } from './files/exporter';
import { openedBytesOnlyIn, openedContentsOf, withoutOpenedMap } from './files/opened';
import { SPRING_MAP_READER } from './files/reader';
import { followOpenedGame, MOVE_CLASS_IMPORTER } from './game-classes';
import { moveClassCommandsIn, MOVE_COMMANDS, MOVE_PARAMS, MOVE_PREFERENCE_IDS, SHOWS_MOVES } from './moves';
import { INITIAL_SPRING_MAP_UI, SPRING_MAP_LABEL } from './state';
import { METAL_PARAM, SPRING_THINGS, thingDocumentsOf, withThingsOnNewGround } from './things';

export * from './fairness';
export * from './moves';
export { SDZ_EXPORT_ID } from './files/exporter';
export * from './state';
export * from './things';

export const mechanic: Mechanic<SpringMap> = {
  key: 'springMap',
  label: SPRING_MAP_LABEL,
  section: SPRING_MAP_SECTION,
  sectionName: 'spring',
  initial: () => NO_SPRING_MAP,
  onNewGround: (map, change, level) => withThingsOnNewGround(withoutOpenedMap(map), change, level),
  documents: thingDocumentsOf,
  ui: INITIAL_SPRING_MAP_UI,
  follow: followOpenedGame,
  params: [METAL_PARAM, ...MOVE_PARAMS],
  preferenceIds: MOVE_PREFERENCE_IDS,
  aidParamIds: [SHOWS_MOVES.id],
  commands: MOVE_COMMANDS,
  commandsIn: moveClassCommandsIn,
  things: SPRING_THINGS,
  importers: [MOVE_CLASS_IMPORTER],
  jobs: [JUDGE_FAIRNESS, ...MAP_JOBS],
  cards: [FAIRNESS_CARD],
  contents: openedContentsOf,
  bytesOnlyIn: openedBytesOnlyIn,
  mapReader: SPRING_MAP_READER,
  exporters: [SDZ_EXPORTER],
};
