// What the pointer means, once it has been snapped: where new props go, and where dragged things do.
import { distanceBetween, wrapAngle, type Place } from '../../common/maths';
import { headingBetween } from '../../common/stance';
import { isOnLevel, stanceOf, type Level, type PlacedThing, type State } from '../../store';
import { clampToLevel, type TreeType } from '../../terrain/core';
import {
  freeEndNear,
  hasKind,
  INITIAL_PLACE_SETTINGS,
  isBridge,
  joined,
  modelOf,
  pieceMetersOf,
  plantableTypesOf,
  runBetweenEnds,
  runFrom,
  snappedFor,
  treeOfType,
  withField,
  type Prop,
} from '../core';
import { asProp } from './prop';
import { shifted } from './transform';

/** A piece that would bend off its neighbour by less than this goes straight on. */
const STRAIGHT_ON_DEGREES = 8;

export interface Snap {
  place(place: Place): Place;
  heading(degrees: number): number;
  rise(meters: number): number;
  /** Whether ends and crossings draw props to them. */
  readonly joins: boolean;
}

export interface HeldKeys {
  readonly isShiftHeld: boolean;
  readonly isCommandHeld: boolean;
}

export function snapIn({ level, ui: { place: settings } }: State, { isShiftHeld, isCommandHeld }: HeldKeys): Snap {
  const isOn = settings.snaps !== isShiftHeld;
  const stepped = (value: number, step: number): number => step * Math.round(value / step);
  const onGrid = (meters: number): number => (isOn ? stepped(meters, settings.gridMeters) : meters);
  return {
    place: ({ x, z }) => clampToLevel(level.terrain, { x: onGrid(x), z: onGrid(z) }),
    heading: (degrees) => wrapAngle(stepped(degrees, isOn ? settings.angleDegrees : 1), 360),
    rise: (meters) => stepped(meters, isOn ? settings.gridMeters : 0.01),
    joins: !isCommandHeld,
  };
}

/** On a Warcraft level, the Prop tool holds one of the map's types unless a model is chosen. */
function treeTypeInHand({ level, ui: { place } }: State): TreeType | undefined {
  const types = modelOf(level.placement, place.kind) ? [] : plantableTypesOf(level);
  return types.find(({ id }) => id === place.kind) ?? types.find(({ kind }) => kind === place.kind) ?? types[0];
}

/** The chosen model may have been undone, or left behind with another level. */
export function kindToPlace(state: State): string {
  const { level, ui } = state;
  const type = treeTypeInHand(state);
  if (type) return type.id;
  return hasKind(level.placement, ui.place.kind) ? ui.place.kind : INITIAL_PLACE_SETTINGS.kind;
}

/** A fence or a wall goes on from a free end near the press. A drag lays as many pieces as reach. */
function runToPlace({ placement }: Level, piece: Prop, snap: Snap, pressed: Place, draggedTo?: Place): Prop[] {
  const pieceMeters = pieceMetersOf(piece)!;
  const end = snap.joins ? freeEndNear(placement, pressed, pieceMeters) : undefined;
  if (!end && !draggedTo) return [piece];
  const from = end ?? piece;
  const to = draggedTo ?? pressed;
  const closing = snap.joins && draggedTo && runBetweenEnds(placement, from, to, piece);
  if (closing) return closing;
  const meters = distanceBetween(from, to);
  const bearing = headingBetween(from, to);
  const goesStraightOn =
    end && (meters < pieceMeters / 3 || Math.abs(wrapAngle(bearing - end.headingDegrees, 360)) < STRAIGHT_ON_DEGREES);
  const headingDegrees = goesStraightOn ? end.headingDegrees : snap.heading(bearing);
  return runFrom({ x: from.x, z: from.z, headingDegrees }, piece, Math.round(meters / pieceMeters));
}

/** What the Prop tool would add for a press here, and a drag from there. */
export function propsToPlace(state: State, snap: Snap, pressed: Place, draggedTo?: Place): Prop[] {
  const { level, ui } = state;
  const place = snap.place(pressed);
  const headingDegrees = snap.heading(draggedTo ? headingBetween(place, draggedTo) : ui.place.propHeading);
  const type = treeTypeInHand(state);
  if (type)
    return [treeOfType(type, { ...snappedFor(type, level.terrain, place), headingDegrees }, ui.place.propScale)];
  const prop: Prop = {
    kind: kindToPlace(state),
    ...place,
    headingDegrees,
    scale: ui.place.propScale,
    ...(ui.place.tilts && { isTilted: true }),
  };
  if (pieceMetersOf(prop))
    return runToPlace(level, prop, snap, pressed, draggedTo).filter((piece) => isOnLevel(level.terrain, piece));
  return [(snap.joins && joined(level.terrain, level.placement, prop)) || prop];
}

/** Things carried by one of them, which snaps for all. */
export function carried(
  level: Level,
  things: readonly PlacedThing[],
  held: Place,
  by: Place,
  snap: Snap,
): PlacedThing[] {
  const to = snap.place({ x: held.x + by.x, z: held.z + by.z });
  const moved = shifted(level, things, { x: to.x - held.x, z: to.z - held.z });
  const prop = things.length === 1 ? asProp(moved[0]!) : undefined;
  if (!prop || !snap.joins) return moved;
  // A bridge that leaves its crossing comes down to the ground.
  const loose = isBridge(prop) ? withField(prop, 'fixedMeters', undefined) : prop;
  const item = joined(level.terrain, level.placement, loose, asProp(things[0]!)) ?? loose;
  return isOnLevel(level.terrain, stanceOf(item)) ? [{ ...moved[0]!, item }] : moved;
}
