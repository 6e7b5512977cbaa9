// What the workbench draws over the scene: pivots, the gizmo, foot trails and the target.
import { Vector3 } from 'three';
import { axesOf } from '../../common/camera';
import type { Point } from '../../common/maths';
import { onSurface, type Sketch } from '../../render/sketch';
import type { Frame, Stage, View } from '../../render/stage';
import { cameraOf } from '../../store';
import { bodyMatrixOf, channelOf, columnOf, latestGait, transformed, type Take } from '../core';
import { clipOnSheet, isScriptMode, takeOf, targetOf } from '../model';
import { drawnPieces, handlesOf, type Handle } from './gizmo';

const TRAIL_FRAMES = 50;
const MAX_SKELETON_PIECES = 200;

function drawSkeleton(sketch: Sketch, frame: Frame, take: Take): void {
  const { matrixOf } = drawnPieces(frame, take);
  const pivotOf = (piece: number): Point => columnOf(matrixOf(piece), 3);
  for (const [piece, { parent }] of take.sim.rig.model.pieces.slice(0, MAX_SKELETON_PIECES).entries()) {
    if (parent >= 0) sketch.line([pivotOf(parent), pivotOf(piece)], 'bone');
    sketch.handle(pivotOf(piece), piece === frame.ui.bench.piece ? 'round chosen' : 'round tiny');
  }
}

export function drawGizmo(sketch: Sketch, frame: Frame, handles: readonly Handle[]): void {
  const { forward } = axesOf(cameraOf(frame));
  // A little more than one step of a ring, which every gizmo has.
  const ring = handles.at(-1)?.points;
  const barbMeters = ring ? 1.3 * ring[0]!.distanceTo(ring[1]!) : 0;
  for (const { channel, points } of handles) {
    const { verb, axis } = channelOf(channel);
    const look = `axis-${'xyz'[axis]!}`;
    // A ring's arrowhead goes on its near side, where it is not foreshortened.
    const depths = points.map((point, index) => (index === 0 ? Infinity : point.dot(forward)));
    const at = verb === 'move' ? 1 : depths.indexOf(Math.min(...depths));
    const back = points[at - 1]!.clone().sub(points[at]!).setLength(barbMeters);
    const side = new Vector3()
      .copy(forward)
      .cross(back)
      .setLength(barbMeters / 1.6);
    sketch.line(points, look);
    sketch.line([back.clone().add(side).add(points[at]!), points[at]!, back.clone().sub(side).add(points[at]!)], look);
    if (verb === 'move') sketch.tag(points[1]!, `+${'xyz'[axis]!}`, look);
  }
}

function drawTrails(sketch: Sketch, { level }: Frame, take: Take): void {
  const gait = latestGait(take);
  if (!gait) return;
  const first = Math.max(gait.frames.length - TRAIL_FRAMES, 0);
  const bodies = gait.frames
    .slice(first)
    .map(({ travelledMeters }) => bodyMatrixOf(take.sim, level.terrain, travelledMeters));
  for (const { soles, isPlanted } of gait.tracks) {
    const points = bodies.map((body, index) => transformed(body, soles[first + index]!));
    sketch.line(points, 'faint');
    for (let from = 0; from < points.length; from++) {
      const start = from;
      while (isPlanted[first + from]) from++;
      if (from > start) sketch.line([points[start]!, ...points.slice(start, from)], 'planted');
    }
  }
}

export function createBenchMarksView({ sketch }: Stage): View {
  return (frame) => {
    const { ui, level } = frame;
    const take = takeOf(frame);
    if (!take || !isScriptMode(ui)) return;
    if (ui.bench.showsTrails) drawTrails(sketch, frame, take);
    if ((ui.bench.tab === 'pieces' || ui.sheet.isOpen) && !take.sim.isGone && (ui.isPaused || ui.bench.piece !== null))
      drawSkeleton(sketch, frame, take);
    if (!clipOnSheet(frame)) drawGizmo(sketch, frame, handlesOf(frame, take));
    const target = targetOf(frame);
    if (!target) return;
    sketch.line([onSurface(level.terrain, target), target], 'faint dashed');
    sketch.handle(target, 'round warning');
    sketch.tag(target, 'Target', 'warning');
  };
}
