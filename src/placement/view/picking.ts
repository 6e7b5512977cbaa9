// What lies under the pointer, and what lies in a box on the screen.
import { Box3, Ray, Vector3, type Box2, type Vector2 } from 'three';
import { distanceInSpace } from '../../common/vectors';
import { projectorOf, rayThrough } from '../../render/pointer';
import { GRAB_PIXELS, type Pointer } from '../../render/pointer-tools';
import { routeOf, thingsIn, type PlacedThing, type State } from '../../store';
import { pickGround, type Terrain } from '../../terrain/core';
import { pickProp, type Box } from '../core';
import { asBox, pickableIn, propThings } from '../model';
import { boxMatrix } from './boxes';
import { bodyOf, trackOf } from './handles';

const DEFAULT_RADIUS_METERS = 2;
const UNIT_CUBE = new Box3(new Vector3(-0.5, -0.5, -0.5), new Vector3(0.5, 0.5, 0.5));
const NO_HIT = 1;
/** A click that slips between two rails of a fence is tried again this many pixels away, and further for a finger. */
// prettier-ignore
const NEAR_MISSES = [[0, 1], [1, 0], [0, -1], [-1, 0]] as const;
const MISS_PIXELS = { mouse: 4, finger: 9 };

/** Solids score from 0.5 to 0.6, with the nearest least. */
const solidScore = (meters: number): number => 0.6 - 1 / (10 + meters);

function metersToBox(terrain: Terrain, box: Box, pointer: Pointer): number | undefined {
  const [origin, direction] = pointer.ray().map((point) => new Vector3().copy(point));
  const matrix = boxMatrix(terrain, box);
  const rayInBox = new Ray(origin, direction).clone().applyMatrix4(matrix.clone().invert());
  return rayInBox.intersectBox(UNIT_CUBE, new Vector3())?.applyMatrix4(matrix).distanceTo(origin!);
}

/** The least wins. Bodies score up to 0.5, then come solids, and then routes. */
function pickScore(state: State, pointer: Pointer, thing: PlacedThing): number {
  const { terrain } = state.level;
  const box = asBox(thing);
  if (box) {
    const meters = metersToBox(terrain, box, pointer);
    return meters === undefined ? NO_HIT : solidScore(meters);
  }
  const body = bodyOf(state, thing);
  const radiusPixels = (thing.kind.radiusMeters ?? DEFAULT_RADIUS_METERS) / pointer.metersPerPixelAt(body);
  const radiiFromBody = pointer.pixelsTo([body]) / Math.max(radiusPixels, 2 * GRAB_PIXELS);
  if (radiiFromBody < 1) return radiiFromBody / 2;
  const route = routeOf(thing.item);
  return route ? 0.6 + (0.4 * pointer.pixelsTo(trackOf(terrain, route))) / GRAB_PIXELS : NO_HIT;
}

function propAt(canvas: HTMLCanvasElement, state: State, screen: Vector2): { thing: PlacedThing; score: number }[] {
  const { level } = state;
  const ray = rayThrough(canvas, state, { clientX: screen.x, clientY: screen.y });
  const ground = pickGround(level.terrain, ...ray);
  const hit = pickProp(level.terrain, level.placement, ray, ground ? distanceInSpace(ray[0], ground) : Infinity);
  return hit ? [{ thing: propThings(level, [hit.index])[0]!, score: solidScore(hit.meters) }] : [];
}

export function thingUnder(canvas: HTMLCanvasElement, state: State, pointer: Pointer): PlacedThing | undefined {
  const [nearest] = thingsIn(state.registry.things, state.level)
    .map((thing) => ({ thing, score: pickScore(state, pointer, thing) }))
    .concat(propAt(canvas, state, pointer.screen))
    .filter(({ score }) => score < NO_HIT)
    .sort((a, b) => a.score - b.score);
  if (nearest) return nearest.thing;
  const pixels = MISS_PIXELS[pointer.isFinger ? 'finger' : 'mouse'];
  for (const [right, down] of NEAR_MISSES) {
    const [near] = propAt(canvas, state, pointer.screen.clone().add({ x: right * pixels, y: down * pixels }));
    if (near) return near.thing;
  }
  return undefined;
}

/** For one state, gives the things whose middles are in a box on the screen, whether or not a hill is in front of them. */
export function createBoxPicker(canvas: HTMLCanvasElement, state: State): (box: Box2) => PlacedThing[] {
  const project = projectorOf(canvas, state);
  const things = pickableIn(state);
  const places = things.map((thing) => project(bodyOf(state, thing)));
  return (box) => things.filter((_, index) => box.containsPoint(places[index]!));
}
