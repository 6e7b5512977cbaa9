// What `patchMaterial` adds to every lit material. Above Low, that is shadows near and far, the shade of clouds, contact
// shade and haze.

const SHADE_GLSL = /* glsl */ `
  #if defined(RICH_LIGHT) && defined(USE_SHADOWMAP) && NUM_DIR_LIGHT_SHADOWS == 3
    #define HAS_THREE_MAPS

    // 1 well inside a map, and 0 at its border.
    float insideMap(vec3 at) { return smoothstep(0.5, 0.44, max3(abs(at - 0.5))); }

    float softShadow(sampler2DShadow map, vec2 texels, vec3 at) {
      vec3 slant = vec3(vec2(0.75, 0.3) / texels, 0.0);
      vec3 across = vec3(-slant.y, slant.x, 0.0);
      return 0.25 * (texture(map, at + slant) + texture(map, at - slant) + texture(map, at + across) + texture(map, at - across));
    }

    // The share of the sun's light that things let through.
    float sunPastThings() {
      vec3 nearAt = vDirectionalShadowCoord[0].xyz;
      vec3 farAt = vDirectionalShadowCoord[1].xyz;
      float nearSun = softShadow(directionalShadowMap[0], directionalLightShadows[0].shadowMapSize, nearAt);
      float farSun = softShadow(directionalShadowMap[1], directionalLightShadows[1].shadowMapSize, farAt);
      float sun = mix(mix(1.0, farSun, insideMap(farAt)), nearSun, insideMap(nearAt));
      return mix(1.0, sun, directionalLightShadows[0].shadowIntensity);
    }

    // The share of a disc around this place that has open sky above it. The taps lie on a spiral.
    float openSky() {
      const int TAPS = 12;
      const float GOLDEN_ANGLE = 2.39996;
      vec3 at = vDirectionalShadowCoord[2].xyz;
      float radius = directionalLightShadows[2].shadowRadius / directionalLightShadows[2].shadowMapSize.x;
      float open = 0.0;
      for (int tap = 0; tap < TAPS; tap++) {
        float outward = radius * (float(tap) + 0.5) / float(TAPS);
        float angle = float(tap) * GOLDEN_ANGLE;
        // Taps rise as they spread, so that a slope does not shade itself.
        open += texture(directionalShadowMap[2], at + outward * vec3(cos(angle), sin(angle), -0.15));
      }
      return mix(1.0, open / float(TAPS), insideMap(at));
    }
  #endif`;

const SKIP_BUILT_IN_SHADOWS = /* glsl */ `
  #ifdef HAS_THREE_MAPS
    #undef getShadow
    #define getShadow(map, size, intensity, bias, radius, at) 1.0
  #endif`;

const APPLY_SHADE = /* glsl */ `
  // Grass and leaves stand up into a low sun, so land at dusk glows where a flat surface would be dull.
  float facesSun = saturate(dot(normal, mat3(viewMatrix) * daylight.sunDirection));
  reflectedLight.directDiffuse *= (1.0 + daylight.grazingGain) / (1.0 + daylight.grazingGain * facesSun);
  #ifdef RICH_LIGHT
    vec3 shadedFromEye = -vViewPosition * mat3(viewMatrix);
    float sunShare = cloudShade(cameraPosition + shadedFromEye);
    float skyShare = 1.0;
    #ifdef HAS_THREE_MAPS
      // A wall is shaded less than the ground, or every house would be dark under its own roof.
      float facesUp = saturate((normal * mat3(viewMatrix)).y);
      skyShare = mix(1.0, smoothstep(0.25, 1.0, openSky()), mix(0.15, 0.6, facesUp));
      sunShare *= sunPastThings() * mix(1.0, skyShare, 0.75 * facesUp);
    #endif
    reflectedLight.directDiffuse *= sunShare;
    reflectedLight.directSpecular *= sunShare;
    reflectedLight.indirectDiffuse *= skyShare;
    reflectedLight.indirectSpecular *= skyShare;
    // By moonlight the eye loses colour, and sees blue.
    const vec3 LUMINANCE = vec3(0.2126, 0.7152, 0.0722);
    const vec3 NIGHT_BLUE = vec3(0.6, 1.05, 2.1);
    reflectedLight.directDiffuse = mix(reflectedLight.directDiffuse, NIGHT_BLUE * dot(reflectedLight.directDiffuse, LUMINANCE), 0.5 * daylight.stars);
  #endif`;

const APPLY_HAZE = /* glsl */ `
  #ifdef RICH_LIGHT
    gl_FragColor.rgb = withHaze(gl_FragColor.rgb, shadedFromEye);
  #endif`;

/** Code to run after the chunk of three's that each key names. */
export const SHADE_CHUNKS = {
  shadowmap_pars_fragment: SHADE_GLSL,
  emissivemap_fragment: SKIP_BUILT_IN_SHADOWS,
  aomap_fragment: APPLY_SHADE,
  opaque_fragment: APPLY_HAZE,
};
