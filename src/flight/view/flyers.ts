import { Vector2, Vector3 } from 'three';
import { metersPerPixelAt } from '../../common/camera';
import { clamp, wrapAngle } from '../../common/maths';
import { discard, yawOf } from '../../render/shapes';
import type { Stage, View } from '../../render/stage';
import { lensOf, modeOf } from '../../store';
import { isInSight, surfaceAt, WARCRAFT_UNITS_PER_METER } from '../../terrain/core';
import { flyerPose } from '../core';
import { airspaceOf, flyerInFocus } from '../model';
import { createDrake, LIVERIES, type Drake } from './drake';
import { createDropLine, type DropLine } from './drop-line';
import { createFootUnit } from './foot-unit';
import { createFlyerLabel, placeLabel, type FlyerLabel } from './label';

const BEATS_PER_SECOND = 0.95;
/** A flyer banks and pitches toward where it will be this far on. Its height is not eased. */
const LOOK_AHEAD_METERS = 6;

interface FlyerObjects {
  readonly drake: Drake;
  readonly line: DropLine;
  readonly label: FlyerLabel;
}

export function createFlyersView({ scene, camera, size, sketch }: Stage, overlay: HTMLElement): View {
  const shown: FlyerObjects[] = [];
  const footUnit = createFootUnit();
  scene.add(footUnit);

  function addFlyer(index: number): FlyerObjects {
    const livery = LIVERIES[index % LIVERIES.length]!;
    const objects = { drake: createDrake(livery), line: createDropLine(), label: createFlyerLabel(livery.wing) };
    scene.add(objects.drake.root, objects.line.root);
    overlay.append(objects.label.root);
    return objects;
  }

  return (frame) => {
    const { level, sim, ui, blend, seconds } = frame;
    const { terrain, flight } = level;
    const airspace = airspaceOf(level);
    const lens = lensOf(frame);
    const showsLabels = ui.showsFlyerLabels && modeOf(frame).kind !== 'closeUp';
    const escorted = ui.showsFootUnit ? flyerInFocus(frame)?.index : undefined;
    footUnit.visible = escorted !== undefined;
    for (const { drake, line, label } of shown.splice(flight.flyers.length)) {
      [drake.root, line.root].forEach(discard);
      label.root.remove();
    }
    const corners: Vector2[] = [];
    const room = overlay.getBoundingClientRect();
    for (const [index, flyer] of flight.flyers.entries()) {
      shown[index] ??= addFlyer(index);
      const { drake, line, label } = shown[index];
      const { travelledMeters, lastStepMeters } = sim.flight[index]!;
      const meters = travelledMeters - (1 - blend) * lastStepMeters;
      const pose = flyerPose(airspace, flyer, meters);
      const ahead = flyerPose(airspace, flyer, meters + LOOK_AHEAD_METERS);
      const pitch = clamp((pose.y - ahead.y) / LOOK_AHEAD_METERS, -1, 1) * 0.5;
      const bank = clamp(wrapAngle(ahead.headingDegrees - pose.headingDegrees, 360) * 0.035, -0.6, 0.6);
      drake.root.position.copy(pose);
      drake.root.rotation.set(pitch, yawOf(pose.headingDegrees), bank);
      drake.flap(seconds * BEATS_PER_SECOND + index * 0.37);

      if (index === escorted) {
        const y = surfaceAt(terrain, pose) + flyer.flyHeightUnits / WARCRAFT_UNITS_PER_METER;
        footUnit.position.set(pose.x, y, pose.z);
        footUnit.rotation.y = yawOf(pose.headingDegrees);
        const lower = Math.round((pose.y - y) * WARCRAFT_UNITS_PER_METER);
        sketch.tag(
          footUnit.position,
          lower === 0 ? 'Foot unit: level' : `Foot unit: ${Math.abs(lower)} u ${lower > 0 ? 'lower' : 'higher'}`,
          'below',
        );
      }

      const depthMeters = -new Vector3().copy(pose).applyMatrix4(camera.matrixWorldInverse).z;
      const metersPerPixel = metersPerPixelAt(Math.max(depthMeters, 1), camera.fov, size.y);
      line.place(pose, metersPerPixel);

      const screen = new Vector3().copy(pose).project(camera);
      const isInView =
        screen.toArray().every((value) => Math.abs(value) < 1) && (ui.clearView || lens.fogAt(depthMeters) < 0.97);
      const at = new Vector2(((1 + screen.x) * size.x) / 2, ((1 - screen.y) * size.y) / 2);
      const corner = showsLabels && isInView ? placeLabel(at, 4.5 / metersPerPixel, room, corners) : undefined;
      if (corner) corners.push(corner);
      label.show(flyer, pose, corner);
      label.root.classList.toggle('behind', corner !== undefined && !isInSight(terrain, camera.position, pose));
    }
  };
}
