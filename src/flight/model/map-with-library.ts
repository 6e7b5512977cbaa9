// The opened Warcraft map, and the fly-height library that is true of it.
import { stemOf } from '../../common/bytes';
import { writeZip } from '../../common/zip';
import { levelWithFile, readGroundFile, writeLevelAs, type LevelExporter } from '../../store';
import { loadMapWriter, mapExtensionOf } from '../../terrain/core';

export const MAP_WITH_LIBRARY_EXPORTER: LevelExporter = {
  id: 'w3x-library',
  label: 'The opened map with its fly height library (.zip)',
  group: 'For Warcraft III',
  leadsGroup: true,
  keywords: 'w3x w3m jass lua script',
  extension: 'zip',
  isOffered: ({ level: { terrain } }) => terrain.origin?.kind === 'w3e' && terrain.origin.archive !== null,
  async writeLevel(registry, level, name, options) {
    const stem = stemOf(name);
    const mapName = `${stem}.${mapExtensionOf(level.terrain)}`;
    const map = await writeLevelAs(registry, 'w3x', level, mapName);
    // The library is baked from the map as the game will read it, without whatever a map cannot hold.
    const reopened = levelWithFile(registry, await readGroundFile(registry, { name: mapName, bytes: map.bytes }));
    const { openedMembersOf } = await loadMapWriter();
    const isLua = openedMembersOf(level.terrain, mapName)('war3map.lua') !== undefined;
    const libraryName = `${stem}_fly.${isLua ? 'lua' : 'j'}`;
    const baked = { ...reopened, flight: level.flight };
    const library = await writeLevelAs(registry, isLua ? 'lua' : 'jass', baked, libraryName, options);
    const entries = new Map([
      [mapName, map.bytes],
      [libraryName, library.bytes],
    ]);
    return { bytes: writeZip(entries), warnings: [...map.warnings, ...library.warnings], nameSuffix: '_with_library' };
  },
};
