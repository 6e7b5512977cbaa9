// The sea, the lakes and the rivers. An edit rebuilds only the tiles and the rivers that it touches.
import { Color, Mesh, type BufferGeometry, type InstancedBufferGeometry, type IUniform, type Material } from 'three';
import { haveSameItems } from '../../../common/memo';
import { setFeatures } from '../../../render/materials';
import { discard } from '../../../render/shapes';
import type { View } from '../../../render/stage';
import type { StageContext } from '../../../ui/page';
import {
  beneathPaths,
  changedTiles,
  grownRect,
  pathsOf,
  tileRect,
  tilesUnder,
  type Path,
  type Terrain,
} from '../../core';
import type { Overlays } from '../overlays';
import type { Surroundings } from '../surroundings';
import { createDrawnGround } from './drawn-ground';
import { dominantLevelOf, poolsAlong, poolsOf, type Pool } from './levels-in-view';
import { createWaterMaterial, type WaterKind } from './material';
import { createMirror } from './mirror';
import { crossSectionsOf, riverGeometryOf } from './river-geometry';
import { seaOverTile, waterGeometryOf, waterOverTile, wholeSea } from './still-geometry';
import { createWaveTexture } from './wave-texture';

/** Where they overlap, the higher water is drawn later. */
const RENDER_ORDERS = { sea: 0, lake: 1, river: 1.5 };

/** The tiles whose cells may differ, where a layer has changed. */
function staleTiles(before: Terrain | undefined, terrain: Terrain, layer: 'waterMeters' | 'heightMeters'): Set<number> {
  const changed = changedTiles(before?.[layer], terrain[layer]);
  return new Set(changed.flatMap((index) => tilesUnder(terrain, grownRect(tileRect(terrain, index), 1))));
}

