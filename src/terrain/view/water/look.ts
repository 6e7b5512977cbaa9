// What water looks like, for fragment shaders. Colours are linear. Of its features, MIRROR
// is set above Low, and also brings the finer ripples.
import { SEA_GLSL } from '../../../render/sea-glsl';

const SURFACE = /* glsl */ `
  uniform sampler2D waveMap;

  struct Surface {
    // The ripples' rise toward the east and the south.
    vec2 slope;
    // A net from 0 to 1, for foam, and smooth noise.
    float lace, noise;
    // How much of the surface the current churns white.
    float churn;
    // From 0 to 1. Water that the wind ruffles is paler from afar.
    float gust;
  };

  // Layers of ripples drift against each other. Gusts roughen some stretches and leave others glassy.
  Surface stillSurface(vec2 xz) {
    const mat2 TURN = mat2(0.87, 0.5, -0.5, 0.87);
    #ifdef MIRROR
      float wind = texture(waveMap, TURN * xz / vec2(330.0, 150.0) + seconds * 0.002).a;
      float gust = smoothstep(0.4, 0.66, wind);
      // Bending the pattern hides that it repeats.
      xz += vec2(34.0, 21.0) * wind;
    #endif
    vec4 swell = texture(waveMap, xz / 31.0 + seconds * vec2(0.004, 0.012));
    vec4 ripple = texture(waveMap, TURN * xz / 11.0 - seconds * vec2(0.007, 0.021));
    vec2 slope = 0.06 * (swell.rg - 0.5) + 0.13 * (ripple.rg - 0.5) * TURN;
    #ifdef MIRROR
      vec4 wrinkle = texture(waveMap, xz * TURN / 3.7 + seconds * vec2(0.013, 0.041));
      slope = (slope + 0.13 * TURN * (wrinkle.rg - 0.5)) * mix(0.55, 1.4, gust);
      return Surface(slope, mix(ripple.b, wrinkle.b, 0.6), swell.a, 0.0, gust);
    #else
      return Surface(slope, ripple.b, swell.a, 0.0, 0.4);
    #endif
  }

  // The pattern is laid out by travel time, so it moves at the water's own speed, and stretches where that is fast.
  Surface riverSurface(float acrossMeters, float travelSeconds, float grade) {
    float along = travelSeconds - seconds;
    vec4 swell = texture(waveMap, vec2(acrossMeters / 17.0, (along + 0.2 * seconds) / 23.0));
    vec4 ripple = texture(waveMap, vec2(acrossMeters / 5.0, along / 9.0) + 0.08 * swell.rg);
    vec4 streak = texture(waveMap, vec2(acrossMeters / 1.9, (along - 0.15 * seconds) / 3.7) + 0.12 * ripple.rg);
    vec2 slope = (swell.rg + ripple.rg + streak.rg - 1.5) * min(0.12 + 1.2 * grade, 0.35);
    float churn = 0.8 * smoothstep(0.0, 0.55, grade) + 0.55 * (swell.a - 0.5);
    return Surface(slope, 0.3 * ripple.b + 0.35 * ripple.a + 0.35 * streak.b, swell.a, churn, 0.0);
  }
`;

const FOAM = /* glsl */ `
  // A bright rim at the waterline, and thin lines that run in toward it and break up.
  float shoreFoam(Surface surface, float shoreMeters, float eyeMeters) {
    float blur = 0.08 + eyeMeters / 500.0;
    float rimMeters = 0.1 + 0.9 * surface.lace * surface.noise;
    #ifdef RIVER
      float foam = 0.6 * smoothstep(blur, -blur, shoreMeters - 0.6 * rimMeters) * smoothstep(160.0, 20.0, eyeMeters);
    #else
      float wave = sin(3.4 * shoreMeters + 1.1 * seconds + 11.0 * surface.noise);
      float lines = smoothstep(0.0, 3.0 * blur, wave + surface.lace - 0.95 - 0.2 * shoreMeters);
      float foam = max(smoothstep(blur, -blur, shoreMeters - rimMeters), 0.65 * lines);
    #endif
    return foam * smoothstep(700.0, 60.0, eyeMeters);
  }

  // Crisp flecks on a milky veil.
  float whiteWater(Surface surface, float eyeMeters) {
    float blur = 0.025 + min(eyeMeters / 1500.0, 0.15);
    float froth = surface.lace + 0.48 * surface.churn - 0.76;
    float foam = (0.35 + 0.4 * saturate(surface.churn)) * smoothstep(-blur, blur, froth) + 0.35 * smoothstep(-0.16, 0.2, froth);
    // From afar only rapids stay white, or a calm river would look like a dashed line.
    return foam * max(smoothstep(260.0, 30.0, eyeMeters), smoothstep(0.2, 0.7, surface.churn));
  }
`;

