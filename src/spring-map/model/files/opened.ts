// What an opened map's files mean to the rest of the level.
import { counted } from '../../../common/text';
import { byteCountOf } from '../../../common/zip';
import type { Level, LevelContent } from '../../../store';
import { withPurpose } from '../../../terrain/core';
import type { SpringMap } from '../../core';

/** Cropped or resized ground no longer fits the map that it came from. */
export function withoutOpenedMap(map: SpringMap): SpringMap {
  if (!map.opened) return map;
  const rest = { ...map };
  delete rest.opened;
  return rest;
}

export function openedBytesOnlyIn({ opened }: SpringMap, neighbour: SpringMap): number {
  return opened && opened !== neighbour.opened ? byteCountOf(opened.files) : 0;
}

export function openedContentsOf({ springMap: { opened } }: Level): LevelContent[] {
  if (!opened || opened.files.size === 0) return [];
  const leaveOut = (level: Level): Level => ({
    ...level,
    terrain: withPurpose({ ...level.terrain, origin: null }, 'spring'),
    springMap: withoutOpenedMap(level.springMap),
  });
  return [
    {
      id: 'springFiles',
      label: "The opened map's other files",
      names: [`${counted(opened.files.size, 'file')} of settings, scripts, models and textures`],
      optional: { effect: 'The level looks the same, and exports as a new map.', leaveOut },
    },
  ];
}
