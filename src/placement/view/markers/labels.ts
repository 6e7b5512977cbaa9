// Chooses the few markers and regions that are named on the screen, and finds the one under the pointer.
import { Box2, Vector2, type Vector3 } from 'three';
import { distanceBetween, length, type Place, type Point } from '../../../common/maths';
import { placeBetween } from '../../../common/route';
import { onSurface } from '../../../render/sketch';
import type { MapRegion, Terrain } from '../../../terrain/core';
import { detailsOfPin, labelOfPin, topOfPin, type Pin } from './pins';

export interface Label {
  readonly point: Point;
  readonly text: string;
  readonly className: string;
}

/** The picture that labels are fitted into. */
export interface LabelView {
  readonly eye: Vector3;
  /** In CSS pixels. */
  readonly area: Box2;
  readonly pixelOf: (point: Point) => Vector2;
}

interface Candidate extends Label {
  /** Its distance from the camera, as a share of that at which its kind is no longer named. */
  readonly farness: number;
}

const MOST_LABELS = 24;
/** Only this many of the nearest are tried, so a field of wheat costs no more than a village. */
const MOST_TRIED = 600;
/** In CSS pixels. The size of a letter follows markers.css. */
const LETTER = new Vector2(6.5, 20);
const SAME_NAME_PIXELS = 240;
const HOVER_PIXELS = 12;
/** How far from the camera each is still named. */
const NAMED_METERS = { start: 5000, building: 260, unit: 130, item: 80, destructable: 75, doodad: 60 };
/** A region is named from this many of its own diagonals away, or else as a unit is. */
const REGION_DIAGONALS = 14;

function namedMetersOf({ type, block }: Pin): number {
  if (!block) return NAMED_METERS[type.kind];
  return type.kind === 'unit' ? NAMED_METERS.building : NAMED_METERS.unit;
}

function areaOf(pixel: Vector2, text: string): Box2 {
  return new Box2().setFromCenterAndSize(pixel, new Vector2(LETTER.x * (text.length + 2), LETTER.y));
}

function pinCandidates({ eye }: LabelView, terrain: Terrain, pins: readonly Pin[]): Candidate[] {
  const candidates: Candidate[] = [];
  for (const pin of pins) {
    const namedMeters = namedMetersOf(pin);
    if (Math.abs(pin.x - eye.x) > namedMeters || Math.abs(pin.z - eye.z) > namedMeters) continue;
    const point = { x: pin.x, y: topOfPin(terrain, pin), z: pin.z };
    const farness = eye.distanceTo(point) / namedMeters;
    if (farness < 1) candidates.push({ point, farness, text: labelOfPin(pin), className: `marker ${pin.type.kind}` });
  }
  return candidates;
}

function regionCandidates({ eye }: LabelView, terrain: Terrain, regions: readonly MapRegion[]): Candidate[] {
  return regions.flatMap(({ northWest, southEast, name }) => {
    const point = onSurface(terrain, placeBetween(northWest, southEast, 0.5));
    const namedMeters = Math.max(REGION_DIAGONALS * distanceBetween(northWest, southEast), NAMED_METERS.unit);
    const farness = eye.distanceTo(point) / namedMeters;
    return farness < 1 ? { point, farness, text: name, className: 'marker region' } : [];
  });
}

/** The nearest that have room. A name is not said again close by. */
export function chooseLabels(
  view: LabelView,
  terrain: Terrain,
  groups: readonly (readonly Pin[])[],
  regions: readonly MapRegion[],
): Label[] {
  const candidates = [
    ...groups.flatMap((pins) => pinCandidates(view, terrain, pins)),
    ...regionCandidates(view, terrain, regions),
  ];
  const chosen: (Label & { pixel: Vector2; area: Box2 })[] = [];
  let triedCount = 0;
  for (const candidate of candidates.sort((a, b) => a.farness - b.farness)) {
    const pixel = view.pixelOf(candidate.point);
    if (!view.area.containsPoint(pixel)) continue;
    const area = areaOf(pixel, candidate.text);
    const isCrowded = chosen.some(
      (other) =>
        other.area.intersectsBox(area) ||
        (other.text === candidate.text && other.pixel.distanceTo(pixel) < SAME_NAME_PIXELS),
    );
    if (!isCrowded) chosen.push({ ...candidate, pixel, area });
    triedCount++;
    if (chosen.length === MOST_LABELS || triedCount === MOST_TRIED) break;
  }
  return chosen;
}

export function overlaps({ pixelOf }: LabelView, a: Label, b: Label): boolean {
  return areaOf(pixelOf(a.point), a.text).intersectsBox(areaOf(pixelOf(b.point), b.text));
}

function isUnder({ x, z, block }: Pin, place: Place): boolean {
  return !!block && 2 * Math.abs(place.x - x) < block.widthMeters && 2 * Math.abs(place.z - z) < block.depthMeters;
}

/** The dot nearest to the pointer, or else the building that it is on. `pointer` is the ground under it. */
export function hoveredLabel(
  view: LabelView,
  terrain: Terrain,
  groups: readonly (readonly Pin[])[],
  pointer: Point,
): Label | undefined {
  const pointerPixel = view.pixelOf(pointer);
  const searchMeters = 10 + 0.05 * view.eye.distanceTo(pointer);
  let best: { pin: Pin; point: Point; pixels: number } | undefined;
  for (const pins of groups) {
    for (const pin of pins) {
      if (length(pin.x - pointer.x, pin.z - pointer.z) > searchMeters) continue;
      const point = { x: pin.x, y: topOfPin(terrain, pin), z: pin.z };
      const toTop = view.pixelOf(point).distanceTo(pointerPixel);
      const pixels = isUnder(pin, pointer) ? Math.min(toTop, HOVER_PIXELS) : toTop;
      if (pixels <= (best?.pixels ?? HOVER_PIXELS)) best = { pin, point, pixels };
    }
  }
  return best && { point: best.point, text: detailsOfPin(best.pin), className: 'marker hovered' };
}
