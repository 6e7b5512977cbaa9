// What each four-letter id of a map stands for: the stock type, with the map's changes to it.
import { clamp } from '../../../common/maths';
import { MAX_FLY_OVER_UNITS, type MarkerType, type TreeType } from './contents';
import type { ObjectChanges, ObjectData } from './object-data';
import { stockDestructableName, stockDoodadName, stockUnitName } from './stock-names';
import { cellsOfTexture, STOCK_OBSTACLES, type Cells } from './stock-obstacles';
import { nameFrom, type Strings } from './strings';
import { STOCK_TREE_TYPES } from './tree-types';

export interface Catalogue {
  readonly destructables: ObjectData;
  readonly doodads: ObjectData;
  readonly units: ObjectData;
  readonly items: ObjectData;
  readonly strings: Strings;
}

export const START_LOCATION = 'sloc';
const USUAL_CELLS: Cells = [4, 4];
const USUAL_BUILDING_CELLS: Cells = [8, 8];

function numberIn(changes: ObjectChanges | undefined, field: string, min: number, max: number): number | undefined {
  const value = changes?.fields.get(field);
  return typeof value === 'number' && Number.isFinite(value) ? clamp(value, min, max) : undefined;
}

function textIn(changes: ObjectChanges | undefined, field: string): string | undefined {
  const value = changes?.fields.get(field);
  return typeof value === 'string' ? value : undefined;
}

/** Undefined where the map has taken its pathing texture away. */
function footprintIn(changes: ObjectChanges | undefined, field: string, stock: Cells): Cells | undefined {
  const path = textIn(changes, field);
  if (path === undefined) return stock;
  return /^(|_|none)$/i.test(path) ? undefined : (cellsOfTexture(path) ?? stock);
}

export function treeTypeOf({ destructables, strings }: Catalogue, id: string): TreeType | undefined {
  const changes = destructables.get(id);
  const stock = STOCK_TREE_TYPES.find((type) => type.id === (changes?.baseId ?? id));
  if (!stock) return undefined;
  const flyOverUnits = numberIn(changes, 'bflh', 0, MAX_FLY_OVER_UNITS) ?? stock.flyOverUnits;
  return {
    id,
    name: nameFrom(strings, textIn(changes, 'bnam')) ?? (id === stock.id ? stock.name : `${stock.name} ${id}`),
    kind: stock.kind,
    cells: footprintIn(changes, 'bptx', [stock.cells, stock.cells])?.[0] ?? 0,
    variations: Math.round(numberIn(changes, 'bvar', 1, 100) ?? stock.variations),
    minScale: numberIn(changes, 'bmis', 0.1, 20) ?? stock.minScale,
    maxScale: numberIn(changes, 'bmas', 0.1, 20) ?? stock.maxScale,
    ...(flyOverUnits !== undefined && { flyOverUnits }),
  };
}

/** One that is dead from the start lifts nothing. */
function destructableTypeOf(catalogue: Catalogue, id: string, isDead: boolean): MarkerType {
  const changes = catalogue.destructables.get(id);
  const baseId = changes?.baseId ?? id;
  const stockName = treeTypeOf(catalogue, id)?.name ?? stockDestructableName(baseId)?.name ?? 'Destructable';
  const name = nameFrom(catalogue.strings, textIn(changes, 'bnam')) ?? stockName;
  if (isDead) return { id, kind: 'destructable', name: `${name}, destroyed` };
  const stock = STOCK_OBSTACLES.get(baseId);
  const flyOverUnits = numberIn(changes, 'bflh', 0, MAX_FLY_OVER_UNITS) ?? stock?.flyOverUnits ?? 0;
  const cells = footprintIn(changes, 'bptx', stock?.cells ?? USUAL_CELLS);
  return { id, kind: 'destructable', name, ...(cells && flyOverUnits > 0 && { cells, flyOverUnits }) };
}

/** For a record of war3map.doo that is not shown as a tree. */
export function doodadTypeOf(catalogue: Catalogue, id: string, isDead: boolean): MarkerType {
  const isDestructable = catalogue.destructables.has(id) || /^[A-Z]T/.test(id) || stockDestructableName(id);
  if (isDestructable) return destructableTypeOf(catalogue, id, isDead);
  const changes = catalogue.doodads.get(id);
  const stock = stockDoodadName(changes?.baseId ?? id);
  const ownName = nameFrom(catalogue.strings, textIn(changes, 'dnam'));
  const side = stock?.buildingCells;
  const cells = side === undefined ? undefined : footprintIn(changes, 'dptx', [side, side]);
  return { id, kind: 'doodad', name: ownName ?? stock?.name ?? 'Doodad', ...(cells && { cells, isBuilding: true }) };
}

/** For a record of war3mapUnits.doo. */
export function unitTypeOf({ units, items, strings }: Catalogue, id: string): MarkerType {
  if (id === START_LOCATION) return { id, kind: 'start', name: 'Start location' };
  if (items.has(id) || id === 'iDNR')
    return { id, kind: 'item', name: nameFrom(strings, textIn(items.get(id), 'unam')) ?? 'Item' };
  const changes = units.get(id);
  const stock = stockUnitName(changes?.baseId ?? id);
  const name = nameFrom(strings, textIn(changes, 'unam')) ?? stock?.name ?? id;
  const side = stock?.buildingCells;
  const isBuilding = (numberIn(changes, 'ubdg', 0, 1) ?? Number(side !== undefined)) > 0;
  const cells = isBuilding && footprintIn(changes, 'upat', side ? [side, side] : USUAL_BUILDING_CELLS);
  return { id, kind: 'unit', name, ...(cells && { cells, isBuilding }) };
}
