import { floorAt, guessMetersPerUnit, type Scenery } from '../atmosphere/core';
import type { NamedBytes } from '../common/bytes';
import { directionOf, lookingAt } from '../common/camera';
import { length, pointAlong, type Point } from '../common/maths';
import { formatDecimal } from '../common/text';
import {
  editSoftGround,
  editTerrain,
  groundAt,
  placeOfVertex,
  rectAround,
  surfaceAt,
  type Terrain,
} from '../terrain/core';
import { EYE_METERS, focusOf } from './camera';
import { edit, undo } from './commands';
import { leaveBench } from './open';
import { editAtmosphere } from './scripts';
import { dismissOnChange, notify, updateUi, type Store } from './store';

/** So that the floor and flat ground do not fight. */
const LIFT_METERS = 0.05;
const SHARES = [-0.5, -0.375, -0.25, -0.125, 0, 0.125, 0.25, 0.375, 0.5];

const reachMetersOf = ({ size, metersPerUnit }: Scenery): number => (length(size.x, size.z) * metersPerUnit) / 2;

/** Puts it where the camera looks, clear of the ground. `size` is in the file's units. `asUnit` opens it anew. */
export function addScenery(store: Store, files: readonly NamedBytes[], size: Point, asUnit?: () => void): void {
  leaveBench(store);
  const { terrain } = store.getState().level;
  const { x, z } = focusOf(store.getState());
  const metersPerUnit = guessMetersPerUnit(size);
  const width = size.x * metersPerUnit;
  const height = size.y * metersPerUnit;
  const depth = size.z * metersPerUnit;
  const heights = SHARES.flatMap((east) =>
    SHARES.map((south) => surfaceAt(terrain, { x: x + east * width, z: z + south * depth })),
  );
  const scenery = { files, size, metersPerUnit, headingDegrees: 0, x, z, y: Math.max(...heights) + LIFT_METERS };
  const earlier = store.getState().level.atmosphere.scenery;
  editAtmosphere(store, { scenery });
  const { history } = store.getState();
  function run(): void {
    // Undo would take back whatever was done since, or was opened along with it.
    if (store.getState().history === history) undo(store);
    else editAtmosphere(store, { scenery: earlier });
    asUnit?.();
  }
  const meters = 1.3 * length(width, height, depth) + 1;
  const middle = { x, y: scenery.y + height / 3, z };
  const camera = lookingAt({ x: x + 0.35 * meters, y: middle.y + 0.35 * meters, z: z + 0.87 * meters }, middle);
  updateUi(store, { camera, returnCamera: null, mode: store.getState().ui.editMode });
  const measures = [width, depth, height].map((own) => formatDecimal(own, 1)).join(' × ');
  const noticeId = notify(
    store,
    'info',
    `${files[0]!.name} is scenery now: ${measures} m, at ${metersPerUnit} m to its unit. Fog and frustum has its settings.`,
    asUnit && { label: 'Make it a unit', run },
  );
  dismissOnChange(store, noticeId, ({ level }) => level.atmosphere.scenery?.files);
}

/** At eye height near one end, looking along its length. */
export function standInScenery(store: Store): void {
  const { level, ui } = store.getState();
  const { scenery } = level.atmosphere;
  if (!scenery) return;
  const yawDegrees = scenery.headingDegrees + (scenery.size.x > scenery.size.z ? 90 : 0);
  const place = pointAlong(
    scenery,
    directionOf(yawDegrees, 0),
    -0.42 * Math.max(scenery.size.x, scenery.size.z) * scenery.metersPerUnit,
  );
  const y = Math.max(scenery.y, groundAt(level.terrain, place)) + EYE_METERS;
  updateUi(store, {
    camera: { ...place, y, yawDegrees, pitchDegrees: 0 },
    returnCamera: ui.camera,
    mode: ui.editMode,
    clearView: false,
  });
}

function levelledUnder(
  terrain: Terrain,
  scenery: Scenery,
  isUnder: (place: Pick<Point, 'x' | 'z'>) => boolean,
): Terrain {
  const rect = rectAround(terrain, scenery, reachMetersOf(scenery) + 3 * terrain.cellMeters);
  return editTerrain(terrain, (draft) =>
    editSoftGround(draft, rect, (meters, ownColumn, ownRow) =>
      isUnder(placeOfVertex(terrain, ownColumn, ownRow)) ? scenery.y - LIFT_METERS : meters,
    ),
  );
}

/** Brings the ground to its floor and clears the trees there, so that the horse can ride through it. */
export function levelGroundUnderScenery(store: Store): void {
  const { level } = store.getState();
  const { scenery } = level.atmosphere;
  if (!scenery) return;
  const isUnder = (place: Pick<Point, 'x' | 'z'>): boolean =>
    floorAt(scenery, place, 1.5 * level.terrain.cellMeters) !== undefined;
  const placement = { ...level.placement, props: level.placement.props.filter((prop) => !isUnder(prop)) };
  edit(store, {
    kind: 'replaceLevel',
    level: { ...level, placement, terrain: levelledUnder(level.terrain, scenery, isUnder) },
  });
}
