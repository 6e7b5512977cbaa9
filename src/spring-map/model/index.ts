// A map for the Spring engine: its starts, metal and vents, where its units can go, and its files.
import type { Mechanic } from '../../store';
import { NO_SPRING_MAP, SPRING_MAP_SECTION, type SpringMap } from '../core';
import { SPRING_MAP_LABEL } from './state';

export * from './state';

export const mechanic: Mechanic<SpringMap> = {
  key: 'springMap',
  label: SPRING_MAP_LABEL,
  section: SPRING_MAP_SECTION,
  sectionName: 'spring',
  initial: () => NO_SPRING_MAP,
  onNewGround: (map, change) => (change.kind === 'moved' ? map : NO_SPRING_MAP),
};
