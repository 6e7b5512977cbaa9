// The air and the light, which ground, clouds and sky share. Positions are in the planet's axes, from the eye.
import { Color, Vector2, Vector3, type IUniform } from 'three';
import { lerp, RADIANS_PER_DEGREE, smoothstep } from '../../../common/maths';
import type { Planet } from '../../core';
import type { Eye } from '../camera/eye';

export const AIR_GLSL = /* glsl */ `
  uniform vec3 eyeUp, sunDirection, scattering, horizonColour;
  uniform vec2 scaleHeights;
  uniform float radius, eyeAltitude, inOrbit, airShare;

  // The same lights as on the level.
  const vec3 SUN_LIGHT = vec3(0.99, 0.86, 0.65);
  const vec3 SKY_LIGHT = vec3(0.225, 0.318, 0.49);
  const vec3 BOUNCE_LIGHT = vec3(0.19, 0.165, 0.1);

  // How much gas (x) and haze (y) a rising ray passes on its way to space, by an approximation of Chapman's function.
  // The unit is one vertical column from sea level. "rise" is the sine of the ray's angle above the horizontal.
  vec2 columnsUp(float altitude, float rise) {
    vec2 horizontal = sqrt(1.571 * (radius + altitude) / scaleHeights);
    vec2 steep = horizontal * rise;
    return exp(min(-altitude / scaleHeights, 1.0)) * 2.0 * horizontal / (steep + sqrt(steep * steep + 4.0));
  }

  // The same for any ray. One that falls passes both halves of the line through its lowest point, less the part behind.
  vec2 columnsToSpace(float altitude, float rise) {
    if (rise >= 0.0) return columnsUp(altitude, rise);
    float lowest = altitude - (radius + altitude) * rise * rise / (1.0 + sqrt(max(1.0 - rise * rise, 0.0)));
    return 2.0 * columnsUp(max(lowest, -0.5 * radius), 0.0) - columnsUp(altitude, -rise);
  }

  // From 0 at night to 1 by day. Blue lasts longest into the night.
  vec3 daylightAt(vec3 up) {
    float sine = dot(up, sunDirection);
    return smoothstep(vec3(-0.2, -0.2, -0.26), vec3(0.27, 0.3, 0.36), vec3(sine));
  }

  // The light that thick air scatters toward the eye.
  vec3 airlight(vec3 up, vec3 direction) {
    float toSun = max(dot(direction, sunDirection), 0.0);
    return (horizonColour + 0.14 * toSun * toSun * toSun) * (0.012 + daylightAt(up));
  }

  // The air's transmittance: the share of a point's colour that reaches the eye.
  vec3 clarity(vec3 point, vec3 up, float altitude) {
    vec3 direction = normalize(point);
    float rise = dot(direction, up);
    float eyeRise = dot(direction, eyeUp);
    vec2 columns = rise > 0.0
      ? columnsToSpace(eyeAltitude, eyeRise) - columnsUp(altitude, rise)
      : columnsUp(altitude, -rise) - columnsUp(eyeAltitude, max(-eyeRise, 0.0));
    columns = max(columns, 0.0) * airShare;
    return exp(-(scattering + 0.09) * columns.x * mix(0.1, 0.06, inOrbit) - 0.008 * (1.0 - inOrbit) * columns.y);
  }

  // From linear light to the display's gamma.
  vec3 displayed(vec3 colour) { return pow(max(colour, 0.0), vec3(1.0 / 2.2)); }
`;

/** Density falls exponentially; the scale height is 1/12 of the air's height, as in Earth's lowest 100 km. */
const SCALE_HEIGHTS = 12;

export function createAir(): { uniforms: Record<string, IUniform>; sync(planet: Planet, eye: Eye): void } {
  const uniforms = {
    eyeUp: { value: new Vector3() },
    sunDirection: { value: new Vector3() },
    scattering: { value: new Vector3() },
    horizonColour: { value: new Color() },
    scaleHeights: { value: new Vector2() },
    radius: { value: 1 },
    eyeAltitude: { value: 0 },
    inOrbit: { value: 0 },
    airShare: { value: 1 },
  };

  function sync({ radiusMeters, air }: Planet, { up, east, north, altitudeMeters }: Eye): void {
    const inOrbit = smoothstep(Math.log(0.004), Math.log(0.8), Math.log(Math.max(altitudeMeters, 1) / radiusMeters));
    uniforms.eyeUp.value.copy(up);
    uniforms.radius.value = radiusMeters;
    uniforms.eyeAltitude.value = altitudeMeters;
    uniforms.inOrbit.value = inOrbit;
    uniforms.airShare.value = Number(air.heightMeters > 0);

    // The sun keeps with the camera, so that it is day wherever one looks. Near the ground it stands as on the level.
    const bearing = lerp(245, 295, inOrbit) * RADIANS_PER_DEGREE;
    const rise = lerp(36, 46, inOrbit) * RADIANS_PER_DEGREE;
    uniforms.sunDirection.value
      .copy(up)
      .multiplyScalar(Math.tan(rise))
      .addScaledVector(east, Math.sin(bearing))
      .addScaledVector(north, Math.cos(bearing))
      .normalize();

    // At its true depth the rim would be two pixels wide from orbit, so it swells with distance.
    const gasMeters =
      (Math.min(Math.max(air.heightMeters, 1), radiusMeters / 8) / SCALE_HEIGHTS) * (1 + 3 * inOrbit * inOrbit);
    uniforms.scaleHeights.value.set(gasMeters, gasMeters / 6);
    const colour = new Color(air.colour);
    const strongest = Math.max(colour.r, colour.g, colour.b, 1e-3);
    uniforms.scattering.value.fromArray(colour.toArray().map((channel) => 0.02 + 0.8 * (channel / strongest) ** 1.8));
    uniforms.horizonColour.value.fromArray(
      colour.toArray().map((channel) => strongest * (channel / strongest) ** 0.32),
    );
  }
  return { uniforms, sync };
}
