/** Stretches a square of side 2 over the screen, behind everything, and tells each pixel which way it looks. */
export const SKY_VERTEX_GLSL = /* glsl */ `
  uniform mat4 screenToDirection;
  varying vec3 vDirection;
  void main() {
    vDirection = (screenToDirection * vec4(position.xy, 0.0, 1.0)).xyz;
    gl_Position = vec4(position.xy, 1.0, 1.0);
  }`;

/**
 * The level's sky and light, for any shader that has the terrain's uniforms. TERRAIN_GLSL includes it. Directions are
 * unit vectors in the world. What is costly is compiled only with RICH_LIGHT, which `patchMaterial` sets above Low.
 */
export const SKY_GLSL = /* glsl */ `
  #ifndef HAS_SKY
  #define HAS_SKY
  struct Daylight {
    // Toward the sun or the moon.
    vec3 sunDirection;
    // Linear: a white surface that faces the sun, the zenith or the ground shows these colours.
    vec3 sunColour, ambientAbove, ambientBelow;
    // As displayed.
    vec3 horizon, middle, zenith, glow, cloudLit, cloudShaded;
    float cloudCover, stars, hazePerMeter, grazingGain;
  };
  uniform Daylight daylight;
  uniform sampler2D noiseMap, cloudMap;
  uniform float seconds;

  vec3 linearOf(vec3 displayed) {
    // A cubic that follows the sRGB curve closely, and is far cheaper than a power.
    return displayed * (displayed * (displayed * 0.305306 + 0.682171) + 0.012523);
  }

  // From the horizon's colour up to the zenith's, with the glow around the sun. Below the horizon it stays level.
  vec3 displayedGradient(vec3 direction) {
    float up = max(direction.y, 0.0);
    float aboveHaze = 1.0 - (1.0 - min(up * 2.8, 1.0)) * (1.0 - min(up * 2.8, 1.0));
    vec3 colour = mix(daylight.horizon, daylight.middle, aboveHaze);
    colour = mix(colour, daylight.zenith, smoothstep(0.12, 0.85, up));
    float fromSun = 1.0 - dot(direction, daylight.sunDirection);
    float halo = 0.5 / (1.0 + 60.0 * fromSun) + 0.55 * (1.0 - 0.75 * aboveHaze) / (1.0 + 9.0 * fromSun * fromSun) * (1.0 - daylight.sunDirection.y);
    // The glow is screened over the sky, so that it never clips.
    return colour + (1.0 - colour) * daylight.glow * halo;
  }

  // Thin streaks far overhead, which close into a ceiling as the cover nears 1.
  vec3 withHighClouds(vec3 colour, vec3 direction) {
    float up = max(direction.y, 0.0);
    vec2 overhead = direction.xz / (up + 0.14) * vec2(0.035, 0.11) + vec2(seconds * 0.0003, 0.47);
    vec4 noise = textureLod(noiseMap, overhead, 0.0);
    float density = 0.8 * noise.g + 0.2 * noise.b;
    float ceiling = smoothstep(0.55, 1.0, daylight.cloudCover);
    float share = smoothstep(0.5 - 0.5 * ceiling, 0.75 - 0.3 * ceiling, density) * min(1.2 * daylight.cloudCover, 0.9);
    vec3 cloud = mix(daylight.cloudLit, daylight.cloudShaded, ceiling * smoothstep(0.35, 0.7, density));
    return mix(colour, cloud, share * smoothstep(0.02, 0.25, up));
  }

  // xy: the place in the cloud map, for an azimuth in radians and the sine of an elevation. z: the clouds' opacity there.
  vec3 cloudPlace(float azimuth, float up) {
    const float TURN = 6.2831853;
    float sine = clamp(up, -0.99, 0.99);
    vec2 mercator = vec2(azimuth - seconds * 0.0012, 0.5 * log((1.0 + sine) / (1.0 - sine)));
    return vec3(mercator * vec2(1.0, 4.0) / TURN, smoothstep(0.0, 0.15, up) * step(0.001, daylight.cloudCover));
  }

  // The way to the sun for one who looks in a direction: to the right, upward, and back over the shoulder.
  vec3 sunSeenFrom(vec3 direction) {
    vec3 right = normalize(vec3(-direction.z, 0.0, direction.x + 1e-6));
    return daylight.sunDirection * mat3(right, cross(right, direction), -direction);
  }

  vec3 withCumulus(vec3 colour, vec3 place, vec3 toSun) {
    #ifdef RICH_LIGHT
      // Noise frays the edges, and makes them churn slowly.
      vec2 fraying = textureLod(noiseMap, place.xy * vec2(9.0, 2.25) - vec2(0.0, seconds * 0.001), 0.0).gb - 0.5;
      place.xy += fraying * vec2(1.0, 4.0) * (0.002 + 0.005 * place.y);
    #endif
    vec4 shape = textureLod(cloudMap, place.xy, 0.0);
    vec2 tilt = shape.rg * 2.0 - 1.0;
    float towardSun = dot(tilt, toSun.xy);
    float facesSun = towardSun + (1.0 - 0.7 * dot(tilt, tilt)) * toSun.z;
    float light = 0.45 * facesSun + 0.3 * tilt.y + min(shape.b, 0.62);
    vec3 cloud = mix(daylight.cloudShaded, daylight.cloudLit, smoothstep(-0.15, 1.0, light));
    // Against the sun, its light comes through the thin edge, most on the side that is nearest to it.
    float silver = clamp(1.5 - 2.5 * shape.a, 0.0, 1.0) * clamp(0.65 + 5.0 * towardSun, 0.35, 1.0) / (23.0 + 22.0 * toSun.z);
    cloud = mix(cloud, daylight.cloudLit + 0.45 * daylight.glow, silver);
    return mix(colour, cloud, clamp(10.0 * shape.a - 2.1, 0.0, 1.0) * place.z);
  }

  vec3 withClouds(vec3 colour, vec3 direction) {
    #ifdef RICH_LIGHT
      colour = withHighClouds(colour, direction);
    #endif
    return withCumulus(colour, cloudPlace(atan(direction.x, -direction.z), direction.y), sunSeenFrom(direction));
  }

  // Linear, and without clouds.
  vec3 skyGradient(vec3 direction) { return linearOf(displayedGradient(direction)); }

  // Linear, with clouds, but without the sun's disc and the stars.
  vec3 skyColour(vec3 direction) { return linearOf(withClouds(displayedGradient(direction), direction)); }

  // 1 in full sun, and less under a cloud.
  float cloudShade(vec3 place) {
    #ifdef RICH_LIGHT
      const float PATTERN_METERS = 2600.0;
      const vec2 WIND_METERS_PER_SECOND = vec2(5.0, 2.0);
      // A low sun would smear the pattern up every slope, so the slant is limited.
      vec2 slant = daylight.sunDirection.xz / max(daylight.sunDirection.y, 0.5);
      vec2 under = place.xz - slant * place.y - WIND_METERS_PER_SECOND * seconds;
      float density = textureLod(noiseMap, under / PATTERN_METERS + vec2(0.31, 0.12), 0.0).g;
      float edge = mix(0.72, 0.36, daylight.cloudCover);
      // A low sun shines in under the clouds.
      float strength = 0.6 * min(daylight.cloudCover * 8.0, 1.0) * smoothstep(0.1, 0.45, daylight.sunDirection.y);
      return 1.0 - strength * smoothstep(edge - 0.03, edge + 0.04, density);
    #else
      return 1.0;
    #endif
  }

  // A linear colour as it looks through the air. There is no haze in game view, where Oni's fog stands for it.
  vec3 withHaze(vec3 colour, vec3 fromEye) {
    #ifdef RICH_LIGHT
      float meters = length(fromEye);
      float thickness = meters * daylight.hazePerMeter;
      // It sets in slowly, so that what is near keeps its contrast.
      float share = 0.7 * (1.0 - exp(-thickness * thickness / (thickness + 0.35)));
      // Thin air is bluer than the horizon, which is seen through all of it.
      vec3 air = skyGradient(normalize(vec3(fromEye.x, mix(0.26, 0.0, share) * meters, fromEye.z)));
      return mix(colour, air, share);
    #else
      return colour;
    #endif
  }
  #endif
`;
