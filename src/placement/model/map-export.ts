// What Place mode writes into a Warcraft map.
import { InputError } from '../../common/errors';
import { counted } from '../../common/text';
import type { Level, LevelExporter, Mechanic } from '../../store';
import { loadDoodadWriter, type MapChanges, type MapMembers, type MapTree, type Planting } from '../../terrain/core';
import { isStockKind, linkedToMap, standingProps, treeTypeOf } from '../core';

/** Trees under a road or a river are left out, as they are in the view. */
function plantingOf(level: Level): Planting {
  const { terrain, placement } = level;
  const trees = standingProps(level).flatMap((prop): MapTree | [] => {
    const type = isStockKind(prop.kind) && treeTypeOf(level, prop);
    return type ? { ...prop, kind: type.kind, mapType: type.id } : [];
  });
  return {
    terrain,
    trees,
    openedTypes: placement.map?.treeTypes ?? [],
    bounds: placement.map?.bounds,
    variationsOf: (tree) => treeTypeOf(level, tree)!.variations,
  };
}

function leftOutOfDoodads(level: Level, name: string): string[] {
  const props = standingProps(level);
  const trees = props.filter(({ kind }) => isStockKind(kind));
  const otherCount = props.length - trees.length + level.placement.boxes.length;
  const hasOwnHeight = trees.some(
    (tree) => tree.flyOverUnits !== undefined && tree.flyOverUnits !== treeTypeOf(level, tree)!.flyOverUnits,
  );
  const others = counted(otherCount, 'other prop or box', 'other props and boxes');
  return [
    ...(otherCount > 0 ? [`${name}: trees and rocks were written, but the game has no type for ${others}.`] : []),
    ...(hasOwnHeight ? [`${name}: a tree has its type's fly-over height in the game, and not one of its own.`] : []),
  ];
}

export async function changesToMap(stored: Level, name: string, opened: MapMembers): Promise<MapChanges> {
  const { origin } = stored.terrain;
  if (origin?.kind !== 'w3e') return { members: [], warnings: [] };
  // The command line does not upgrade the levels that it opens.
  const linked = await linkedToMap(stored, name);
  const level = linked ? { ...stored, placement: linked.placement } : stored;
  const { writeContents } = await loadDoodadWriter();
  const { members, warnings } = writeContents(plantingOf(level), origin.bytes, name, opened);
  return { members, warnings: [...warnings, ...leftOutOfDoodads(level, name)] };
}

export const upgradeMapLevel: NonNullable<Mechanic['upgrade']> = async (level) => {
  try {
    const linked = await linkedToMap(level, level.name);
    if (!linked) return { level };
    const warning = `${level.name}: the trees that were planted or erased in it now go into the exported map too.`;
    return { level: { ...level, placement: linked.placement }, ...(linked.wasEdited && { warning }) };
  } catch (error) {
    const cause = error instanceof InputError ? error.message : `${level.name}: the reader of maps did not load.`;
    return { level, warning: `${cause} The level opened without its markers.` };
  }
};

export const DOODAD_EXPORTER: LevelExporter = {
  id: 'doo',
  label: 'Trees and rocks, as war3map.doo (.doo)',
  group: 'For Warcraft III',
  keywords: 'doodads destructables',
  purposes: ['warcraft'],
  // An opened map takes its trees along, among its own doodads.
  isOffered: ({ level: { terrain } }) => terrain.origin?.kind === 'w3e' && !terrain.origin.archive,
  async writeLevel(_, level, name) {
    const { writeNewDoodads } = await loadDoodadWriter();
    const { map } = level.placement;
    const hasDoodads = map?.markerTypes.some(({ kind }) => kind === 'doodad' || kind === 'destructable');
    const lost = `${name}: it holds only trees and rocks. To keep the map's other doodads, open and export the whole map.`;
    return {
      bytes: writeNewDoodads(plantingOf(level)),
      warnings: [...(hasDoodads ? [lost] : []), ...leftOutOfDoodads(level, name)],
    };
  },
};
