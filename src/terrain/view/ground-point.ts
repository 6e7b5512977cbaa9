// What the ground's shader knows about one point before it chooses materials: its place, the patterns there, and rock.
// core/bake reads the same patterns, so change them together.
import { PATTERN_SIDE, TONE } from '../core';

export const GROUND_POINT_GLSL = /* glsl */ `
  struct GroundPoint {
    vec3 place;
    // How the place changes to the next pixel right, and up.
    vec3 right;
    vec3 up;
    // The side of a square with a pixel's area on the ground.
    float pixelMeters;
    vec3 normal;
    vec2 grid;
    float eyeMeters;
    float aboveWater;
    // Negative in hollows and positive on crests.
    float convexity;
    // The same from -1 to 1, for wider hollows and rises.
    float prominence;
    // 0 in the valleys and 1 on the summits.
    float altitude;
    // Two smooth noises around 0, with features some 16 and 5 cells wide.
    vec2 broadNoise;
    // -1 in the darkest patches of the level and 1 in the lightest.
    float tone;
    // The patterns, around 0. The scatter layer is read at two sizes.
    vec4 fine;
    vec4 nearScatter;
    vec4 farScatter;
    // Noise around 0, which makes the borders between materials ragged.
    float edgeNoise;
  };

  // Like step(), with a linear ramp of this width. It keeps borders as crisp as the facets of the models.
  float softStep(float edge, float value, float width) {
    return saturate((value - edge) / width + 0.5);
  }

  // The size of a pixel is always given, so that these work in a branch and in a vertex shader too.
  vec4 patternOn(GroundPoint point, float layer, mat3x2 toUv, vec2 shift) {
    vec3 at = vec3(toUv * point.place + shift, layer);
    #ifdef FINE_GROUND
      return textureGrad(patternMap, at, toUv * point.right, toUv * point.up);
    #else
      // Without anisotropic filtering, the usual mipmap would blur all ground that is seen at a low angle.
      float copiesAMeter = length(toUv * vec3(1.0)) * inversesqrt(2.0);
      return textureLod(patternMap, at, log2(point.pixelMeters * copiesAMeter * ${PATTERN_SIDE}.0));
    #endif
  }

  vec4 patternFromAbove(GroundPoint point, float layer, mat2 toUv) {
    return patternOn(point, layer, mat3x2(toUv[0], vec2(0.0), toUv[1]), vec2(0.0)) - 0.5;
  }

  vec4 broadNoiseAt(GroundPoint point, mat2 toUv) {
    return textureLod(noiseMap, toUv * point.place.xz, log2(point.pixelMeters * length(toUv[0]) * 256.0)) - 0.5;
  }

  GroundPoint groundPointAt(vec3 place, vec3 right, vec3 up, vec4 light, float aboveWater, float eyeMeters) {
    GroundPoint point;
    point.place = place;
    point.right = right;
    point.up = up;
    point.pixelMeters = sqrt(length(right) * length(up)) + 1e-6;
    point.normal = groundNormal(light);
    point.grid = clamp(gridOf(place.xz), vec2(0.0), lastVertex);
    point.eyeMeters = eyeMeters;
    point.aboveWater = aboveWater;
    point.convexity = light.w - 0.5;
    point.prominence = prominenceAt(point.grid);
    point.altitude = (place.y - valleyAndSummit.x) / (valleyAndSummit.y - valleyAndSummit.x);

    mat2 toNear = mat2(0.8, 0.6, -0.6, 0.8) / (${TONE.nearCells}.0 * cellMeters);
    mat2 toFar = mat2(0.6, 0.8, 0.8, -0.6) / (${TONE.farCells}.0 * cellMeters);
    point.broadNoise = broadNoiseAt(point, toNear).gb;
    float farNoise = broadNoiseAt(point, toFar).g;
    point.tone = clamp(${TONE.contrast} * (point.broadNoise.x + farNoise), -1.0, 1.0);

    // Each is turned its own way, and the sizes share no multiple, so that no two repeat together.
    point.fine = patternFromAbove(point, FINE_LAYER, mat2(0.96, 0.28, -0.28, 0.96) / 5.3);
    point.farScatter = patternFromAbove(point, SCATTER_LAYER, mat2(0.88, -0.47, 0.47, 0.88) / 43.0);
    point.nearScatter = patternFromAbove(point, SCATTER_LAYER, mat2(0.39, 0.92, -0.92, 0.39) / 7.9);
    point.edgeNoise = 0.55 * point.broadNoise.y + 0.35 * point.farScatter.r + 0.2 * point.nearScatter.r + 0.12 * point.fine.r;
    return point;
  }

  // Maps a place to the picture on whichever of three planes faces the ground best. Its y is up on the upright two.
  mat3x2 bestPlane(GroundPoint point) {
    // The noise makes the seams ragged, so that in rock they pass for the edges of facets.
    vec3 facing = abs(point.normal) * vec3(1.0 + 0.5 * point.edgeNoise, 0.55, 1.0);
    if (facing.y > max(facing.x, facing.z)) return mat3x2(1.0, 0.0, 0.0, 0.0, 0.0, -1.0);
    return facing.x > facing.z ? mat3x2(0.0, 0.0, 0.0, 1.0, 1.0, 0.0) : mat3x2(1.0, 0.0, 0.0, 1.0, 0.0, 0.0);
  }

  struct Rock {
    // To add to the ground's normal.
    vec3 tilt;
    // The same with less of the small stones, for choosing where grass and snow lie.
    vec3 broadTilt;
    // To multiply the rock's colour by.
    vec3 shade;
  };

  // Slabs as large as the mountain's own forms, smaller ones on those, and beds that run through both.
  Rock rockAt(GroundPoint point) {
    mat3x2 plane = bestPlane(point);
    // Bending the pattern by the level's tone hides its repeats.
    vec2 drift = 0.05 * vec2(point.tone, point.broadNoise.x);
    vec4 slabs = patternOn(point, ROCK_LAYER, mat2(0.98, 0.17, -0.17, 0.98) * plane / (58.0 * cellMeters), drift);
    vec2 tilt = 2.6 * (slabs.xy - 0.5);
    vec2 broadTilt = tilt;
    float lightness = 0.75 * (slabs.z - 0.5);
    float openness = mix(0.62, 1.0, slabs.w);
    #ifdef FINE_GROUND
      vec4 stones = patternOn(point, ROCK_LAYER, mat2(0.99, -0.12, 0.12, 0.99) * plane / 17.0, 3.0 * drift);
      float nearness = mix(0.45, 1.0, smoothstep(260.0, 40.0, point.eyeMeters));
      tilt += 1.5 * nearness * (stones.xy - 0.5);
      lightness += 0.45 * nearness * (stones.z - 0.5);
      openness *= 1.0 - 0.55 * nearness * (1.0 - stones.w);
      broadTilt += 0.8 * nearness * (stones.xy - 0.5);

      // Within a few strides, the stones are chipped in their turn.
      float closeness = smoothstep(70.0, 12.0, point.eyeMeters);
      vec4 chips = patternOn(point, ROCK_LAYER, mat2(0.94, 0.34, -0.34, 0.94) * plane / 4.1, 5.0 * drift);
      tilt += 0.9 * closeness * (chips.xy - 0.5);
      lightness += closeness * (0.3 * (chips.z - 0.5) + 0.3 * point.fine.g * step(0.6, point.normal.y));
      openness *= 1.0 - 0.25 * closeness * (1.0 - chips.w);
    #endif

    float depthInBeds = (point.place.y + 0.09 * point.place.x) / (6.5 * cellMeters) + 0.3 * point.tone + 0.7 * slabs.z;
    float beds = sin(2.1 * depthInBeds) + 0.7 * sin(5.3 * depthInBeds + 1.0);
    float bedWidth = 0.05 + 3.0 * (abs(point.right.y) + abs(point.up.y)) / cellMeters / 6.5;
    float warmth = softStep(-0.6, beds, bedWidth) + softStep(0.55, beds, bedWidth) - 1.0;

    // Facets that face the sky are paler, which keeps the relief in sight on the shaded side of a mountain.
    lightness += 0.22 * (tilt * plane).y;
    vec3 shade = (1.0 + lightness + 0.45 * point.convexity) * (1.0 + warmth * vec3(0.15, 0.1, 0.03));
    return Rock(tilt * plane, broadTilt * plane, shade * openness * 1.04);
  }
`;
