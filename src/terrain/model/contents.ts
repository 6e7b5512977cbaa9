import { sizeInWords, type Level, type LevelContent } from '../../store';
import { pathsOf } from '../core';

function openedMapOf({ terrain: { origin } }: Level): LevelContent[] {
  if (origin?.kind === 'smf') return [{ id: 'map', label: 'The opened map', names: ['The whole .smf'] }];
  if (origin?.kind !== 'w3e' || !origin.archive) return [];
  const ground = { kind: 'w3e', bytes: origin.bytes, archive: null } as const;
  return [
    {
      id: 'map',
      label: 'The opened map',
      names: [`The whole ${origin.isW3m ? '.w3m' : '.w3x'}, with its triggers and imports`],
      optional: {
        effect: 'Its terrain stays. Readers cannot export the map.',
        leaveOut: (level) => ({ ...level, terrain: { ...level.terrain, origin: ground } }),
      },
    },
  ];
}

export function terrainContentsOf(level: Level): LevelContent[] {
  return [
    { id: 'ground', label: 'The ground', names: [sizeInWords(level.terrain)] },
    { id: 'paths', label: 'Roads and rivers', names: pathsOf(level.terrain).map(({ name }) => name) },
    { id: 'picture', label: "The map's texture", names: level.terrain.picture ? ['All of it'] : [] },
    ...openedMapOf(level),
  ];
}
