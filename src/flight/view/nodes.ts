import { BufferAttribute, BufferGeometry, Color, Points, PointsMaterial } from 'three';
import { distanceBetween } from '../../common/maths';
import { patchMaterial } from '../../render/materials';
import { discard } from '../../render/shapes';
import type { Stage, View } from '../../render/stage';
import { placeOfVertex, TILE_SIDE, tileRect, type Terrain } from '../../terrain/core';
import { flyTileOf, FULL_LIFT_CELLS, LIFT_COLOURS, type FlyTile } from '../core';

/** That is every node up to 1024 × 1024 vertices. Farther ones would be smaller than a pixel. */
const MAX_TILES = 81;
const STOPS = LIFT_COLOURS.map((hex) => new Color(hex));

function geometryOf(
  terrain: Terrain,
  { firstColumn, firstRow, columns, flyMeters, liftMeters }: FlyTile,
): BufferGeometry {
  const attribute = (): BufferAttribute => new BufferAttribute(new Float32Array(flyMeters.length * 3), 3);
  const [positions, colours, colour] = [attribute(), attribute(), new Color()];
  for (const [node, meters] of flyMeters.entries()) {
    const { x, z } = placeOfVertex(
      terrain,
      firstColumn + 2 * (node % columns),
      firstRow + 2 * Math.floor(node / columns),
    );
    const stop = Math.min(liftMeters[node]! / (FULL_LIFT_CELLS * terrain.cellMeters), 1) * (STOPS.length - 1);
    colour.lerpColors(STOPS[Math.floor(stop)]!, STOPS[Math.ceil(stop)]!, stop % 1);
    positions.setXYZ(node, x, meters, z);
    colours.setXYZ(node, colour.r, colour.g, colour.b);
  }
  return new BufferGeometry().setAttribute('position', positions).setAttribute('color', colours);
}

/** A marker on every fly node. Only the tiles that an edit changed are rebuilt. */
export function createFlyNodesView({ scene, camera, terrainUniforms }: Stage): View {
  const material = patchMaterial(new PointsMaterial({ vertexColors: true }), {
    uniforms: terrainUniforms,
    declarations: '',
    vertex: {
      // Drawn a little nearer than it is, so that flat ground does not cut it in half.
      project_vertex: 'gl_Position = projectionMatrix * vec4(mvPosition.xyz * 0.97, 1.0);',
      fog_vertex: 'gl_PointSize = clamp(0.42 * cellMeters * gl_PointSize * projectionMatrix[1][1], 2.0, 16.0);',
    },
    fragment: {
      color_fragment: /* glsl */ `
        float fromCentre = 2.0 * length(gl_PointCoord - 0.5);
        if (fromCentre > 1.0) discard;
        diffuseColor.rgb *= mix(1.0, 0.25, smoothstep(0.72, 0.9, fromCentre));`,
    },
  });
  let shown = new Map<number, { tile: FlyTile; points: Points }>();

  function nearestTiles(terrain: Terrain): number[] {
    const distances = terrain.heightMeters.tiles.map((_, index) => {
      const { firstColumn, firstRow } = tileRect(terrain, index);
      return distanceBetween(
        camera.position,
        placeOfVertex(terrain, firstColumn + TILE_SIDE / 2, firstRow + TILE_SIDE / 2),
      );
    });
    return [...distances.keys()].sort((a, b) => distances[a]! - distances[b]!).slice(0, MAX_TILES);
  }

  return ({ level: { terrain }, ui }) => {
    const wanted: typeof shown = new Map();
    for (const index of ui.showsFlyNodes ? nearestTiles(terrain) : []) {
      const before = shown.get(index);
      const tile = flyTileOf(terrain, index, before?.tile);
      const points =
        before?.tile.flyMeters === tile.flyMeters ? before.points : new Points(geometryOf(terrain, tile), material);
      if (!points.parent) scene.add(points);
      wanted.set(index, { tile, points });
    }
    for (const [index, { points }] of shown) if (wanted.get(index)?.points !== points) discard(points);
    shown = wanted;
  };
}
