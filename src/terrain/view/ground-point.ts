// What the ground's shader knows about one point before it chooses materials: its place, the patterns there, and rock.
import { TONE } from '../core';

export const GROUND_POINT_GLSL = /* glsl */ `
  struct GroundPoint {
    vec3 place;
    // How the place changes to the next pixel right, and up.
    vec3 right;
    vec3 up;
    vec3 normal;
    vec2 grid;
    float eyeMeters;
    float aboveWater;
    // Negative in hollows and positive on crests.
    float convexity;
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

  // The gradients are given, so that this works in a branch and in a vertex shader too.
  #define fromAbove(point, toUv) toUv * point.right.xz, toUv * point.up.xz

  vec4 patternFromAbove(GroundPoint point, float layer, mat2 toUv) {
    return textureGrad(patternMap, vec3(toUv * point.place.xz, layer), fromAbove(point, toUv)) - 0.5;
  }

  GroundPoint groundPointAt(vec3 place, vec3 right, vec3 up, vec4 light, float aboveWater, float eyeMeters) {
    GroundPoint point;
    point.place = place;
    point.right = right;
    point.up = up;
    point.normal = groundNormal(light);
    point.grid = clamp(gridOf(place.xz), vec2(0.0), lastVertex);
    point.eyeMeters = eyeMeters;
    point.aboveWater = aboveWater;
    point.convexity = light.w - 0.5;
    point.altitude = (place.y - valleyAndSummit.x) / (valleyAndSummit.y - valleyAndSummit.x);

    mat2 toNear = mat2(0.8, 0.6, -0.6, 0.8) / (${TONE.nearCells}.0 * cellMeters);
    mat2 toFar = mat2(0.6, 0.8, 0.8, -0.6) / (${TONE.farCells}.0 * cellMeters);
    point.broadNoise = textureGrad(noiseMap, toNear * place.xz, fromAbove(point, toNear)).gb - 0.5;
    float farNoise = textureGrad(noiseMap, toFar * place.xz, fromAbove(point, toFar)).g - 0.5;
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
    // To multiply the rock's colour by.
    vec3 shade;
  };

  vec4 rockPattern(GroundPoint point, mat3x2 plane, mat2 toUv, vec2 shift) {
    mat3x2 onPlane = toUv * plane;
    return textureGrad(patternMap, vec3(onPlane * point.place + shift, ROCK_LAYER), onPlane * point.right, onPlane * point.up);
  }

  // Slabs as large as the mountain's own forms, smaller ones on those, and beds that run through both.
  Rock rockAt(GroundPoint point) {
    mat3x2 plane = bestPlane(point);
    vec2 drift = 0.05 * vec2(point.tone, point.broadNoise.x);
    vec4 slabs = rockPattern(point, plane, mat2(0.98, 0.17, -0.17, 0.98) / (58.0 * cellMeters), drift);
    vec2 tilt = 2.6 * (slabs.xy - 0.5);
    float lightness = 0.75 * (slabs.z - 0.5);
    float openness = mix(0.62, 1.0, slabs.w);
    #ifdef FINE_ROCK
      // Each large slab shifts the small ones, which hides their repeats.
      vec4 stones = rockPattern(point, plane, mat2(0.99, -0.12, 0.12, 0.99) / 17.0, 3.0 * drift);
      float nearness = mix(0.45, 1.0, smoothstep(260.0, 40.0, point.eyeMeters));
      tilt += 1.5 * nearness * (stones.xy - 0.5);
      lightness += 0.45 * nearness * (stones.z - 0.5);
      openness *= 1.0 - 0.45 * nearness * (1.0 - stones.w);
    #endif

    float depthInBeds = (point.place.y + 0.09 * point.place.x) / (6.5 * cellMeters) + 0.3 * point.tone + 0.7 * slabs.z;
    float beds = sin(2.1 * depthInBeds) + 0.7 * sin(5.3 * depthInBeds + 1.0);
    float bedWidth = 0.05 + 3.0 * (abs(point.right.y) + abs(point.up.y)) / cellMeters / 6.5;
    float warmth = softStep(-0.6, beds, bedWidth) + softStep(0.55, beds, bedWidth) - 1.0;

    vec3 shade = (1.0 + lightness + 0.45 * point.convexity) * (1.0 + warmth * vec3(0.15, 0.1, 0.03));
    return Rock(tilt * plane, shade * openness * 1.04);
  }
`;
