// The trees and rocks that a Warcraft level can hold, and the grid that they stand on.
import type { Place, Stance } from '../../../common/maths';
import { memoByIdentity } from '../../../common/memo';
import {
  clampToLevel,
  MAP_TREE_SCALE,
  PATHING_CELL_METERS,
  purposeOf,
  STOCK_TREE_TYPES,
  tilesetOf,
  type Terrain,
  type TreeType,
} from '../../../terrain/core';
import { withField, type Placement, type Prop } from '../placement';
import { isStockKind } from '../shapes';

export interface PlacedGround {
  readonly terrain: Terrain;
  readonly placement: Placement;
}

/** The World Editor moves a footprint's corner in steps of two pathing cells. */
const STEP_METERS = 2 * PATHING_CELL_METERS;
/** The game's trees all face south. */
export const TREE_HEADING_DEGREES = 180;
const NO_TYPES: readonly TreeType[] = [];

const withStockOf = memoByIdentity((own: readonly TreeType[]) => {
  const byTileset = new Map<string, readonly TreeType[]>();
  return (tileset: string): readonly TreeType[] => {
    if (!byTileset.has(tileset)) byTileset.set(tileset, typesFor(own, tileset));
    return byTileset.get(tileset)!;
  };
});

/** Trees come before rocks. A tileset that lacks either borrows Lordaeron's. */
function typesFor(own: readonly TreeType[], tileset: string): TreeType[] {
  const stockOf = (letter: string): TreeType[] =>
    STOCK_TREE_TYPES.filter(({ id, tilesets }) => tilesets.includes(letter) && !own.some((type) => type.id === id));
  const types = [...own, ...stockOf(tileset)];
  return [false, true].flatMap((isRock) => {
    const isWanted = ({ kind }: TreeType): boolean => (kind === 'rock') === isRock;
    return (types.some(isWanted) ? types : stockOf('L')).filter(isWanted);
  });
}

/** The map's own types, with the commonest first, and then its tileset's. A level that is not for Warcraft has none. */
export function plantableTypesOf(level: PlacedGround): readonly TreeType[] {
  const tileset = purposeOf(level) === 'warcraft' ? tilesetOf(level.terrain) : undefined;
  return tileset === undefined ? NO_TYPES : withStockOf(level.placement.map?.treeTypes ?? NO_TYPES)(tileset);
}

/** What a tree or rock is in the game. One that has no type of its own gets the first that looks like it. */
export function treeTypeOf(level: PlacedGround, prop: Pick<Prop, 'kind' | 'mapType'>): TreeType | undefined {
  const own = level.placement.map?.treeTypes ?? NO_TYPES;
  const find = (isWanted: (type: TreeType) => boolean): TreeType | undefined =>
    own.find(isWanted) ?? plantableTypesOf(level).find(isWanted) ?? STOCK_TREE_TYPES.find(isWanted);
  return find(({ id }) => id === prop.mapType) ?? find(({ kind }) => kind === prop.kind);
}

/** The level's centre is on the editor's grid, since a tile is two of its steps. */
export function snappedFor({ cells }: TreeType, terrain: Terrain, place: Place): Place {
  if (cells === 0) return { x: place.x, z: place.z };
  const halfMeters = (cells * PATHING_CELL_METERS) / 2;
  const inside = clampToLevel(terrain, place, halfMeters);
  const snapped = (meters: number): number =>
    STEP_METERS * Math.round((meters - halfMeters) / STEP_METERS) + halfMeters;
  return { x: snapped(inside.x), z: snapped(inside.z) };
}

/** `size` is the game's. */
export function treeOfType({ id, kind, flyOverUnits }: TreeType, stance: Stance, size: number): Prop {
  return {
    kind,
    ...stance,
    scale: MAP_TREE_SCALE * size,
    mapType: id,
    ...(flyOverUnits !== undefined && { flyOverUnits }),
  };
}

/** The level's next list of props, in which the trees that have been moved or added stand on the editor's grid. */
export function withTreesSnapped(level: PlacedGround, props: readonly Prop[]): readonly Prop[] {
  const before = level.placement.props;
  if (props.length < before.length || plantableTypesOf(level).length === 0) return props;
  return props.map((prop, index) => {
    const old = before[index];
    if ((old?.x === prop.x && old.z === prop.z) || !isStockKind(prop.kind)) return prop;
    const place = snappedFor(treeTypeOf(level, prop)!, level.terrain, prop);
    // A copy is a new tree to the map.
    return { ...(old ? prop : withField(prop, 'mapRecord', undefined)), ...place };
  });
}
