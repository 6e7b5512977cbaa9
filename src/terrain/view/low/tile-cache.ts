// Which patch each baked tile shows, and which tiles a change of the level has spoilt.
import { haveSameItems } from '../../../common/memo';
import type { Level } from '../../../store';
import { changedRects, tileColoursOf, grownRect, isEmptyRect, overlapOf, type Rect } from '../../core';
import { PATCH_CELLS, type Patch } from '../patches';

/** How far from a changed vertex the ground's slope, shore and hollows can look different, in cells. */
const LOOK_REACH_CELLS = 15;
/** Whatever else an edit may have changed, such as a hill's long shadow, is caught up with at this rate. */
const REFRESHES_A_FRAME = 2;
/** While the level keeps changing, baking more than this for one frame costs more than the tiles save. */
const MAX_BAKES_WHILE_EDITING = 16;

interface Tile {
  readonly slot: number;
  readonly rect: Rect;
  /** The number of changes of the level before it was baked. */
  readonly revision: number;
}

export interface TilePlan {
  /** For each patch. */
  readonly slots: readonly number[];
  /** The indices of the patches whose tiles must now be baked. */
  readonly toBake: readonly number[];
}

export interface TileCache {
  /** A change in `look` spoils every tile. Undefined if this frame is better drawn without tiles. */
  plan(level: Pick<Level, 'id' | 'terrain'>, look: readonly unknown[], patches: readonly Patch[]): TilePlan | undefined;
  forget(): void;
}

const keyOf = ({ firstColumn, firstRow, step }: Patch): string => `${firstColumn} ${firstRow} ${step}`;

function rectOf({ firstColumn, firstRow, step }: Patch): Rect {
  return { firstColumn, firstRow, columns: step * PATCH_CELLS + 1, rows: step * PATCH_CELLS + 1 };
}

export function createTileCache(slotCount: number): TileCache {
  /** The least recently drawn come first. */
  const tiles = new Map<string, Tile>();
  let planned: { level: Pick<Level, 'id' | 'terrain'>; look: readonly unknown[] } | undefined;
  let revision = 0;

  function dropUnder(changed: readonly Rect[]): void {
    const reached = changed.map((rect) => grownRect(rect, LOOK_REACH_CELLS));
    for (const [key, tile] of tiles)
      if (reached.some((rect) => !isEmptyRect(overlapOf(rect, tile.rect)))) tiles.delete(key);
  }

  function freeSlot(): number {
    if (tiles.size === slotCount) tiles.delete(tiles.keys().next().value!);
    const taken = new Set(Array.from(tiles.values(), ({ slot }) => slot));
    let slot = 0;
    while (taken.has(slot)) slot++;
    return slot;
  }

  /** Drops the tiles that no longer show the level. True if it has changed at all. */
  function follow(level: Pick<Level, 'id' | 'terrain'>, givenLook: readonly unknown[]): boolean {
    const { terrain } = level;
    const { columns, rows, cellMeters, seaMeters, shading, colour, picture, morePaint } = terrain;
    const look = [level.id, columns, rows, cellMeters, seaMeters, shading, colour, picture, !morePaint, ...givenLook];
    const before = planned;
    planned = { level, look };
    if (!before) return false;
    if (!haveSameItems(before.look, look)) tiles.clear();
    else if (before.level === level) return false;
    else {
      const layers = ['heightMeters', 'waterMeters', 'paint'] as const;
      dropUnder(layers.flatMap((name) => changedRects(before.level.terrain[name], terrain[name])));
      const [tilesBefore, tilesNow] = [before.level.terrain, terrain].map(tileColoursOf);
      if (tilesBefore && tilesNow) dropUnder(changedRects(tilesBefore, tilesNow));
      if (morePaint) dropUnder(changedRects(before.level.terrain.morePaint!, morePaint));
    }
    revision++;
    return true;
  }

  return {
    forget: () => tiles.clear(),
    plan(level, look, patches) {
      const isEditing = follow(level, look);
      const keys = patches.map(keyOf);
      const missingCount = keys.filter((key) => !tiles.has(key)).length;
      if (patches.length > slotCount || (isEditing && missingCount > MAX_BAKES_WHILE_EDITING)) return undefined;
      // Those in use go to the back first, so that none of them is given up for another.
      for (const key of keys) {
        const tile = tiles.get(key);
        if (tile && tiles.delete(key)) tiles.set(key, tile);
      }
      let refreshesLeft = isEditing ? 0 : REFRESHES_A_FRAME;
      const toBake: number[] = [];
      const slots = keys.map((key, index) => {
        const known = tiles.get(key);
        if (known && (known.revision === revision || refreshesLeft === 0)) return known.slot;
        if (known) refreshesLeft--;
        const slot = known?.slot ?? freeSlot();
        tiles.set(key, { slot, rect: rectOf(patches[index]!), revision });
        toBake.push(index);
        return slot;
      });
      return { slots, toBake };
    },
  };
}
