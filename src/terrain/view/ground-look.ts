// The ground's colour and relief in a shader. It applies the limits of core/cover.ts and the tones of core/materials.
// core/bake follows how it looks from afar, so change them together.
import { LAYER_ORDER, MATERIALS, PROMINENCE, SPREAD, STEEP_TILE, TONE, type Material } from '../core';
import { GROUND_POINT_GLSL } from './ground-point';
import { MATERIAL_UNIFORMS_GLSL } from './material-uniforms';
import { PATTERN_LAYERS_GLSL } from './patterns';
import { PICTURE_GLSL } from './picture-map';
import { ROAD_SURFACE_GLSL } from './road-surface';
import { MOISTURE_GLSL } from './moisture-map';

const vec3 = (values: readonly number[]): string => `vec3(${values.join()})`;

/**
 * A line for each material, given its index. The lines are written out because software WebGL is slow to index an array
 * in a loop, and those of the last three are compiled only for a level that uses them.
 */
function forEachMaterial(line: (index: number) => string, order: readonly Material[] = MATERIALS): string {
  const lines = order.map((id) => {
    const text = line(MATERIALS.indexOf(id));
    return id.startsWith('extra') ? `\n#ifdef EXTRA_MATERIALS\n${text}\n#endif\n` : text;
  });
  return lines.join('\n');
}

const SHARES_GLSL = /* glsl */ `
  // The first four materials are column 0, and the others column 1.
  #define Shares mat2x4
  #define shareIn(shares, index) shares[index / 4][index % 4]

  // What the rules are applied to. The widths are those of the borders, which grow with distance lest they shimmer.
  struct Site {
    float steepness;
    float altitude;
    float aboveWater;
    // How much a material that spreads uphill does so here, and how much one that slides off cliffs does.
    float highness;
    float slippiness;
    float width;
  };

  Site siteOf(GroundPoint point, Rock rock) {
    float steepness = 1.0 - point.normal.y;
    // On rocky slopes, grass and snow settle on the facets that face up.
    float facetSteepness = 1.0 - normalize(point.normal + 0.3 * smoothstep(0.08, 0.28, steepness) * rock.broadTilt).y;
    Site site;
    site.steepness = facetSteepness + min(steepness, 0.2) * 0.6 * point.edgeNoise;
    site.altitude = point.altitude + 0.025 * point.edgeNoise;
    site.slippiness = site.steepness - 0.3 * (point.edgeNoise + point.broadNoise.x);
    // A shore swells into beaches and thins out between them.
    site.aboveWater = point.aboveWater + 0.8 * point.edgeNoise + clamp(4.5 * point.broadNoise.x, -0.9, 0.6);
    site.highness = smoothstep(${SPREAD.fromAltitude}, ${SPREAD.toAltitude}, site.altitude + 0.15 * point.broadNoise.x);
    site.width = 0.005 + 0.00004 * point.eyeMeters / cellMeters;
    return site;
  }

  float shareWithin(vec4 limits, vec4 extras, Site site) {
    vec4 inside = vec4(
      site.steepness + extras.y * site.highness - limits.x,
      limits.y - site.steepness,
      site.altitude - extras.z * site.slippiness - limits.z,
      limits.w - site.altitude);
    // A border narrows on gentle ground, where a degree is very little steepness.
    vec4 widths = min(vec4(site.width), vec4(abs(limits.xy) + 1e-6, 1.0, 1.0));
    vec4 shares = saturate(inside / widths + 0.5);
    return shares.x * shares.y * shares.z * shares.w * softStep(site.aboveWater, extras.x, 14.0 * site.width);
  }

  Shares automaticShares(Site site) {
    Shares shares = Shares(0.0);
    float uncovered = 1.0;
    ${forEachMaterial(
      (
        index,
      ) => `shareIn(shares, ${index}) = uncovered * shareWithin(materialLimits[${index}], materialExtras[${index}], site);
      uncovered -= shareIn(shares, ${index});`,
      [...LAYER_ORDER].reverse(),
    )}
    ${forEachMaterial((index) => `shareIn(shares, ${index}) += uncovered * materialExtras[${index}].w;`)}
    return shares;
  }

  // Lays the paint over the shares, and returns how much it covers.
  float layPaint(inout Shares shares, GroundPoint point) {
    vec4 first = blendIn(paintMap, paintPages, point.grid);
    vec4 second = vec4(0.0);
    #ifdef MORE_PAINT
      second = blendIn(morePaintMap, morePaintPages, point.grid);
    #endif
    float raggedness = 0.5 * point.farScatter.r + 0.7 * point.nearScatter.r + 0.45 * point.fine.r;
    float cover = smoothstep(0.3, 0.52, dot(first + second, vec4(1.0)) * (1.0 + 1.2 * raggedness));
    // Noise and then a high power let the strongest material win along a ragged edge.
    vec4 luck = vec4(raggedness, -raggedness, point.nearScatter.b, -point.nearScatter.b);
    first = pow(first * (1.0 + luck) + 0.02, vec4(6.0));
    second = pow(second * (1.0 + luck.wzyx) + 0.02, vec4(6.0));
    shares = shares * (1.0 - cover) + Shares(first, second) * (cover / dot(first + second, vec4(1.0)));
    return cover;
  }
`;