export function createWaterView(
  { stage }: StageContext,
  groundUniforms: Record<string, IUniform>,
  overlays: Overlays,
  patches: InstancedBufferGeometry,
  surroundings: Surroundings,
): View {
  const oceanColour = { value: new Color() };
  const mirror = createMirror(stage);
  const drawnGround = createDrawnGround(patches);
  const uniforms = {
    ...groundUniforms,
    ...mirror.uniforms,
    ...drawnGround.uniforms,
    oceanColour,
    waveMap: { value: createWaveTexture() },
  };
  const materialsFor = (isRich: boolean): Record<WaterKind, Material> => ({
    still: createWaterMaterial('still', isRich, uniforms, overlays.glsl),
    river: createWaterMaterial('river', isRich, uniforms, overlays.glsl),
    beyondEdge: createWaterMaterial('beyondEdge', isRich, { ...uniforms, ...surroundings.uniforms }, overlays.glsl),
  });
  const plainMaterials = materialsFor(false);
  const richMaterials = materialsFor(true);
  let materials = plainMaterials;
  Object.assign(surroundings.sea, { onBeforeRender: mirror.draw, receiveShadow: true });
  const lakeTiles = new Map<number, { mesh: Mesh; pools: Pool[] }>();
  const seaTiles = new Map<number, { positions: number[]; pools: Pool[] }>();
  const rivers = new Map<Path, { mesh: Mesh; pools: Pool[] }>();
  let sea: Mesh | undefined;
  let shown: { id: string; terrain: Terrain; isMirroring: boolean } | undefined;

  function addMesh(geometry: BufferGeometry, material: Material, renderOrder: number): Mesh {
    const mesh = Object.assign(new Mesh(geometry, material), { renderOrder, onBeforeRender: mirror.draw });
    mesh.receiveShadow = true;
    stage.scene.add(mesh);
    return mesh;
  }

  function syncLakes(before: Terrain | undefined, terrain: Terrain): void {
    const stale = staleTiles(before, terrain, 'waterMeters');
    for (const [index, { mesh }] of lakeTiles) {
      if (before && !stale.has(index)) continue;
      discard(mesh);
      lakeTiles.delete(index);
    }
    for (const index of stale) {
      const positions = waterOverTile(terrain, index);
      if (positions.length === 0) continue;
      const mesh = addMesh(waterGeometryOf(positions), materials.still, RENDER_ORDERS.lake);
      lakeTiles.set(index, { mesh, pools: poolsOf(positions) });
    }
  }

  /** True if the sea's outline has changed. */
  function syncSeaTiles(before: Terrain | undefined, terrain: Terrain): boolean {
    const comparable = before?.seaMeters === terrain.seaMeters ? before : undefined;
    let hasChanged = !comparable;
    if (!comparable) seaTiles.clear();
    for (const index of staleTiles(comparable, terrain, 'heightMeters')) {
      const positions = seaOverTile(terrain, index);
      if (haveSameItems(positions, seaTiles.get(index)?.positions ?? [])) continue;
      seaTiles.set(index, { positions, pools: poolsOf(positions) });
      hasChanged = true;
    }
    return hasChanged;
  }

  /** A GPU skips what the land hides, and one slab has no cracks. */
  function rebuildSea(terrain: Terrain, isOneSlab: boolean): void {
    if (sea) discard(sea);
    sea = undefined;
    const strips = [...seaTiles.values()].flatMap(({ positions }) => positions);
    if (strips.length === 0) return;
    const positions = isOneSlab ? wholeSea(terrain) : strips;
    sea = addMesh(waterGeometryOf(positions), materials.still, RENDER_ORDERS.sea);
  }

  function syncRivers(terrain: Terrain, areAllStale: boolean): void {
    const paths = pathsOf(terrain).filter(({ kind }) => kind === 'river');
    for (const [path, { mesh }] of rivers) {
      if (!areAllStale && paths.includes(path)) continue;
      discard(mesh);
      rivers.delete(path);
    }
    for (const path of paths) {
      if (rivers.has(path)) continue;
      const sections = crossSectionsOf(terrain, path);
      const mesh = addMesh(riverGeometryOf(sections, path.depthMeters), materials.river, RENDER_ORDERS.river);
      rivers.set(path, { mesh, pools: poolsAlong(sections) });
    }
    if (rivers.size > 0) drawnGround.sync(terrain);
  }

  /** A lake shows a reflection far better than a river does, so it comes first. */
  function levelToMirror(): number | undefined {
    const stillPools = [...lakeTiles.values(), ...seaTiles.values()].flatMap(({ pools }) => pools);
    const riverPools = [...rivers.values()].flatMap(({ pools }) => pools);
    return dominantLevelOf(stillPools, stage.camera) ?? dominantLevelOf(riverPools, stage.camera);
  }

  return (frame) => {
    const { id, terrain } = frame.level;
    const { mirrorScale } = frame.preset;
    const isMirroring = mirrorScale > 0;
    const [ocean] = frame.registry.mechanics.flatMap((mechanic) => mechanic.oceanColour?.(frame.level) ?? []);
    if (ocean !== undefined) oceanColour.value.set(ocean);
    materials = isMirroring ? richMaterials : plainMaterials;
    surroundings.sea.material = materials.beyondEdge;
    for (const material of Object.values(materials)) setFeatures(material, { PLANET: ocean !== undefined });
    for (const material of [materials.still, materials.river]) setFeatures(material, overlays.featuresIn(frame));

    const before = shown?.id === id && shown.isMirroring === isMirroring ? shown.terrain : undefined;
    // Rivers have meshes of their own, so the lakes are the water beneath the paths.
    const lakesBefore = before && beneathPaths(before);
    const lakes = beneathPaths(terrain);
    syncLakes(lakesBefore, lakes);
    if (syncSeaTiles(before, terrain)) rebuildSea(terrain, isMirroring);
    syncRivers(terrain, lakesBefore?.waterMeters !== lakes.waterMeters || before?.seaMeters !== terrain.seaMeters);
    shown = { id, terrain, isMirroring };

    mirror.aim(isMirroring ? levelToMirror() : undefined, mirrorScale);
  };
}
