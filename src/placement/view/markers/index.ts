// The markers of a Warcraft map. They are aids to editing, so they do not show on a ride or in a screenshot.
import { Box2, Group, Vector2 } from 'three';
import { haveSameItems } from '../../../common/memo';
import { projectorOf } from '../../../render/pointer';
import { draped } from '../../../render/sketch';
import type { Frame, Stage, View } from '../../../render/stage';
import { isEditing, purposeOf } from '../../../store';
import type { MapContents } from '../../../terrain/core';
import { cornersOfArea, createOutlines } from './areas';
import { createBlocks } from './blocks';
import { createDots } from './dots';
import { chooseLabels, hoveredLabel, overlaps, type Label } from './labels';
import { PIN_GROUPS, pinsOf } from './pins';
import './markers.css';

/** Tells whether any of some values is another than at the last call. */
function createChangeCheck(): (...values: unknown[]) => boolean {
  let last: unknown[] = [];
  return (...values) => {
    const hasChanged = !haveSameItems(values, last);
    last = values;
    return hasChanged;
  };
}

export function createMarkersView(stage: Stage): View {
  const { scene, camera, sketch, size, renderer } = stage;
  const groups = PIN_GROUPS.map((group) => ({
    group,
    dots: createDots(group),
    blocks: createBlocks(group, stage.terrainUniforms),
    hasChanged: createChangeCheck(),
  }));
  const outlines = createOutlines();
  const haveRegionsChanged = createChangeCheck();
  const hasViewChanged = createChangeCheck();
  const root = new Group().add(outlines.object, ...groups.flatMap(({ dots, blocks }) => [dots.object, blocks.object]));
  scene.add(root);
  let labels: Label[] = [];

  function drawBodies({ level: { terrain }, ui: { markers } }: Frame, map: MapContents): void {
    const ground = [map, terrain.heightMeters, terrain.waterMeters, terrain.seaMeters];
    for (const { group, dots, blocks, hasChanged } of groups) {
      dots.object.visible = markers[group];
      blocks.object.visible = markers[group];
      dots.fitTo(size.y, renderer.getPixelRatio());
      if (!markers[group] || !hasChanged(...ground)) continue;
      dots.show(pinsOf(map)[group], terrain);
      blocks.show(pinsOf(map)[group], terrain);
    }
    outlines.object.visible = markers.regions;
    if (markers.regions && haveRegionsChanged(...ground)) outlines.show(map.regions, terrain);
    if (markers.bounds && map.bounds) sketch.line(draped(terrain, cornersOfArea(map.bounds)), 'ring thin');
  }

  function drawLabels(frame: Frame, map: MapContents): void {
    const { terrain } = frame.level;
    const { markers, pointer } = frame.ui;
    const area = new Box2(new Vector2(), size);
    const view = { eye: camera.position, area, pixelOf: projectorOf(stage.canvas, frame) };
    const pins = PIN_GROUPS.filter((group) => markers[group]).map((group) => pinsOf(map)[group]);
    if (hasViewChanged(map, terrain, markers, camera.fov, size.x, size.y, ...camera.matrixWorld.elements))
      labels = markers.labels ? chooseLabels(view, terrain, pins, markers.regions ? map.regions : []) : [];
    const hovered = pointer && hoveredLabel(view, terrain, pins, pointer);
    const shown = hovered ? [...labels.filter((label) => !overlaps(view, label, hovered)), hovered] : labels;
    for (const { point, text, className } of shown) sketch.tag(point, text, className);
  }

  return (frame) => {
    const { map } = frame.level.placement;
    root.visible = map !== undefined && isEditing(frame) && purposeOf(frame.level) === 'warcraft';
    if (!map || !root.visible) return;
    drawBodies(frame, map);
    drawLabels(frame, map);
  };
}
