// What the scene shows of the flyer in focus, and of the node that is being explained.
import type { Point } from '../../common/maths';
import { formatFixed } from '../../common/text';
import type { PointerTool } from '../../render/pointer-tools';
import { draped, onSurface, type Sketch } from '../../render/sketch';
import type { Frame, Stage, View } from '../../render/stage';
import { airspaceOf, isLayingOut, flyerInFocus, updateUi, type Store } from '../../store';
import { placeOfVertex, WARCRAFT_UNITS_PER_METER, type Vertex } from '../../terrain/core';
import {
  clearanceOf,
  explainNode,
  flyHeightAt,
  lurchInWords,
  nearestNode,
  profileOf,
  type Flyer,
  type ProfileSample,
} from '../core';

function drawRoute(sketch: Sketch, { level }: Frame, flyer: Flyer): void {
  const { samples, lurches, tightest } = profileOf(airspaceOf(level), flyer);
  const onPath = ({ x, z, pathMeters }: ProfileSample): Point => ({ x, y: pathMeters, z });
  sketch.line(samples.map(onPath), 'flight');
  let buried: ProfileSample[] = [];
  for (const sample of [...samples, undefined]) {
    if (sample && clearanceOf(sample) < 0) buried.push(sample);
    else if (buried.length > 0) {
      sketch.line(buried.map(onPath), 'danger');
      buried = [];
    }
  }
  if (clearanceOf(tightest) < 0)
    sketch.tag(
      onPath(tightest),
      `${formatFixed(-clearanceOf(tightest) * WARCRAFT_UNITS_PER_METER, 0)} u under`,
      'danger',
    );
  for (const lurch of flyer.holdUnits === null ? lurches : []) {
    sketch.handle(onPath(lurch.sample), 'round warning');
    sketch.tag(onPath(lurch.sample), lurchInWords(lurch, flyer), 'warning');
  }
}

function drawNode(sketch: Sketch, { level }: Frame, node: Vertex): void {
  const { terrain } = level;
  const { steps, flyMeters } = explainNode(airspaceOf(level), node);
  const at = (east: number, north: number): Point =>
    onSurface(terrain, placeOfVertex(terrain, node.column + east, node.row + north));
  sketch.line(draped(terrain, [at(-2, -2), at(2, -2), at(2, 2), at(-2, 2), at(-2, -2)]), 'faint');
  for (const { role, counts } of steps)
    for (const place of counts) sketch.handle(at((place % 5) - 2, Math.floor(place / 5) - 2), role);
  const top = { ...at(0, 0), y: flyMeters };
  sketch.line([at(0, 0), top], 'accent');
  sketch.handle(top, 'round chosen');
  sketch.tag(top, `${formatFixed(flyMeters * WARCRAFT_UNITS_PER_METER, 0)} u`);
}

export function createRouteMarksView({ sketch }: Stage): View {
  return (frame) => {
    const { level, ui } = frame;
    const flyer = flyerInFocus(frame)?.flyer;
    if (!isLayingOut(ui)) return;
    if (flyer && ui.showsProfile) drawRoute(sketch, frame, flyer);
    if (ui.node) drawNode(sketch, frame, ui.node);
    if (ui.mode !== 'sculpt' || ui.tool !== 'inspect' || !ui.pointer) return;
    const { column, row } = nearestNode(level.terrain, ui.pointer);
    sketch.handle(onSurface(level.terrain, placeOfVertex(level.terrain, column, row)), 'round small');
  };
}

/** Takes the marker under the pointer, which may float well above the ground behind it, or else the node over that ground. */
export function createInspectTool(store: Store): PointerTool {
  return {
    isInHand: ({ mode, tool }) => mode === 'sculpt' && tool === 'inspect',
    press: () => ({
      update(pointer) {
        const { level, ui } = store.getState();
        const hit = pointer.ground();
        if (!hit) return;
        const below = nearestNode(level.terrain, hit);
        const around = Array.from({ length: ui.showsFlyNodes ? 81 : 0 }, (_, index) =>
          nearestNode(
            level.terrain,
            placeOfVertex(level.terrain, below.column + 2 * (index % 9) - 8, below.row + 2 * Math.floor(index / 9) - 8),
          ),
        );
        const pixels = around.map(({ column, row }) => {
          const place = placeOfVertex(level.terrain, column, row);
          return pointer.pixelsTo([{ ...place, y: flyHeightAt(airspaceOf(level), place) }]);
        });
        const node = Math.min(...pixels) < 8 ? around[pixels.indexOf(Math.min(...pixels))]! : below;
        if (node.column !== ui.node?.column || node.row !== ui.node.row) updateUi(store, { node });
      },
    }),
  };
}