const TILES_GLSL = /* glsl */ `
  // The colour that a Warcraft map or a planet gives the ground, and in a the share that turns to rock.
  vec4 tileColour(GroundPoint point, Site site) {
    vec2 jitter = vec2(point.farScatter.r + 0.5 * point.nearScatter.r, point.farScatter.b + 0.5 * point.fine.r);
    #ifdef COLOURS
      vec3 colour = pow(blendIn(tileMap, tilePages, clamp(point.grid + 0.8 * jitter, vec2(0.0), lastVertex)).rgb, vec3(2.2));
      return vec4(colour, softStep(${STEEP_TILE}, site.steepness, 2.0 * site.width));
    #else
      // Each vertex holds its tile type up to a ragged border halfway to the next.
      vec2 border = smoothstep(0.4, 0.6, fract(point.grid) + 0.55 * jitter);
      vec3 colour = pow(blendIn(tileMap, tilePages, floor(point.grid) + border).rgb, vec3(2.2));
      float isCliff = step(0.5, valueIn(tileMap, tilePages, floor(point.grid)).a);
      return vec4(colour, isCliff * softStep(0.06, site.steepness, 2.0 * site.width));
    #endif
  }

  // What the colour of a Warcraft map is multiplied by. Level lines make ledges on a cliff, and treads on a paler ramp.
  float stepShade(GroundPoint point, float rockShare) {
    float kind = valueIn(tileMap, tilePages, floor(point.grid)).a;
    float isRamp = step(0.1, kind) * step(kind, 0.5);
    float wobble = point.nearScatter.r + 0.5 * point.fine.r;
    float lines = mix(1.6 * point.place.y + 0.35 * wobble + 0.9 * point.farScatter.r, 3.0 * point.place.y + 0.25 * wobble, isRamp);
    float underEdge = smoothstep(0.55, 0.85, fract(lines)) * smoothstep(1.0, 0.92, fract(lines));
    float nearness = smoothstep(0.5, 0.15, point.pixelMeters);
    return 1.0 + 0.4 * isRamp - (0.5 * rockShare + 0.55 * isRamp) * mix(0.25, underEdge, nearness);
  }
`;

