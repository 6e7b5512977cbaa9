import { setFeatures } from '../../render/materials';
import type { PointerTool } from '../../render/pointer-tools';
import type { Frame, View } from '../../render/stage';
import type { PageContext, StageContext } from '../../ui/page';
import { layerStatistics, spanMetersOf, type Layer } from '../core';
import type { GroundOverlay } from '../page-extensions';
import { createBrushRing, ringOf, type Ring } from './brush-ring';
import { featuresOf } from './features';
import { createGrassView } from './grass';
import { createGround } from './ground';
import { createLowGround } from './low';
import { createMaterialUniforms } from './material-uniforms';
import { createOverlays } from './overlays';
import type { PatchGeometry } from './patch-geometry';
import { choosePatches, PATCH_TRIANGLES, type Patch } from './patches';
import { createPictureMap } from './picture-map';
import { createRoadSurface } from './road-surface';
import { createMoistureMap } from './moisture-map';
import { createSurroundings } from './surroundings';
import { createBrushTool } from './tools/brush-tool';
import { drawCliffGuides } from './tools/cliff-guides';
import { createCornerTool } from './tools/corner-tool';
import { drawGuides } from './tools/guides';
import { drawPathGuides } from './tools/path-guides';
import { createPathTool, withPathHandles, withPathPicking } from './tools/path-tool';
import { createStampTool } from './tools/stamp-tool';
import { createVertexTool } from './tools/vertex-tool';
import { createWaterView } from './water';

export { createPatchGeometry } from './patch-geometry';

export function createTerrainTools({ store, keyboard }: PageContext): PointerTool[] {
  const brush = withPathPicking(store, createBrushTool(store, keyboard));
  const groundTools = [brush, createStampTool(store), createVertexTool(store), createCornerTool(store)];
  return [...groundTools.map((tool) => withPathHandles(store, tool)), createPathTool(store)];
}

export function createTerrainView(
  context: StageContext,
  patches: PatchGeometry,
  added: readonly GroundOverlay[],
): View {
  const { stage, pages } = context;
  const materials = createMaterialUniforms();
  const moisture = createMoistureMap(stage);
  const picture = createPictureMap(stage.renderer);
  const roads = createRoadSurface();
  const brushRing = createBrushRing();
  const overlays = createOverlays(added);
  const floorMeters = { value: 0 };
  const uniforms = {
    ...stage.terrainUniforms,
    ...materials.uniforms,
    ...moisture.uniforms,
    ...picture.uniforms,
    ...roads.uniforms,
    ...brushRing.uniforms,
    ...overlays.uniforms,
    floorMeters,
  };
  const low = createLowGround(stage, uniforms, overlays);
  const ground = createGround(patches.geometry, low.fullGroundUniforms, overlays.glsl);
  const showGround = low.standInFor(ground);
  stage.scene.add(ground);
  const surroundings = createSurroundings(stage, uniforms);
  const parts = [
    createWaterView(context, uniforms, overlays, patches.geometry, surroundings),
    createGrassView(stage, uniforms),
    surroundings.view,
    ...added.map(({ view }) => view),
  ];
  let chosen: readonly Patch[] = [];
  let chosenFor: { heights: Layer; viewKey: string } | undefined;

  function updatePatches(frame: Frame, ring: Ring | undefined): void {
    const { terrain } = frame.level;
    const { pointer } = frame.ui;
    const { camera } = stage;
    const drawCount = 1 + added.filter((overlay) => overlay.isDrawingPatches(frame)).length;
    const { terrainTriangles, movingTriangleShare, keepsScenery } = frame.preset;
    const share = frame.drawing === 'rough' ? movingTriangleShare : 1;
    const maxPatches = (share * terrainTriangles) / PATCH_TRIANGLES / drawCount;
    const viewKey = JSON.stringify([camera.matrixWorld, camera.projectionMatrix, maxPatches, terrain.cellMeters]);
    // Only an edit or a move of the camera chooses anew, so the ground does not stir as the pointer passes over it.
    if (chosenFor?.heights === terrain.heightMeters && chosenFor.viewKey === viewKey) return;
    const focus = pointer && ring ? { ...pointer, radiusMeters: ring.radiusMeters } : undefined;
    const isGroundAlone = keepsScenery && drawCount === 1;
    chosen = choosePatches(terrain, camera, { floorMeters: floorMeters.value, maxPatches, isGroundAlone, focus });
    patches.show(chosen);
    chosenFor = { heights: terrain.heightMeters, viewKey };
  }

  return (frame) => {
    const { terrain } = frame.level;
    const ring = ringOf(frame, pages);
    materials.sync(terrain.shading, frame.preset);
    moisture.sync(terrain, frame.preset.lightMapTexels);
    picture.sync(terrain, frame.preset);
    roads.sync(terrain);
    brushRing.sync(ring, frame.ui.pointer, frame.ui.symmetry);
    overlays.sync(frame);
    setFeatures(ground.material, {
      ...overlays.featuresIn(frame),
      FINE_GROUND: frame.preset.hasFineGround,
      ...featuresOf(terrain),
    });
    floorMeters.value = layerStatistics(terrain.heightMeters).min - spanMetersOf(terrain) / 40;
    updatePatches(frame, ring);
    showGround(frame, chosen, ring);
    for (const part of parts) part(frame);
    drawGuides(stage.sketch, frame, ring !== undefined);
    drawCliffGuides(stage.sketch, frame);
    drawPathGuides(stage, frame);
  };
}
