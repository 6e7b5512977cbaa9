/** The one wind that bends trees and grass. It blows by the clock's `seconds`, which TERRAIN_GLSL declares. */
export const WIND_GLSL = /* glsl */ `
  const vec2 WIND_DIRECTION = vec2(0.89, 0.45);

  // From 0 in a lull to 1 in a gust. Gusts travel downwind in wavy fronts.
  float windGust(vec2 xz) {
    float downwindMeters = dot(xz, WIND_DIRECTION) + 6.0 * sin(0.07 * (xz.y - xz.x));
    return 0.5 + 0.3 * sin(0.11 * downwindMeters - 0.9 * seconds) + 0.2 * sin(0.29 * downwindMeters - 1.7 * seconds);
  }`;
