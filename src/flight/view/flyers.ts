import { Vector3, type Box2 } from 'three';
import { metersPerPixelAt } from '../../common/camera';
import { clamp, wrapAngle } from '../../common/maths';
import { discard, yawOf } from '../../render/shapes';
import type { Frame, Stage } from '../../render/stage';
import { lensOf, modeOf } from '../../store';
import { isInSight, purposeOf, surfaceAt, WARCRAFT_UNITS_PER_METER } from '../../terrain/core';
import { flyerPose, type Flyer, type FlyerPose } from '../core';
import { airspaceOf, flyerInFocus } from '../model';
import { bodiesOfMount } from '../ties';
import { createDrake, LIVERIES, type Drake } from './drake';
import { createDropLine, type DropLine } from './drop-line';
import { createFootUnit } from './foot-unit';
import { createFlyerLabel, placeLabel, type FlyerLabel } from './label';
import { bodyArea, elementArea, tagArea } from './screen-areas';

const BEATS_PER_SECOND = 0.95;
/** A flyer banks and pitches toward where it will be this far on. Its height is not eased. */
const LOOK_AHEAD_METERS = 6;
const WING_METERS = 4.5;

interface FlyerObjects {
  readonly drake: Drake;
  readonly line: DropLine;
  readonly label: FlyerLabel;
}

interface Labelled {
  readonly label: FlyerLabel;
  readonly flyer: Flyer;
  readonly pose: FlyerPose;
}

/** Keeps the labels off the areas that it is given, each other, the flyers, the horse and its rider. */
type PlaceLabels = (marks: readonly Box2[]) => void;

/** Showing a frame returns what places its labels, which can be done again without a new frame. */
export function createFlyersView(stage: Stage, overlay: HTMLElement): (frame: Frame) => PlaceLabels {
  const { scene, camera, size, sketch } = stage;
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

  function showLabels(frame: Frame, labelled: readonly Labelled[], marks: readonly Box2[]): void {
    if (labelled.length === 0) return;
    const showsMeters = purposeOf(frame.level) !== 'warcraft';
    const sizes = labelled.map(({ label, flyer, pose }) => label.fill(flyer, pose, showsMeters));
    const room = elementArea(overlay);
    const flyers = labelled.map(({ pose }) => bodyArea(stage, pose, WING_METERS));
    const taken = [
      ...marks,
      ...labelled.map(({ pose }) => bodyArea(stage, pose, WING_METERS / 2)),
      ...bodiesOfMount(frame).map(({ centre, radiusMeters }) => bodyArea(stage, centre, radiusMeters)),
    ];
    for (const [index, { label, pose }] of labelled.entries()) {
      const area = placeLabel(flyers[index]!, sizes[index]!, room, taken);
      label.root.hidden = !area;
      if (!area) continue;
      taken.push(area);
      const { x, y } = area.min.clone().sub(room.min).round();
      label.root.style.transform = `translate(${x}px, ${y}px)`;
      label.root.classList.toggle('behind', !isInSight(frame.level.terrain, camera.position, pose));
    }
  }

  return (frame) => {
    const { level, sim, ui, blend, seconds } = frame;
    const { terrain, flight } = level;
    const airspace = airspaceOf(level);
    const lens = lensOf(frame);
    // On a Spring map, Warcraft's heights would only cover the starts and the metal.
    const showsLabels = ui.showsFlyerLabels && modeOf(frame).kind !== 'closeUp' && purposeOf(level) !== 'spring';
    const escorted = ui.showsFootUnit ? flyerInFocus(frame)?.index : undefined;
    footUnit.visible = escorted !== undefined;
    for (const { drake, line, label } of shown.splice(flight.flyers.length)) {
      [drake.root, line.root].forEach(discard);
      label.root.remove();
    }
    const labelled: Labelled[] = [];
    const tags: Box2[] = [];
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
        const text =
          lower === 0 ? 'Foot unit: level' : `Foot unit: ${Math.abs(lower)} u ${lower > 0 ? 'lower' : 'higher'}`;
        sketch.tag(footUnit.position, text, 'below');
        tags.push(tagArea(stage, footUnit.position, text, 'below'));
      }

      const depthMeters = -new Vector3().copy(pose).applyMatrix4(camera.matrixWorldInverse).z;
      const metersPerPixel = metersPerPixelAt(Math.max(depthMeters, 1), camera.fov, size.y);
      line.place(pose, metersPerPixel);
      line.root.visible = !frame.isStill;

      const screen = new Vector3().copy(pose).project(camera);
      const isInView =
        screen.toArray().every((value) => Math.abs(value) < 1) && (ui.clearView || lens.fogAt(depthMeters) < 0.97);
      if (showsLabels && isInView) labelled.push({ label, flyer, pose });
      else label.root.hidden = true;
    }
    return (marks) => showLabels(frame, labelled, [...marks, ...tags]);
  };
}