const REFLECTION = /* glsl */ `
  #ifdef MIRROR
    uniform sampler2D mirrorMap;
    uniform mat4 toMirror;
    uniform float mirrorMeters;

    // The mirrored land, as displayed and with its fog. Alpha is how much of the sky it covers.
    vec4 mirroredLand(vec3 place, vec2 slope, float depth, float eyeMeters) {
      // For water a little off the mirror's level, this keeps its reflections joined to their banks.
      vec4 clip = toMirror * vec4(place, 1.0);
      // Ripples smear a reflection up and down far more than sideways. They die out at the shore.
      vec2 smear = vec2(0.1, 0.42) * slope * min(0.2 + depth, 1.0) * (0.7 + 30.0 / (40.0 + eyeMeters));
      vec2 at = 0.5 + 0.5 * clip.xy / clip.w + smear;
      vec2 blur = vec2(0.3, 0.8) / vec2(textureSize(mirrorMap, 0));
      vec4 land = 0.5 * (textureLod(mirrorMap, at + blur, 0.0) + textureLod(mirrorMap, at - blur, 0.0));
      // Water far off that level would show the land in the wrong place.
      float fit = smoothstep(1.0, 0.3, abs(place.y - mirrorMeters) / (4.0 + 0.02 * eyeMeters));
      return vec4(land.rgb / max(land.a, 0.01), land.a * fit);
    }
  #endif

  vec3 mirroredSky(vec3 direction) {
    // At dawn and dusk the colour is taken from lower in the sky, where it is richest.
    direction = normalize(vec3(direction.x, abs(direction.y) * mix(1.0, 0.3, lowSun()), direction.z));
    #ifdef MIRROR
      return skyColour(direction);
    #else
      return skyGradient(direction);
    #endif
  }

  // Each ripple that has just the slope to mirror the sun flashes. Far off, where they blend, they are a soft path.
  float glitter(vec3 toEye, vec2 slope, float eyeMeters) {
    vec3 halfway = toEye + daylight.sunDirection;
    vec2 wanted = -halfway.xz / max(halfway.y, 0.02);
    vec2 miss = wanted - 3.0 * slope;
    float flash = saturate(1.0 - dot(miss, miss) / 0.0035);
    float path = 1.0 / (1.0 + 55.0 * dot(wanted, wanted));
    return 1.6 * flash * flash + path * path * min(0.25 + eyeMeters / 500.0, 0.7);
  }
`;

export const WATER_LOOK_GLSL = /* glsl */ `
  uniform vec3 oceanColour;

  // 0 while the sun is high, and 1 at dawn and dusk.
  float lowSun() { return smoothstep(0.5, 0.15, daylight.sunDirection.y); }

  ${SEA_GLSL}
  ${SURFACE}
  ${FOAM}
  ${REFLECTION}

  // The share of the bed's light that this depth of water absorbs.
  float absorption(float depth) { return 1.0 - exp(-max(depth, 0.0) / 2.2); }

  // What the water itself scatters back, under white light.
  vec3 bodyColour(float depth) {
    #ifdef PLANET
      return seaColour(oceanColour, depth);
    #else
      return mix(vec3(0.05, 0.44, 0.38), vec3(0.008, 0.105, 0.2), absorption(depth));
    #endif
  }

  // Under a low sun the horizon's colour takes over from the water's own.
  vec3 litBody(float depth, vec3 light) {
    return mix(bodyColour(depth) * light, 0.3 * linearOf(daylight.horizon), 0.55 * lowSun());
  }

  // The light that falls on a level surface.
  vec3 lightFromAbove(float sun) { return daylight.ambientAbove + daylight.sunColour * sun * max(daylight.sunDirection.y, 0.0); }

  // Far above water's real 2%, which would leave a lake seen from above with no sky in it.
  float reflectance(float facing, float gust) {
    float grazing = 1.0 - saturate(facing);
    #ifdef RIVER
      // A current is too rough to turn into a mirror at a low angle.
      const float MOST = 0.55;
    #else
      const float MOST = 0.85;
    #endif
    return mix(mix(0.06, 0.36, lowSun()) + 0.09 * gust, MOST, grazing * grazing * grazing * mix(grazing, 1.0, lowSun()));
  }

  // Lays a colour with this opacity over another, whose colour is multiplied by its own.
  vec4 covered(vec4 beneath, vec3 colour, float opacity) { return mix(beneath, vec4(colour, 1.0), opacity); }
`;
