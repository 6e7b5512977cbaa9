// Things that follow the symmetry. An image is a thing of its own, known by where it lies.
import { InputError } from '../../common/errors';
import { distanceBetween, type Place } from '../../common/maths';
import { isOnLevel, stanceOf, type Item, type Level, type State, type ThingKind } from '../../store';
import { symmetricPlacesOf, type Symmetry, type Terrain } from '../../terrain/core';

/** An opened map is seldom exactly symmetric. */
const IMAGE_TOLERANCE_METERS = 2;

type List = readonly Item[];

/** For each of the symmetry's transforms that finds one, the index of the item's image. Those found are then `taken`. */
function imagesIn(list: List, item: Item, symmetry: Symmetry, taken: Set<number>): Map<number, number> {
  const images = new Map<number, number>();
  symmetricPlacesOf(symmetry, stanceOf(item)).forEach((place, transform) => {
    if (transform === 0) return;
    const meters = list.map((other, at) => (taken.has(at) ? Infinity : distanceBetween(stanceOf(other), place)));
    const leastMeters = Math.min(...meters);
    if (leastMeters > IMAGE_TOLERANCE_METERS) return;
    images.set(transform, meters.indexOf(leastMeters));
    taken.add(meters.indexOf(leastMeters));
  });
  return images;
}

function withImagesChanged(terrain: Terrain, before: List, after: List, symmetry: Symmetry): List {
  const changed = [...after.keys()].filter((index) => after[index] !== before[index]);
  const taken = new Set(changed);
  const list = after.slice();
  for (const index of changed) {
    const places = symmetricPlacesOf(symmetry, stanceOf(after[index]!));
    for (const [transform, image] of imagesIn(before, before[index]!, symmetry, taken))
      if (isOnLevel(terrain, places[transform]!)) list[image] = { ...after[index]!, ...places[transform] };
  }
  return list;
}

function withImagesRemoved(before: List, after: List, symmetry: Symmetry): List {
  const kept = new Set(after);
  const removed = [...before.keys()].filter((index) => !kept.has(before[index]!));
  const taken = new Set(removed);
  for (const index of removed) imagesIn(before, before[index]!, symmetry, taken);
  return before.filter((_, index) => !taken.has(index));
}

/** One that would overlap its own image goes onto the axis between them, and is there just once. */
function centred(symmetry: Symmetry, place: Place, apartMeters: number): Place {
  const near = symmetricPlacesOf(symmetry, place).filter((image) => distanceBetween(image, place) < apartMeters);
  const mean = (axis: keyof Place): number => near.reduce((sum, image) => sum + image[axis], 0) / near.length;
  return { x: mean('x'), z: mean('z') };
}

function withImagesAdded(terrain: Terrain, kind: ThingKind, oldCount: number, after: List, symmetry: Symmetry): List {
  const apartMeters = 2 * (kind.radiusMeters ?? 1);
  const list = after.slice();
  for (let index = oldCount; index < after.length; index++) {
    const item = { ...after[index]!, ...centred(symmetry, stanceOf(after[index]!), apartMeters) };
    list[index] = item;
    for (const place of symmetricPlacesOf(symmetry, stanceOf(item))) {
      const isFree = list.every((other) => distanceBetween(stanceOf(other), place) > IMAGE_TOLERANCE_METERS);
      if (isFree && isOnLevel(terrain, place)) list.push({ ...item, ...place });
    }
  }
  if (list.length > kind.limit) throw new InputError(`A level holds at most ${kind.limit} of these.`);
  return list;
}

/** Completes an edit of the state's level that appended, changed or removed things, by doing the same to their images. */
export function withImagesFollowing({ registry, level: before, ui: { symmetry } }: State, edited: Level): Level {
  if (symmetry === 'none') return edited;
  const { terrain } = edited;
  return registry.things.reduce((level, kind) => {
    const old = kind.list(before);
    const list = kind.list(edited);
    if (!kind.followsSymmetry || old === list) return level;
    if (list.length > old.length)
      return kind.withList(level, withImagesAdded(terrain, kind, old.length, list, symmetry));
    if (list.length < old.length) return kind.withList(level, withImagesRemoved(old, list, symmetry));
    return kind.withList(level, withImagesChanged(terrain, old, list, symmetry));
  }, edited);
}
