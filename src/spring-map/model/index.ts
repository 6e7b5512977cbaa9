// A map for the Spring engine: its starts, metal and vents, where its units can go, and its files.
import type { Mechanic } from '../../store';
import { NO_SPRING_MAP, SPRING_MAP_SECTION, type SpringMap } from '../core';
import { FAIRNESS_CARD, JUDGE_FAIRNESS } from './fairness';
import { followOpenedGame, MOVE_CLASS_IMPORTER } from './game-classes';
import { moveClassCommandsIn, MOVE_COMMANDS, MOVE_PARAMS, MOVE_PREFERENCE_IDS, SHOWS_MOVES } from './moves';
import { INITIAL_SPRING_MAP_UI, SPRING_MAP_LABEL } from './state';
import { METAL_PARAM, SPRING_THINGS, thingDocumentsOf, withThingsOnNewGround } from './things';

export * from './fairness';
export * from './moves';
export * from './state';
export * from './things';

export const mechanic: Mechanic<SpringMap> = {
  key: 'springMap',
  label: SPRING_MAP_LABEL,
  section: SPRING_MAP_SECTION,
  sectionName: 'spring',
  initial: () => NO_SPRING_MAP,
  onNewGround: withThingsOnNewGround,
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
  jobs: [JUDGE_FAIRNESS],
  cards: [FAIRNESS_CARD],
};
