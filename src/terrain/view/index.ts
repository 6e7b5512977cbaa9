import { setFeatures } from '../../render/materials';
import type { PointerTool } from '../../render/pointer-tools';
import type { Stage, View } from '../../render/stage';
import type { Store } from '../../store';
import type { Keyboard } from '../../ui/keyboard';
import { layerStatistics, spanMetersOf, type Layer } from '../core';
import { createBrushRing, ringOf } from './brush-ring';
import { featuresOf } from './features';
import { createFlySheet } from './fly-sheet';
import { createGrassView } from './grass';
import { createGround } from './ground';
import { createGroundLook } from './ground-look';
import { createOverlays } from './overlays';
import { createPatchGeometry } from './patch-geometry';
import { choosePatches, PATCH_TRIANGLES } from './patches';
import { createBrushTool } from './tools/brush-tool';
import { createGuidesView } from './tools/guides';
import { createPathTool } from './tools/path-tool';
import { createStampTool } from './tools/stamp-tool';
import { createVertexTool } from './tools/vertex-tool';
import { createWaterView } from './water';

export function createTerrainTools(store: Store, keyboard: Keyboard): PointerTool[] {
  return [createBrushTool, createStampTool, createVertexTool, createPathTool].map((create) => create(store, keyboard));
}

export function createTerrainView(stage: Stage): View {
  const look = createGroundLook();
  const ring = createBrushRing();
  const overlays = createOverlays();
  const patches = createPatchGeometry();
  const floorMeters = { value: 0 };
  const uniforms = { ...stage.terrainUniforms, ...look.uniforms, ...ring.uniforms, ...overlays.uniforms, floorMeters };
  const sheet = createFlySheet(patches.geometry, uniforms);
  const ground = createGround(patches.geometry, uniforms);
  stage.scene.add(ground, sheet);
  const parts = [createWaterView, createGrassView, createGuidesView].map((create) => create(stage, uniforms));
  let chosenFor: { heights: Layer; view: string } | undefined;

  return (frame) => {
    const { level: { terrain }, ui, preset } = frame; // prettier-ignore
    look.sync(terrain.shading);
    ring.sync(ui);
    overlays.sync(frame);
    setFeatures(ground.material, featuresOf(frame));
    sheet.visible = ui.overlays.sheet;
    floorMeters.value = layerStatistics(terrain.heightMeters).min - spanMetersOf(terrain) / 40;

    // The sheet draws the same patches again, out of the same budget.
    const maxPatches = preset.terrainTriangles / PATCH_TRIANGLES / (sheet.visible ? 2 : 1);
    const radiusMeters = ringOf(ui)?.radiusMeters;
    const focus = ui.pointer && radiusMeters ? { ...ui.pointer, radiusMeters } : undefined;
    const view = JSON.stringify([
      stage.camera.matrixWorld,
      stage.camera.projectionMatrix,
      maxPatches,
      terrain.cellMeters,
    ]);
    // Only an edit or a move of the camera chooses anew, so the ground does not stir as the pointer passes over it.
    if (chosenFor?.heights !== terrain.heightMeters || chosenFor.view !== view) {
      patches.show(choosePatches(terrain, stage.camera, floorMeters.value, maxPatches, focus));
      chosenFor = { heights: terrain.heightMeters, view };
    }
    for (const part of parts) part(frame);
  };
}
