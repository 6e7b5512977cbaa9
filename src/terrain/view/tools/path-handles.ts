// The handles of the selected path: where they are, for both drawing and grabbing.
import { axesOf } from '../../../common/camera';
import { pointAlong, unitVector, type Point } from '../../../common/maths';
import { viewpointOf, type State } from '../../../store';
import { cliffAt, sampleAt, spanCountOf, type Path, type Terrain } from '../../core';
import { drawingIn, selectedPathIn, selectedPointIn } from '../../model';

/** From a point to its height handle, and the least to a width handle, so that each can be grabbed from afar. */
const HEIGHT_HANDLE_PIXELS = 42;
const WIDTH_HANDLE_PIXELS = 24;
/** A shorter span than this has no room for a handle in its middle. */
const MIN_SPAN_PIXELS = 60;

export interface PathHandle extends Point {
  /** `insert` lies halfway along the span that ends at `index`. */
  readonly role: 'point' | 'insert' | 'width' | 'height';
  readonly index: number;
}

/** A place on a path, at its height in the world. */
export function inWorld(terrain: Terrain, { x, y, z }: Point): Point {
  return { x, y: y + cliffAt(terrain, { x, z }), z };
}

export function pointOn(terrain: Terrain, path: Path, along: number): Point {
  return inWorld(terrain, sampleAt(path, 'along', along));
}

export function pointHandlesOf(terrain: Terrain, path: Path): PathHandle[] {
  return path.points.map((_, index) => ({ ...pointOn(terrain, path, index), role: 'point', index }));
}

export function pathHandlesIn(state: State, metersPerPixelAt: (point: Point) => number): PathHandle[] {
  const { terrain } = state.level;
  const path = selectedPathIn(state);
  if (!path) return [];
  const handles = pointHandlesOf(terrain, path);
  if (drawingIn(state)) return handles;

  const metersTo = (along: number): number => sampleAt(path, 'along', along).distanceMeters;
  for (let span = 0; span < spanCountOf(path); span++) {
    const middle = pointOn(terrain, path, span + 0.5);
    if (metersTo(span + 1) - metersTo(span) > MIN_SPAN_PIXELS * metersPerPixelAt(middle))
      handles.push({ ...middle, role: 'insert', index: span + 1 });
  }

  const chosen = selectedPointIn(state);
  if (!chosen) return handles;
  const { index } = chosen;
  const centre = handles[index]!;
  const metersPerPixel = metersPerPixelAt(centre);
  const level = (along: number): Point => ({ ...sampleAt(path, 'along', along), y: 0 });
  const ahead = unitVector(level(index - 0.01), level(index + 0.01));
  const reachMeters = Math.max(chosen.widthMeters / 2, WIDTH_HANDLE_PIXELS * metersPerPixel);
  const right = { x: -ahead.z, y: 0, z: ahead.x };
  const sides = [-reachMeters, reachMeters].map((meters) => pointAlong(centre, right, meters));
  if (chosen.joinedTo === undefined) {
    // It stands up the screen rather than up the world, so that it shows from straight above too.
    const { up } = axesOf(viewpointOf(state).pose);
    const heightMeters = HEIGHT_HANDLE_PIXELS * metersPerPixel;
    handles.push({ ...pointAlong(centre, up, heightMeters), role: 'height', index });
  }
  return [...handles, ...sides.map((side): PathHandle => ({ ...side, role: 'width', index }))];
}
