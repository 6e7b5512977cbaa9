// The scenery is the prop to judge the fog in: standing in it, and fitting the ground to it.
import { directionOf } from '../../common/camera';
import { length, pointAlong, wrapAngle, type Place } from '../../common/maths';
import { memoByIdentity } from '../../common/memo';
import {
  floorMetersOf,
  isStockKind,
  footprintOf,
  metersToFootprint,
  modelOf,
  sizeMetersOf,
} from '../../placement/core';
import type { Placement, Prop, PropModel } from '../../placement/core';
import { FLOOR_CLEARANCE_METERS, PROP, UNTURNED_DEGREES, withoutModel } from '../../placement/model';
import {
  edit,
  editPart,
  EYE_METERS,
  returnToEditing,
  selectedOfKind,
  updateUi,
  type Level,
  type State,
  type Store,
} from '../../store';
import { editGroundWithoutCliffs, editTerrain, groundAt, placeOfVertex, rectAround } from '../../terrain/core';

export interface Scenery {
  readonly model: PropModel;
  readonly prop: Prop;
}

/** A prop's heading, for a turn from how its model lies in its file. */
export function propHeadingOf(turnDegrees: number): number {
  return UNTURNED_DEGREES + turnDegrees;
}

export function turnDegreesOf({ headingDegrees }: Prop): number {
  const turnDegrees = headingDegrees - UNTURNED_DEGREES;
  return Math.abs(turnDegrees) <= 180 ? turnDegrees : wrapAngle(turnDegrees, 360);
}

const newestCopyIn = memoByIdentity(({ models, props }: Placement): Scenery | undefined => {
  for (const model of models.toReversed()) {
    const prop = props.find(({ kind }) => kind === model.id);
    if (prop) return { model, prop };
  }
  return undefined;
});

/** The copy of a user's model that is selected, or else the first copy of the model that was opened last. */
export function sceneryIn(state: State): Scenery | undefined {
  const { placement } = state.level;
  const prop = selectedOfKind(state, PROP)?.item;
  const model = prop && modelOf(placement, prop.kind);
  return model ? { model, prop } : newestCopyIn(placement);
}

export function hasScenery(state: State): boolean {
  return sceneryIn(state) !== undefined;
}

export function withPropChanged(placement: Placement, prop: Prop, change: Partial<Prop>): Placement {
  return { ...placement, props: placement.props.with(placement.props.indexOf(prop), { ...prop, ...change }) };
}

/** The change that keeps a prop's floor at a height, whatever becomes of the ground. */
export function fixedAt({ liftMeters = 0 }: Prop, floorMeters: number): Partial<Prop> {
  return { fixedMeters: floorMeters - liftMeters };
}

const fixedCopiesIn = memoByIdentity((placement: Placement) =>
  placement.props.filter((prop) => prop.fixedMeters !== undefined && !prop.isHidden && modelOf(placement, prop.kind)),
);

/** The highest floor here of the user's models that have a height of their own. */
export function sceneryFloorAt({ terrain, placement }: Level, place: Place): number | undefined {
  const over = fixedCopiesIn(placement).filter((prop) => metersToFootprint(footprintOf(placement, prop), place) === 0);
  return over.length > 0
    ? over.reduce((top, prop) => Math.max(top, floorMetersOf(terrain, prop)), -Infinity)
    : undefined;
}

/** At eye height near one end, looking along its length. */
export function standInScenery(store: Store): void {
  const { level, ui } = store.getState();
  const scenery = sceneryIn(store.getState());
  if (!scenery) return;
  const { model, prop } = scenery;
  const size = sizeMetersOf(model, prop.scale);
  const yawDegrees = turnDegreesOf(prop) + (size.x > size.z ? 90 : 0);
  const floor = { x: prop.x, y: floorMetersOf(level.terrain, prop), z: prop.z };
  const place = pointAlong(floor, directionOf(yawDegrees, 0), -0.42 * Math.max(size.x, size.z));
  const y = Math.max(floor.y, groundAt(level.terrain, place)) + EYE_METERS;
  returnToEditing(store);
  updateUi(store, { camera: { ...place, y, yawDegrees, pitchDegrees: 0 }, returnCamera: ui.camera, clearView: false });
}

/** Brings the ground to its floor and clears the trees and rocks there, so that one can ride through it. */
export function levelGroundUnderScenery(store: Store): void {
  const scenery = sceneryIn(store.getState());
  if (!scenery) return;
  const { prop } = scenery;
  edit(store, 'Level the ground under the scenery', (level) => {
    const { cellMeters } = level.terrain;
    const floorMeters = floorMetersOf(level.terrain, prop);
    const footprint = footprintOf(level.placement, prop);
    const isUnder = (place: Place): boolean => metersToFootprint(footprint, place) <= 1.5 * cellMeters;
    const rect = rectAround(
      level.terrain,
      prop,
      length(footprint.widthMeters, footprint.depthMeters) / 2 + 3 * cellMeters,
    );
    const terrain = editTerrain(level.terrain, (draft) =>
      editGroundWithoutCliffs(draft, rect, (meters, column, row) =>
        isUnder(placeOfVertex(level.terrain, column, row)) ? floorMeters - FLOOR_CLEARANCE_METERS : meters,
      ),
    );
    const fixed = withPropChanged(level.placement, prop, fixedAt(prop, floorMeters));
    const props = fixed.props.filter((other) => !(isStockKind(other.kind) && isUnder(other)));
    return { ...level, terrain, placement: { ...fixed, props } };
  });
}

/** Its model goes too, unless that has other copies. */
export function removeScenery(store: Store): void {
  const scenery = sceneryIn(store.getState());
  if (!scenery) return;
  editPart(store, 'Remove the scenery', 'placement', (placement) => {
    const props = placement.props.filter((prop) => prop !== scenery.prop);
    const { id } = scenery.model;
    return props.some(({ kind }) => kind === id) ? { ...placement, props } : withoutModel(placement, id);
  });
}
