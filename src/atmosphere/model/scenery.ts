// Placing the scenery, looking at it, and fitting the ground to it.
import type { NamedBytes } from '../../common/bytes';
import { directionOf, lookingAt } from '../../common/camera';
import { length, pointAlong, type Place, type Point } from '../../common/maths';
import { edit, EYE_METERS, leaveCloseUp, returnToEditing, updateUi, withScatterCleared } from '../../store';
import type { State, Store } from '../../store';
import {
  editGroundWithoutCliffs,
  editTerrain,
  groundAt,
  placeOfVertex,
  rectAround,
  surfaceAt,
} from '../../terrain/core';
import type { Terrain } from '../../terrain/core';
import { floorAt, guessMetersPerUnit, type Scenery } from '../core';

/** Keeps its floor from z-fighting with flat ground. */
const LIFT_METERS = 0.05;
/** Where the ground under it is sampled, as shares of its width and depth. */
const SAMPLE_SHARES = [-0.5, -0.375, -0.25, -0.125, 0, 0.125, 0.25, 0.375, 0.5];

export function hasScenery({ level }: State): boolean {
  return level.atmosphere.scenery !== null;
}

export function sizeMetersOf({ size, metersPerUnit }: Pick<Scenery, 'size' | 'metersPerUnit'>): Point {
  return { x: size.x * metersPerUnit, y: size.y * metersPerUnit, z: size.z * metersPerUnit };
}

/** Scenery at a place, just clear of the highest ground under it. `size` is in the file's units. */
export function sceneryAt(terrain: Terrain, { x, z }: Place, files: readonly NamedBytes[], size: Point): Scenery {
  const metersPerUnit = guessMetersPerUnit(size);
  const meters = sizeMetersOf({ size, metersPerUnit });
  const heights = SAMPLE_SHARES.flatMap((east) =>
    SAMPLE_SHARES.map((south) => surfaceAt(terrain, { x: x + east * meters.x, z: z + south * meters.z })),
  );
  return { files, size, metersPerUnit, headingDegrees: 0, x, z, y: Math.max(...heights) + LIFT_METERS };
}

/** Shows the whole of it, from above and a little to one side. */
export function frameScenery(store: Store, scenery: Scenery): void {
  const size = sizeMetersOf(scenery);
  const meters = 1.3 * length(size.x, size.y, size.z) + 1;
  const middle = { x: scenery.x, y: scenery.y + size.y / 3, z: scenery.z };
  const eye = { x: middle.x + 0.35 * meters, y: middle.y + 0.35 * meters, z: middle.z + 0.87 * meters };
  leaveCloseUp(store);
  returnToEditing(store);
  updateUi(store, { camera: lookingAt(eye, middle), returnCamera: null });
}

/** At eye height near one end, looking along its length. */
export function standInScenery(store: Store): void {
  const { level, ui } = store.getState();
  const { scenery } = level.atmosphere;
  if (!scenery) return;
  const size = sizeMetersOf(scenery);
  const yawDegrees = scenery.headingDegrees + (size.x > size.z ? 90 : 0);
  const place = pointAlong(scenery, directionOf(yawDegrees, 0), -0.42 * Math.max(size.x, size.z));
  const y = Math.max(scenery.y, groundAt(level.terrain, place)) + EYE_METERS;
  returnToEditing(store);
  updateUi(store, { camera: { ...place, y, yawDegrees, pitchDegrees: 0 }, returnCamera: ui.camera, clearView: false });
}

function levelledUnder(terrain: Terrain, scenery: Scenery, isUnder: (place: Place) => boolean): Terrain {
  const size = sizeMetersOf(scenery);
  const rect = rectAround(terrain, scenery, length(size.x, size.z) / 2 + 3 * terrain.cellMeters);
  return editTerrain(terrain, (draft) =>
    editGroundWithoutCliffs(draft, rect, (meters, column, row) =>
      isUnder(placeOfVertex(terrain, column, row)) ? scenery.y - LIFT_METERS : meters,
    ),
  );
}

/** Brings the ground to its floor and clears the trees there, so that one can ride through it. */
export function levelGroundUnderScenery(store: Store): void {
  const { registry } = store.getState();
  edit(store, 'Level the ground under the scenery', (level) => {
    const { scenery } = level.atmosphere;
    if (!scenery) return level;
    const isUnder = (place: Place): boolean => floorAt(scenery, place, 1.5 * level.terrain.cellMeters) !== undefined;
    const terrain = levelledUnder(level.terrain, scenery, isUnder);
    return withScatterCleared(registry, { ...level, terrain }, isUnder);
  });
}