const BLEND_GLSL = /* glsl */ `
  // The sum of the materials at a point, each by its share. See materialPatterns and materialKinds.
  struct Blend {
    vec3 colour;
    vec4 patterns;
    vec4 kinds;
  };

  // The user's own texture. Two planes are blended, so that it does not stretch on a cliff.
  vec3 textureColour(GroundPoint point, vec3 layerAndScale) {
    vec3 facing = abs(point.normal);
    vec2 scale = layerAndScale.yz;
    vec3 weights = pow(facing / max3(facing), vec3(12.0));
    vec3 colour = vec3(0.0);
    #define onPlane(axes, flip) textureGrad(textureMap, vec3(point.place.axes * scale * flip, layerAndScale.x), point.right.axes * scale, point.up.axes * scale).rgb
    if (weights.y > 0.004) colour += weights.y * onPlane(xz, 1.0);
    if (weights.x > 0.004) colour += weights.x * onPlane(zy, vec2(-sign(point.normal.x), -1.0));
    if (weights.z > 0.004) colour += weights.z * onPlane(xy, vec2(sign(point.normal.z), -1.0));
    return colour / dot(weights, vec3(1.0));
  }

  vec3 materialColour(GroundPoint point, vec3 colour, vec3 layerAndScale, float share) {
    #ifdef TEXTURES
      if (layerAndScale.x >= 0.0 && share > 0.002) return textureColour(point, layerAndScale);
    #endif
    return colour;
  }

  Blend blendOf(Shares shares, GroundPoint point) {
    Blend blend = Blend(vec3(0.0), vec4(0.0), vec4(0.0));
    float share;
    ${forEachMaterial(
      (index) => `share = shareIn(shares, ${index});
      blend.colour += share * materialColour(point, materialColours[${index}], materialTextures[${index}], share);
      blend.patterns += share * materialPatterns[${index}];
      blend.kinds += share * materialKinds[${index}];`,
    )}
    return blend;
  }

  // Green ground is turf and white ground snow. Cliffs have the rock's colour, but on a planet only where they were green.
  Blend blendOfTile(vec4 tile, GroundPoint point) {
    float greenness = smoothstep(1.05, 1.3, tile.g / max(max(tile.r, tile.b), 1e-3));
    float whiteness = smoothstep(0.5, 0.7, min(tile.r, tile.b));
    float recoloured = tile.a;
    #ifdef COLOURS
      recoloured *= greenness;
    #endif
    vec3 rock = 0.8 * materialColour(point, materialColours[2], materialTextures[2], recoloured);
    float soft = 1.0 - tile.a;
    float soil = (1.0 - greenness) * (1.0 - whiteness);
    return Blend(
      mix(tile.rgb, rock, recoloured),
      soft * vec4(greenness, 0.9 * soil, 0.2 * (1.0 - greenness), 0.0),
      vec4(soft * greenness, 0.0, tile.a, soft * whiteness));
  }

  // What turf's colour is multiplied by. It is lush in hollows and by water, and dry on rises and heights.
  vec3 turfShade(GroundPoint point) {
    float prominence = point.prominence - 0.7 * smoothstep(4.4, 1.0, point.aboveWater);
    float clumps = 1.2 * point.farScatter.r + 0.7 * point.nearScatter.r;
    // Drifts of paler grass, with a crisp and ragged border.
    float driftNoise = point.broadNoise.y + 0.35 * point.farScatter.b + 0.3 * point.farScatter.r + 0.1 * point.tone;
    float drift = softStep(0.06, driftNoise, 0.05 + 0.05 * point.pixelMeters) - 0.33;
    float tone = min(point.tone + ${PROMINENCE.turfTone} * prominence, ${TONE.maxTurfTone});
    tone += 0.5 * point.convexity + 0.7 * point.broadNoise.y + clumps + 0.3 * drift;
    vec3 shade = 1.0 + clamp(tone, -1.4, 1.2) * ${vec3(TONE.turfSwing)};
    #if !defined(COLOURS) && !defined(TILES)
      float dryness = smoothstep(${TONE.dryRange.join()}, prominence + point.tone + 0.3 * drift + 0.7 * clumps);
      dryness = max(dryness, smoothstep(${TONE.uplandAltitudes.join()}, point.altitude));
      shade *= mix(vec3(1.0), ${vec3(TONE.dryTint)}, dryness);
    #endif
    return shade;
  }

  vec3 shadedColour(Blend blend, GroundPoint point, Site site, Rock rock) {
    // A pattern seen from above would smear down a wall, so it fades there.
    float levelness = smoothstep(0.3, 0.6, point.normal.y);
    // Ripples come and go over wide patches, which hides their repeats.
    vec4 strengths = vec4(1.0, 1.0, 1.4 * smoothstep(-0.15, 0.15, point.farScatter.b + point.broadNoise.y), 1.0);
    float detail = dot(blend.patterns * strengths, point.fine) + 1.5 * blend.kinds.y * point.nearScatter.g;
    detail += (0.22 * blend.patterns.y + 0.25 * blend.patterns.z + 0.2 * blend.kinds.y) * point.farScatter.r;
    vec3 shade = mix(1.0 + point.tone * ${vec3(TONE.otherSwing)}, turfShade(point), blend.kinds.x);
    shade *= mix(vec3(1.0), rock.shade, blend.kinds.z) * (1.0 + levelness * detail);
    // Ground is darker where it is wet.
    shade *= mix(0.7, 1.0, smoothstep(0.0, 0.22, point.aboveWater + 0.2 * point.edgeNoise));
    // Turf thins and dries on the steep ground around rock.
    shade *= 1.0 + blend.kinds.x * smoothstep(0.1, 0.24, site.steepness) * vec3(0.16, -0.04, 0.12);
    // Turf casts a thin shade along its border, which makes it stand above what it meets.
    shade *= 1.0 - 1.3 * blend.kinds.x * (1.0 - blend.kinds.x) * smoothstep(120.0, 20.0, point.eyeMeters);
    float flower = (point.nearScatter.a + 0.5) * smoothstep(0.08, 0.2, point.farScatter.b) * step(0.99, blend.kinds.x);
    return mix(blend.colour * shade, point.tone > 0.0 ? vec3(0.85, 0.7, 0.14) : vec3(0.8, 0.8, 0.72), flower);
  }
`;

