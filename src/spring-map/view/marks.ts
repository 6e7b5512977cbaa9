// Labels for starts, metal spots and vents, and dots that stand in for them where a whole map is in view.
import type { Vector2 } from 'three';
import { RADIANS_PER_DEGREE, type Place, type Point } from '../../common/maths';
import { placeBeside } from '../../common/stance';
import { formatDecimal } from '../../common/text';
import { distanceInSpace } from '../../common/vectors';
import { isPlacing } from '../../placement/model';
import { projectorOf } from '../../render/pointer';
import { onSurface } from '../../render/sketch';
import type { Stage, View } from '../../render/stage';
import { isLayingOut, membershipOf, stanceOf, thingsIn, type PlacedThing } from '../../store';
import { groundAt, type Terrain } from '../../terrain/core';
import { BASE_RADIUS_METERS, type MetalSpot } from '../core';
import { FAIRNESS_CARD, isForSpring, METAL_SPOT, SPRING_THINGS, TEAM_START } from '../model';
import { FLAG_METERS } from './bodies';
import './marks.css';

/** Starts, selected things and then the nearest get marks, up to a limit that keeps a crowded map quick to draw. */
const MOST_MARKED = 250;
const LOW_BODY_METERS = 1.5;
/** A body whose radius is fewer pixels than this gets a dot. A start, which is mostly a thin pole, gets one sooner. */
const DOT_BELOW_PIXELS = 7;
/** A label is left out where another is nearer than this. */
const LABEL_ROOM_PIXELS = { x: 34, y: 13 };

const overlap = (a: Vector2, b: Vector2): boolean =>
  Math.abs(a.x - b.x) < LABEL_ROOM_PIXELS.x && Math.abs(a.y - b.y) < LABEL_ROOM_PIXELS.y;

function circleOn(terrain: Terrain, { x, z }: Place, radiusMeters: number, steps: number): Point[] {
  return Array.from({ length: steps + 1 }, (_, step) =>
    onSurface(terrain, placeBeside({ x, z, headingDegrees: (360 * step) / steps }, 0, radiusMeters)),
  );
}

function labelOf({ kind, item, index }: PlacedThing): string {
  if (kind === TEAM_START) return `Start ${index + 1}`;
  return kind === METAL_SPOT ? `+${formatDecimal((item as MetalSpot).metalPerSecond, 2)}` : 'Vent';
}

export function createMarksView({ sketch, canvas, camera, size }: Stage): View {
  return (frame) => {
    const { level, ui } = frame;
    const { terrain } = level;
    if (!isForSpring(level) || !isLayingOut(frame) || frame.isStill) return;
    const isSelected = membershipOf(isPlacing(frame) ? ui.selection.filter(({ kind }) => kind.followsSymmetry) : []);
    const rankOf = (thing: PlacedThing): number => (thing.kind === TEAM_START ? 0 : isSelected(thing) ? 1 : 2);
    const pixelsAtOneMeter = size.y / (2 * Math.tan((camera.fov * RADIANS_PER_DEGREE) / 2));
    const marks = thingsIn(SPRING_THINGS, level)
      .map((thing) => {
        const foot = onSurface(terrain, stanceOf(thing.item));
        return { thing, foot, meters: distanceInSpace(camera.position, foot) };
      })
      .sort((a, b) => rankOf(a.thing) - rankOf(b.thing) || a.meters - b.meters)
      .slice(0, MOST_MARKED);
    const project = projectorOf(canvas, frame);
    const labelled: Vector2[] = [];

    for (const { thing, foot, meters } of marks) {
      const { id, radiusMeters = 1 } = thing.kind;
      const isStart = thing.kind === TEAM_START;
      const pixels = (radiusMeters * pixelsAtOneMeter) / meters;
      const isDot = pixels < DOT_BELOW_PIXELS * (isStart ? 2 : 1) || foot.y > groundAt(terrain, foot);
      if (isDot) sketch.handle(foot, `round ${id}`);
      const bodyMeters = isStart ? FLAG_METERS : LOW_BODY_METERS;
      const top = { ...foot, y: foot.y + (isDot ? 0 : bodyMeters) };
      const screen = project(top);
      if (isStart || !labelled.some((other) => overlap(other, screen))) {
        labelled.push(screen);
        sketch.tag(top, labelOf(thing), id);
      }
      if (isSelected(thing)) {
        const ringPixels = Math.max(1.5 * pixels, 1.5 * DOT_BELOW_PIXELS);
        sketch.line(circleOn(terrain, foot, (ringPixels * meters) / pixelsAtOneMeter, 24), 'accent');
      }
      if (isStart && FAIRNESS_CARD.isOpen(frame))
        sketch.line(circleOn(terrain, foot, BASE_RADIUS_METERS, 72), 'faint dashed');
    }
  };
}
