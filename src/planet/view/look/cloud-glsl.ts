import { CLOUD_CLEARANCE_METERS } from '../../core';

/** What a cloud layer looks like, on the globe and over the level. */
export const CLOUD_GLSL = /* glsl */ `
  // rgb: its light. a: its opacity. \`sunward\` is the density a texel nearer to the sun.
  vec4 cloudLook(float density, float sunward, vec4 grain, float meters, bool isFromAbove) {
    float wisps = density + (0.5 * grain.g + 0.25 * grain.b) * min(4.0 * density, 0.6);
    float sunlit = clamp(0.6 * (density - sunward) + 0.15 * grain.g, -0.35, 0.2);
    float thickness = smoothstep(0.3, 1.1, wisps);
    // Thick cloud is bright from above and dark from below.
    float light = isFromAbove ? 0.88 + 0.14 * thickness + sunlit : 1.05 - 0.5 * thickness + 1.5 * sunlit;
    vec3 colour = mix(vec3(0.25, 0.34, 0.48), vec3(1.03), clamp(light, 0.0, 1.0));
    // Edges are crisp nearby and soft from orbit.
    float alpha = mix(smoothstep(0.1, 0.6, wisps), clamp(wisps, 0.0, 1.0), min(0.8, meters / 2e6));
    return vec4(colour, 0.95 * alpha);
  }

  // A layer thins out as the ground rises toward it, and is gone where the ground is higher.
  float fadeNearGround(float clearanceMeters) { return smoothstep(0.0, ${CLOUD_CLEARANCE_METERS}.0, clearanceMeters); }

  // A layer has no thickness, so it fades where the eye is about to pass through it.
  float fadeNearEye(float meters, float aboveMeters) {
    return smoothstep(0.0, 500.0, meters) * smoothstep(0.0, 0.015, abs(aboveMeters) / meters);
  }
`;
