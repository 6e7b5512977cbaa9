// Frame guides, the names of the fog's planes, and the frustum as it is seen from outside.
import { axesOf, tanHalfFov, type CameraPose } from '../../common/camera';
import { distanceBetween, pointAlong, type Point } from '../../common/maths';
import { formatDecimal } from '../../common/text';
import type { Sketch } from '../../render/sketch';
import type { Stage, View } from '../../render/stage';
import { cameraOf } from '../../store';
import { clampToLevel, groundAt, isInSight, type Terrain } from '../../terrain/core';
import { ASPECTS, metersTo, PLANES, type Look, type Plane } from '../core';
import { lookOf } from '../model';

const CORNERS = [[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]] as const; // prettier-ignore
/** Where each name goes across the picture, so that planes at one depth can all be read. */
const ACROSS = { start: -0.45, half: -0.25, end: -0.05, far: 0.15 };

/** `across` and `up` run from −1 to 1 over the picture. */
type PointInView = (meters: number, across: number, up: number) => Point;

function pointInViewOf(pose: CameraPose, { fovDegrees }: Look, aspect: number): PointInView {
  const { right, up, forward } = axesOf(pose);
  const slope = tanHalfFov(fovDegrees);
  return (meters, across, high) =>
    pointAlong(
      pointAlong(pointAlong(pose, forward, meters), right, across * meters * slope * aspect),
      up,
      high * meters * slope,
    );
}

function nameOf(look: Look, plane: Plane): string {
  const meters = metersTo(look, plane);
  return `${PLANES[plane]} ${formatDecimal(meters, meters < 100 ? 1 : 0)} m`;
}

/** Oni fixes the vertical FOV, so screens differ only in where their sides are. */
function drawGuides(sketch: Sketch, pointInView: PointInView, aspect: number, meters: number): void {
  for (const [name, ratio] of Object.entries(ASPECTS)) {
    for (const side of [-ratio / aspect, ratio / aspect]) {
      sketch.line([pointInView(meters, side, -1), pointInView(meters, side, 1)], 'faint dashed');
      sketch.tag(pointInView(meters, side * 0.965, -0.25), name);
    }
  }
}

function nameOnGround(sketch: Sketch, pointInView: PointInView, look: Look, terrain: Terrain, eye: Point): void {
  for (const [plane, across] of Object.entries(ACROSS) as [Plane, number][]) {
    const column = Array.from({ length: 65 }, (_, step) => pointInView(metersTo(look, plane), across, step / 32 - 1));
    const first = column.findIndex((point) => point.y > groundAt(terrain, point));
    const point = column[first];
    if (
      point &&
      first > 0 &&
      distanceBetween(point, clampToLevel(terrain, point)) === 0 &&
      isInSight(terrain, eye, point)
    )
      sketch.tag(point, nameOf(look, plane), `plane-${plane}`);
  }
}

function drawFrustum(sketch: Sketch, pointInView: PointInView, look: Look, eye: Point, reachMeters: number): void {
  for (const [across, up] of CORNERS.slice(1))
    sketch.line([eye, pointInView(Math.min(metersTo(look, 'far'), reachMeters), across, up)], 'faint');
  sketch.handle(eye, 'round');
  sketch.tag(eye, 'Camera', 'below');
  for (const plane of Object.keys(ACROSS) as Plane[]) {
    const meters = metersTo(look, plane);
    if (meters > reachMeters) continue;
    sketch.line(
      CORNERS.map(([across, up]) => pointInView(meters, across, up)),
      `plane-${plane}`,
    );
    sketch.tag(pointInView(meters, plane === 'far' ? 0.6 : -0.6, 1), nameOf(look, plane), `plane-${plane}`);
  }
}

export function createFrustumMarks({ sketch, camera }: Stage): View {
  return (frame) => {
    const { aspect } = frame.ui;
    const { showsGuides, showsPlanes, isOutside, outsideMeters } = frame.ui.atmosphere;
    if (!showsGuides && !showsPlanes && !isOutside) return;
    const look = lookOf(frame);
    const pose = cameraOf(frame);
    const pointInView = pointInViewOf(pose, look, aspect);
    if (showsGuides) drawGuides(sketch, pointInView, aspect, isOutside ? outsideMeters / 2 : 1.1 * camera.near);
    if (isOutside) drawFrustum(sketch, pointInView, look, pose, 1.2 * outsideMeters);
    else if (showsPlanes) nameOnGround(sketch, pointInView, look, frame.level.terrain, pose);
  };
}
