// Making levels, and carrying one onto other ground.
import { sameBytes } from '../common/bytes';
import type { Place } from '../common/maths';
import { lakesideTerrain, placeMapOf, type Terrain } from '../terrain/core';
import { withoutReplacedEdits } from './documents';
import { partOf, type GroundChange } from './mechanic';
import type { Registry } from './registry';
import type { Level } from './state';
import { movedItem, stanceOf, thingsIn, withFewestThings, withoutThings, withThingsMoved } from './things';

export function randomId(): string {
  // `randomUUID` is missing from a page that is served over plain HTTP.
  return crypto.getRandomValues(new Uint32Array(3)).join('-');
}

/** Every mechanic's stock part, where the opening level has it. */
export function stockLevel({ mechanics }: Registry, terrain: Terrain): Level {
  const parts = mechanics.map((mechanic) => [mechanic.key, mechanic.initial(terrain)]);
  return {
    id: randomId(),
    name: 'Lakeside',
    editedKeys: [],
    uncertainKeys: [],
    unknownSections: new Map(),
    ...Object.fromEntries(parts),
  } as Level;
}

/** What a first visit shows. */
export function openingLevel(registry: Registry): Level {
  const terrain = lakesideTerrain();
  let level = stockLevel(registry, terrain);
  for (const mechanic of registry.mechanics) {
    if (!mechanic.inOpeningLevel) continue;
    level = { ...level, [mechanic.key]: mechanic.inOpeningLevel(partOf(level, mechanic), terrain) };
  }
  return level;
}

/** By value, since a level that has been saved or reloaded shares no object with the stock one. */
function isAlike(a: unknown, b: unknown): boolean {
  if (a instanceof Uint8Array && b instanceof Uint8Array) return sameBytes(a, b);
  if (a === b || !a || !b || typeof a !== 'object' || typeof b !== 'object') return a === b;
  return Object.keys({ ...a, ...b }).every((key) => isAlike(Reflect.get(a, key), Reflect.get(b, key)));
}

/** Takes out the opening level's own things, unless the user has changed them or the level cannot do without. */
export function withoutStockThings(registry: Registry, level: Level): Level {
  const stock = stockLevel(registry, level.terrain);
  const optional = registry.things.filter(({ minimum }) => !minimum);
  const untouched = thingsIn(optional, level).filter(({ kind, item }) =>
    kind.list(stock).some((original) => isAlike(item, original)),
  );
  return withoutThings(level, untouched);
}

function carried({ mechanics, things }: Registry, before: Level, terrain: Terrain, change: GroundChange): Level {
  let level = { ...before, id: randomId(), terrain };
  for (const mechanic of mechanics) {
    if (!mechanic.onNewGround) continue;
    level = { ...level, [mechanic.key]: mechanic.onNewGround(partOf(level, mechanic), change, level, things) };
  }
  return level;
}

/** Puts other ground under a level. Each mechanic decides what of its own moves there, and what belonged to the old. */
export function withNewGround(
  registry: Registry,
  level: Level,
  name: string,
  terrain: Terrain,
  change: Exclude<GroundChange, { kind: 'moved' }> = { kind: 'replaced' },
): Level {
  const unknownSections = change.kind === 'blank' ? new Map() : level.unknownSections;
  return withoutReplacedEdits(registry, level, carried(registry, { ...level, name, unknownSections }, terrain, change));
}

/** A level with the stock units and settings on this ground. */
export function levelOn(
  registry: Registry,
  name: string,
  terrain: Terrain,
  change?: Exclude<GroundChange, { kind: 'moved' }>,
): Level {
  return withNewGround(registry, stockLevel(registry, terrain), name, terrain, change);
}

/** For a terrain that was cropped or resized. `mapPlace` tells where each place of the old one is now. */
export function withMovedGround(
  registry: Registry,
  level: Level,
  terrain: Terrain,
  mapPlace: (place: Place) => Place,
): Level {
  return withThingsMoved(registry.things, carried(registry, level, terrain, { kind: 'moved', mapPlace }), mapPlace);
}

function stretchBetween(before: Terrain, terrain: Terrain): (place: Place) => Place {
  return placeMapOf(before, { kind: 'resize', size: terrain, cellMeters: terrain.cellMeters });
}

/** For a terrain that was resampled: what is placed is stretched along with it. */
export function withStretchedGround(registry: Registry, level: Level, terrain: Terrain): Level {
  return withMovedGround(registry, level, terrain, stretchBetween(level.terrain, terrain));
}

/** What File › New makes. Things that come along, and that their mechanic finds no place for, keep theirs on the map. */
export function blankLevel(registry: Registry, before: Level, terrain: Terrain, bringsThings: boolean): Level {
  const brought = bringsThings ? before : withFewestThings(registry.things, before);
  const stretched = stretchBetween(before.terrain, terrain);
  let level = withNewGround(registry, brought, 'Untitled', terrain, { kind: 'blank' });
  for (const kind of registry.things) {
    const placed = kind.list(level);
    const others = kind.list(brought).slice(placed.length);
    const moved = others.map((item) => movedItem(level, item, { ...stanceOf(item), ...stretched(stanceOf(item)) }));
    if (moved.length > 0) level = kind.withList(level, [...placed, ...moved]);
  }
  return level;
}
