// Fences and walls meet end to end, and a bridge finds the place where a road crosses a river.
import { clamp, distanceBetween, wrapAngle, type Place, type Stance } from '../../common/maths';
import { memoByIdentity } from '../../common/memo';
import { headingBetween, placeBeside } from '../../common/stance';
import { clampToLevel, crossingsOf, type Terrain } from '../../terrain/core';
import { KIT, KIT_KINDS } from './kit';
import { PROP_SCALE_RANGE, type Placement, type Prop } from './placement';

export const MAX_RUN_PIECES = 500;
/** An end this near another, as a share of a piece's length, is drawn to it. */
const JOIN_SHARE = 0.35;
const TOUCHING_METERS = 0.05;
/** The kit's bridge at scale 1: from end to end of its deck, and between its parapets. */
const BRIDGE_METERS = { length: 26, width: 6.6 };

const TILE_METERS = new Map<string, number | undefined>(KIT_KINDS.map((kind) => [kind, KIT[kind].tileMeters]));

/** The length of a piece that joins others. Undefined for any other prop. */
export function pieceMetersOf({ kind, scale }: Pick<Prop, 'kind' | 'scale'>): number | undefined {
  const meters = TILE_METERS.get(kind);
  return meters && meters * scale;
}

/** Each faces away from the piece. */
function endsOf(prop: Prop): Stance[] {
  const meters = pieceMetersOf(prop);
  if (!meters) return [];
  return [
    { ...placeBeside(prop, 0, meters / 2), headingDegrees: prop.headingDegrees },
    { ...placeBeside(prop, 0, -meters / 2), headingDegrees: wrapAngle(prop.headingDegrees + 180, 360) },
  ];
}

function nearestOf<Some extends Place>(places: readonly Some[], to: Place): Some | undefined {
  return places.toSorted((a, b) => distanceBetween(a, to) - distanceBetween(b, to))[0];
}

const piecesAmong = memoByIdentity((props: readonly Prop[]) =>
  props.filter((prop) => pieceMetersOf(prop) && !prop.isHidden),
);

/** The nearest end that meets no other, of any piece but `except`. */
export function freeEndNear({ props }: Placement, place: Place, meters: number, except?: Prop): Stance | undefined {
  const ends = piecesAmong(props)
    .filter((piece) => piece !== except && distanceBetween(piece, place) < meters + pieceMetersOf(piece)!)
    .flatMap(endsOf)
    .filter((end) => distanceBetween(end, place) <= meters);
  const isFree = (end: Stance): boolean =>
    ends.every((other) => other === end || distanceBetween(other, end) > TOUCHING_METERS);
  return nearestOf(ends.filter(isFree), place);
}

/** `count` copies of a piece, the first beginning at `start`. */
export function runFrom(start: Stance, piece: Prop, count: number): Prop[] {
  const meters = pieceMetersOf(piece)!;
  return Array.from({ length: clamp(count, 1, MAX_RUN_PIECES) }, (_, index) => ({
    ...piece,
    ...placeBeside(start, 0, (index + 0.5) * meters),
    headingDegrees: wrapAngle(start.headingDegrees, 360),
  }));
}

/** A run that ends on a free end near `to`, with its pieces scaled to fit. Undefined if there is no such end. */
export function runBetweenEnds(placement: Placement, from: Place, to: Place, piece: Prop): Prop[] | undefined {
  const pieceMeters = pieceMetersOf(piece)!;
  const end = freeEndNear(placement, to, JOIN_SHARE * pieceMeters);
  const pieces = end ? distanceBetween(from, end) / pieceMeters : 0;
  const count = Math.round(pieces);
  if (!end || count < 1 || count > MAX_RUN_PIECES) return undefined;
  const start = { x: from.x, z: from.z, headingDegrees: headingBetween(from, end) };
  return runFrom(start, { ...piece, scale: (piece.scale * pieces) / count }, count);
}

/** A copy that goes on from a piece's free end. Undefined if it has none, or is no piece. */
export function nextInRun(terrain: Terrain, placement: Placement, piece: Prop): Prop | undefined {
  return endsOf(piece)
    .filter((end) => freeEndNear(placement, end, TOUCHING_METERS))
    .map((end) => runFrom(end, piece, 1)[0]!)
    .find((next) => distanceBetween(clampToLevel(terrain, next), next) === 0);
}

function joinedToEnd(placement: Placement, piece: Prop, original?: Prop): Prop | undefined {
  const gaps = endsOf(piece).flatMap((end) => {
    const other = freeEndNear(placement, end, JOIN_SHARE * pieceMetersOf(piece)!, original);
    return other ? { x: other.x - end.x, z: other.z - end.z } : [];
  });
  const gap = nearestOf(gaps, { x: 0, z: 0 });
  return gap && { ...piece, x: piece.x + gap.x, z: piece.z + gap.z };
}

export const isBridge = ({ kind }: Prop): boolean => kind === 'bridge';

/** It lies along the road at the road's height, just large enough for the river and the road. */
function onCrossing(terrain: Terrain, bridge: Prop): Prop | undefined {
  const crossing = nearestOf(crossingsOf(terrain), bridge);
  if (!crossing || distanceBetween(crossing, bridge) > Math.max(crossing.spanMeters, BRIDGE_METERS.length) / 2)
    return undefined;
  const { x, y, z, headingDegrees, spanMeters, widthMeters } = crossing;
  const needed = Math.max(spanMeters / BRIDGE_METERS.length, widthMeters / BRIDGE_METERS.width);
  const scale = clamp(Math.ceil(100 * needed) / 100, PROP_SCALE_RANGE.min, PROP_SCALE_RANGE.max);
  const fitted = { ...bridge, x, z, headingDegrees: wrapAngle(headingDegrees, 360), scale, fixedMeters: y };
  delete fitted.liftMeters;
  delete fitted.isTilted;
  return fitted;
}

/** The prop drawn to an end or a crossing, if one is near. `original` is the same prop before it was moved. */
export function joined(terrain: Terrain, placement: Placement, prop: Prop, original?: Prop): Prop | undefined {
  return isBridge(prop) ? onCrossing(terrain, prop) : joinedToEnd(placement, prop, original);
}
