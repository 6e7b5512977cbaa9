// The terrain for an engine, and as one file.
import {
  ENGINE_GROUP,
  readGroundFile,
  resampledLevel,
  type Level,
  type LevelExporter,
  type Registry,
  type State,
} from '../../store';
import {
  ENGINE_PRESETS,
  loadMapWriter,
  loadPresetWriter,
  TERRAIN_FORMATS,
  type MapChanges,
  type PresetName,
  type TerrainFormat,
  type Writer,
} from '../core';
import { presetContentsOf } from './preset-contents';

type MenuPlace = Pick<LevelExporter, 'purposes' | 'leadsGroup'> & { readonly group: string };

const FOR_WARCRAFT: MenuPlace = { group: 'For Warcraft III', purposes: ['any', 'warcraft'] };
const FOR_SPRING: MenuPlace = { group: 'For Spring', purposes: ['any', 'spring'] };

/** Where the Export menu lists the exports that are for one game, by their ids. The other game's levels lack them. */
const GAME_MENU_PLACES: Readonly<Record<string, MenuPlace>> = {
  w3e: FOR_WARCRAFT,
  w3x: { ...FOR_WARCRAFT, leadsGroup: true },
  smf: FOR_SPRING,
  spring: FOR_SPRING,
};

function presetExporter(preset: PresetName): LevelExporter {
  const { label } = ENGINE_PRESETS[preset];
  const gamePlace = GAME_MENU_PLACES[preset];
  return {
    id: preset,
    label: gamePlace ? 'Images for a map compiler (.zip)' : label,
    ...(gamePlace ?? { group: ENGINE_GROUP }),
    keywords: `${label} preset heightmap splatmap`,
    extension: 'zip',
    hasSettings: true,
    async writeLevel(registry, level, name, options) {
      const writePreset = await loadPresetWriter();
      return writePreset(level.terrain, name, preset, presetContentsOf(registry, level), options);
    },
  };
}

/** A game's map is written back with the trees that it had, whatever has been placed since. */
async function leftOutOfMap(registry: Registry, level: Level, name: string, isWhole: boolean): Promise<string[]> {
  const asked = registry.mechanics.filter((mechanic) => mechanic.leftOutOfMap && !(isWhole && mechanic.changesToMap));
  if (asked.length === 0) return [];
  const { origin } = level.terrain;
  const archive = origin?.kind === 'w3e' ? origin.archive : null;
  const opened = archive ? await readGroundFile(registry, { name, bytes: archive }) : undefined;
  const trees = opened?.kind === 'terrain' ? (opened.trees ?? []) : [];
  return asked.flatMap((mechanic) => mechanic.leftOutOfMap!(level, name, trees));
}

async function changesToMap(registry: Registry, level: Level, name: string): Promise<MapChanges> {
  const { openedMembersOf } = await loadMapWriter();
  const opened = openedMembersOf(level.terrain, name);
  const changes: MapChanges[] = [];
  for (const mechanic of registry.mechanics) {
    if (mechanic.changesToMap) changes.push(await mechanic.changesToMap(level, name, opened));
  }
  return {
    members: changes.flatMap(({ members }) => members),
    warnings: [...changes.flatMap(({ warnings }) => warnings), ...(await leftOutOfMap(registry, level, name, true))],
  };
}

function formatExporter(format: TerrainFormat, loadWriter: () => Promise<Writer>): LevelExporter {
  const { extensions, label, hasRange = false, isOriginOf } = format;
  const [id, ...aliases] = extensions;
  const isMesh = id === 'glb';
  const isGameMap = id === 'w3e' || isOriginOf !== undefined;
  return {
    id,
    aliases,
    label: `${label} (.${id})`,
    ...(GAME_MENU_PLACES[id] ?? { group: 'The ground alone' }),
    keywords: isMesh ? 'gltf model blender' : 'heightmap',
    hasSettings: isMesh || hasRange,
    isOffered: ({ level }) => isOriginOf?.(level.terrain) ?? true,
    async writeLevel(registry, original, name, options) {
      // A mesh can have cells of any shape, so it resamples for itself.
      const level = isMesh ? original : resampledLevel(registry, original, options);
      const write = await loadWriter();
      if (id === 'w3x') return write(level.terrain, name, { mapChanges: await changesToMap(registry, level, name) });
      const written = write(level.terrain, name, options);
      if (!isGameMap) return written;
      return { ...written, warnings: [...written.warnings, ...(await leftOutOfMap(registry, level, name, false))] };
    },
  };
}

/** A .w3m is written as a .w3x is. Each is an export of its own, so that the menu can offer the one that was opened. */
function byOpenedExtension(exporter: LevelExporter): LevelExporter[] {
  if (exporter.id !== 'w3x') return [exporter];
  const isW3m = ({ level: { terrain } }: State): boolean => terrain.origin?.kind === 'w3e' && !!terrain.origin.isW3m;
  return [
    { ...exporter, aliases: [], isOffered: (state) => exporter.isOffered!(state) && !isW3m(state) },
    { ...exporter, id: 'w3m', aliases: [], label: exporter.label.replace('.w3x', '.w3m'), isOffered: isW3m },
  ];
}

const MAP_FOLDER_EXPORTER: LevelExporter = {
  id: 'w3x-folder',
  label: 'The opened map as a folder (.zip)',
  ...FOR_WARCRAFT,
  leadsGroup: true,
  keywords: 'w3x w3m unpacked directory',
  extension: 'zip',
  isOffered: ({ level: { terrain } }) => terrain.origin?.kind === 'w3e' && terrain.origin.archive !== null,
  async writeLevel(registry, level, name) {
    const { writeMapFolder } = await loadMapWriter();
    return writeMapFolder(level.terrain, name, { mapChanges: await changesToMap(registry, level, name) });
  },
};

export const EXPORTERS: readonly LevelExporter[] = [
  ...(Object.keys(ENGINE_PRESETS) as PresetName[]).map(presetExporter),
  ...TERRAIN_FORMATS.flatMap((format) =>
    format.writer ? byOpenedExtension(formatExporter(format, format.writer)) : [],
  ),
  MAP_FOLDER_EXPORTER,
];