export const GROUND_LOOK_GLSL = /* glsl */ `
  uniform lowp sampler2DArray paintMap, morePaintMap, tileMap;
  uniform vec4 paintPages, morePaintPages, tilePages;
  ${MATERIAL_UNIFORMS_GLSL}
  ${PATTERN_LAYERS_GLSL}
  ${MOISTURE_GLSL}
  ${GROUND_POINT_GLSL}
  ${SHARES_GLSL}
  ${TILES_GLSL}
  ${BLEND_GLSL}
  ${PICTURE_GLSL}

  struct GroundSurface {
    // The colour in rgb, and the kind in a: 1 on turf, -1 on rock or snow, and 0 on the rest.
    vec4 look;
    // To add to the ground's normal.
    vec3 tilt;
  };

  ${ROAD_SURFACE_GLSL}

  #ifdef PICTURE
  // A map's picture has its own shading, so only what is painted over it takes the materials'.
  GroundSurface groundSurface(GroundPoint point) {
    GroundSurface surface = GroundSurface(vec4(pictureColour(point), 0.0), vec3(0.0));
    #ifdef PAINT
      Rock rock = rockAt(point);
      Shares shares = Shares(0.0);
      float bare = 1.0 - layPaint(shares, point);
      Blend paint = blendOf(shares, point);
      vec3 colour = bare * surface.look.rgb + shadedColour(paint, point, siteOf(point, rock), rock);
      surface = GroundSurface(vec4(colour, paint.kinds.x - paint.kinds.z - paint.kinds.w), rock.tilt * paint.kinds.z);
    #endif
    #ifdef ROADS
      layRoads(surface, point);
    #endif
    return surface;
  }
  #else
  GroundSurface groundSurface(GroundPoint point) {
    Rock rock = rockAt(point);
    Site site = siteOf(point, rock);
    #if defined(COLOURS) || defined(TILES)
      Blend blend = blendOfTile(tileColour(point, site), point);
      #ifdef TILES
        blend.colour *= stepShade(point, blend.kinds.z);
      #endif
      #ifdef PAINT
        Shares shares = Shares(0.0);
        float bare = 1.0 - layPaint(shares, point);
        Blend paint = blendOf(shares, point);
        blend = Blend(bare * blend.colour + paint.colour, bare * blend.patterns + paint.patterns, bare * blend.kinds + paint.kinds);
      #endif
    #else
      Shares shares = automaticShares(site);
      #ifdef PAINT
        layPaint(shares, point);
      #endif
      Blend blend = blendOf(shares, point);
    #endif

    GroundSurface surface;
    surface.look = vec4(shadedColour(blend, point, site, rock), blend.kinds.x - blend.kinds.z - blend.kinds.w);
    // Snow softens the rock under it, and is smooth where it lies deep.
    surface.tilt = rock.tilt * (blend.kinds.z + 0.8 * blend.kinds.w * min(site.steepness, 0.4));
    #ifdef ROADS
      layRoads(surface, point);
    #endif
    surface.look.rgb *= mix(0.8, 1.0, smoothstep(-0.35, 0.0, point.convexity));
    return surface;
  }
  #endif
`;
