// A road's surface is part of the ground's own shader, measured from the centre line at each pixel. So its edge is crisp on
// cells of any size, it shares the ground's light and fog, and there is no second surface to fight with it for depth.
import { DataTexture, FloatType, RGBAFormat, Vector3, type IUniform } from 'three';
import { haveSameItems } from '../../common/memo';
import { pathsOf, ROAD_PALING, type Terrain } from '../core';
import { REACH_CELLS, roadSegmentsOf, TEXELS_A_ROW } from './road-segments';

export const ROAD_SURFACE_GLSL = /* glsl */ `
  uniform highp sampler2D roadMap;
  // The buckets' columns and rows, and the side of one in metres.
  uniform vec3 roadBuckets;

  vec4 roadTexel(int index) {
    return texelFetch(roadMap, ivec2(index & ${TEXELS_A_ROW - 1}, index >> ${Math.log2(TEXELS_A_ROW)}), 0);
  }

  // One road, as seen from a place. x: metres past its edge. y: half widths from its middle. zw: the way out from it.
  const vec4 NO_ROAD = vec4(1e9, 0.0, 1.0, 0.0);

  struct Roads {
    vec4 nearest;
    // Metres past the edge of all the roads together, and of the second nearest.
    float outside;
    float outsideSecond;
  };

  Roads roadsAt(vec2 xz) {
    vec2 bucket = clamp(floor((xz + 0.5 * lastVertex * cellMeters) / roadBuckets.z), vec2(0.0), roadBuckets.xy - 1.0);
    ivec2 range = ivec2(roadTexel(int(bucket.y * roadBuckets.x + bucket.x)).xy);
    vec4 nearest = NO_ROAD;
    vec4 second = NO_ROAD;
    float nearestNumber = 0.0;
    float outsideRiver = 1e9;
    for (int texel = range.x; texel < range.y; texel += 2) {
      vec4 ends = roadTexel(texel);
      vec4 sizes = roadTexel(texel + 1);
      vec2 along = ends.zw - ends.xy;
      vec2 offset = xz - ends.xy;
      float perMeter = inversesqrt(dot(along, along) + 1e-12);
      float share = saturate(dot(offset, along) * perMeter * perMeter);
      vec2 away = offset - share * along;
      float meters = length(away) + 1e-6;
      float halfWidth = mix(sizes.x, sizes.y, share);
      float across = abs(offset.x * along.y - offset.y * along.x) * perMeter / halfWidth;
      vec4 road = vec4(meters - halfWidth, across, away / meters);
      if (sizes.z == 0.0) {
        outsideRiver = min(outsideRiver, road.x);
      } else if (road.x < nearest.x) {
        if (sizes.z != nearestNumber) second = nearest;
        nearest = road;
        nearestNumber = sizes.z;
      } else if (sizes.z != nearestNumber && road.x < second.x) {
        second = road;
      }
    }
    // A smooth minimum rounds the corners of a junction. It must not swell two edges that run side by side.
    float radius = ${REACH_CELLS.toFixed(2)} * min(cellMeters, 2.0) * saturate(1.0 - dot(nearest.zw, second.zw)) + 1e-4;
    float overlap = saturate(1.0 - (second.x - nearest.x) / radius);
    return Roads(nearest, max(nearest.x - 0.3 * radius * overlap * overlap, -outsideRiver), second.x);
  }

  // Lays a dirt road over a surface: two wheel ruts, grass on the crown between them, loose stones and a worn verge.
  void layRoads(inout GroundSurface surface, GroundPoint point) {
    Roads roads = roadsAt(point.place.xz);
    vec2 outward = roads.nearest.zw;
    float pixelMeters = abs(dot(point.right.xz, outward)) + abs(dot(point.up.xz, outward));
    float blur = clamp(pixelMeters, 0.03, ${(2 * REACH_CELLS).toFixed(2)} * cellMeters);
    float tufts = 0.9 * point.nearScatter.r + 0.55 * point.fine.r;
    float outside = roads.outside + 0.35 + 0.7 * point.farScatter.b + 0.5 * point.farScatter.r + 0.75 * tufts;
    float cover = saturate(0.5 - max(outside, roads.outside - 0.15) / blur);

    // Ruts and crown fade out in a junction, where they would cross, and far away, where they would shimmer.
    float clearness = smoothstep(-1.0, 2.0, roads.outsideSecond) * smoothstep(1.4, 0.4, pixelMeters) * saturate(-roads.outside);
    float across = roads.nearest.y + 0.09 * point.farScatter.b;
    float fromRut = (across - 0.38) / 0.15 + 0.5 * point.nearScatter.r;
    float rut = smoothstep(1.0, 0.55, abs(fromRut)) * clearness;
    float wheelMarks = sin(75.0 * across + 9.0 * point.farScatter.b) * smoothstep(0.12, 0.02, pixelMeters);
    float crownRoom = 0.085 + 0.22 * point.broadNoise.y + 0.16 * point.farScatter.r + 0.2 * tufts - across;
    float crown = saturate(0.5 + crownRoom / (0.01 + 0.35 * pixelMeters)) * smoothstep(0.3, 0.9, clearness) * saturate(surface.look.a);

    vec3 dirt = pow(materialColours[1], vec3(${ROAD_PALING}));
    float stones = mix(1.25, 0.35, rut) * point.fine.g;
    stones += 0.8 * point.nearScatter.g * smoothstep(-0.02, 0.22, point.farScatter.b + 0.3 * (across - 0.75)) * (1.0 - rut);
    // Dust is a little yellower than the earth under it, and stones are greyer.
    dirt *= vec3(0.98, 1.05, 0.98) + stones * vec3(1.0, 1.2, 1.6) + 0.22 * point.farScatter.r + 0.14 * point.nearScatter.r + 0.1 * point.tone;
    dirt = materialColour(point, dirt, materialTextures[1], cover);
    dirt *= 1.0 - rut * (vec3(0.24, 0.24, 0.25) + 0.05 * wheelMarks + 0.25 * point.farScatter.b);
    // The earth is darker and damper under the edge of the grass.
    dirt *= 1.0 - 0.22 * smoothstep(-0.45, 0.0, outside);

    float wear = smoothstep(${REACH_CELLS.toFixed(2)} * min(cellMeters, 1.6), -0.3, roads.outside) + 0.6 * crown;
    vec3 verge = surface.look.rgb * mix(vec3(1.0), vec3(1.4, 1.08, 1.15), min(wear, 1.0) * saturate(surface.look.a));
    cover *= 1.0 - 0.9 * crown;
    // Tufts keep a little way back from the edge, since their blades lean outward.
    surface.look = vec4(mix(verge, dirt, cover), surface.look.a * max(saturate(4.0 * outside), crown));
    float rutWall = -fromRut * smoothstep(1.2, 0.7, abs(fromRut)) * clearness;
    surface.tilt = mix(surface.tilt, 0.22 * rutWall * vec3(outward.x, 0.0, outward.y), cover);
  }
`;

export interface RoadSurface {
  readonly uniforms: Record<string, IUniform>;
  sync(terrain: Terrain): void;
}

export function createRoadSurface(): RoadSurface {
  const map = { value: new DataTexture() };
  const buckets = new Vector3();
  let shownFor: unknown[] = [];
  return {
    uniforms: { roadMap: map, roadBuckets: { value: buckets } },
    sync(terrain) {
      const paths = pathsOf(terrain);
      const key = [paths, terrain.columns, terrain.rows, terrain.cellMeters];
      if (paths.length === 0 || haveSameItems(key, shownFor)) return;
      shownFor = key;
      const { bucketMeters, columns, rows, texels } = roadSegmentsOf(terrain, paths);
      buckets.set(columns, rows, bucketMeters);
      map.value.dispose();
      map.value = new DataTexture(texels, TEXELS_A_ROW, texels.length / (4 * TEXELS_A_ROW), RGBAFormat, FloatType);
      map.value.needsUpdate = true;
    },
  };
}
