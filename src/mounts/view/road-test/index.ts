// The test ride over the level: the road in the colours of its speed, the flags, and the marked place.
import type { Point } from '../../../common/maths';
import { memoByIdentity } from '../../../common/memo';
import type { Sketch } from '../../../render/sketch';
import type { Stage, View } from '../../../render/stage';
import { isLayingOut, type Store } from '../../../store';
import { stationIndexAt, type Run } from '../../core';
import { roadReportIn, speedBandOf } from '../../model';
import { createFlagLabels } from './flag-labels';

/** A long road is drawn through about this many of its stations. */
const DRAWN_POINTS = 500;

interface Piece {
  readonly className: string;
  readonly points: Point[];
}

const piecesOf = memoByIdentity((run: Run): Piece[] => {
  const stride = Math.ceil(run.points.length / DRAWN_POINTS);
  const pieces: Piece[] = [];
  for (const [index, point] of run.points.entries()) {
    if (index % stride !== 0 && index < run.points.length - 1) continue;
    const sample = run.samples[index];
    const className = `road-speed ${sample ? `speed-${speedBandOf(run, sample.metersPerSecond)}` : 'not-ridden'}`;
    pieces.at(-1)?.points.push(point);
    if (pieces.at(-1)?.className !== className) pieces.push({ className, points: [point] });
  }
  return pieces;
});

function drawRun(sketch: Sketch, run: Run, markedMeters: number | null): void {
  for (const { points, className } of piecesOf(run)) sketch.line(points, className);
  sketch.tag(run.points[0]!, 'Start', 'below');
  if (markedMeters !== null) sketch.handle(run.points[stationIndexAt(run.track, markedMeters)]!, 'road-mark');
}

export function createRoadTestView(stage: Stage, store: Store): View {
  const showFlags = createFlagLabels(stage, store);
  return (frame) => {
    const report = isLayingOut(frame) ? roadReportIn(frame) : undefined;
    if (report) drawRun(stage.sketch, report.run, frame.ui.roadTest.markedMeters);
    showFlags(report);
  };
}
