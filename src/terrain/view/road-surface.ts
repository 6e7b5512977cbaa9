// A road's surface is part of the ground's own shader, measured from the centre line at each pixel. So its edge is crisp on
// cells of any size, it shares the ground's light and fog, and there is no second surface to fight with it for depth.
import { DataTexture, FloatType, RGBAFormat, Vector3, type IUniform } from 'three';
import { haveSameItems } from '../../common/memo';
import { pathsOf, type Terrain } from '../core';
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

  // Lays gravel with two wheel tracks over a look. \`pixel\` is how x and z change to the next pixel right, and up.
  vec4 withRoads(vec4 look, vec2 xz, vec4 noise, vec4 pixel) {
    Roads roads = roadsAt(xz);
    float pixelMeters = abs(dot(pixel.xy, roads.nearest.zw)) + abs(dot(pixel.zw, roads.nearest.zw));
    float blur = clamp(pixelMeters, 0.02, ${(2 * REACH_CELLS).toFixed(2)} * cellMeters);
    float outside = roads.outside + 0.3 * (noise.b - 0.5) + 0.1 * (noise.a - 0.5);
    float cover = saturate(0.5 - outside / blur);

    // The tracks fade out in a junction, where they would cross, and far away, where they would shimmer.
    float track = smoothstep(0.17, 0.07, abs(roads.nearest.y - 0.36) + 0.1 * (noise.g - 0.5));
    track *= smoothstep(-1.0, 2.0, roads.outsideSecond) * smoothstep(1.2, 0.4, pixelMeters) * saturate(-0.6 * outside);
    float rim = saturate(0.5 + (outside + 0.3) / blur);
    vec3 gravel = vec3(0.5, 0.36, 0.19) * (0.84 + 0.14 * noise.g + 0.1 * noise.r + 0.12 * noise.a);
    gravel *= (1.0 - 0.2 * track) * (1.0 - 0.26 * rim);
    // Grass keeps a little way back from the edge, since its blades lean outward.
    return vec4(mix(look.rgb, gravel, cover), look.a * saturate(4.0 * outside));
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
