import { Color, Vector2, type IUniform } from 'three';
import { AUTOMATIC_GROUND, COVER_COLOURS, PALETTES, type Shading } from '../core';
import { ROAD_SURFACE_GLSL } from './road-surface';

const { shoreMeters, rockSteepness, rockAltitudes, rockByAltitude, snowAltitude, snowBySteepness } = AUTOMATIC_GROUND;
const linear = (hex: number): string =>
  `vec3(${new Color(hex)
    .toArray()
    .map((channel) => channel.toFixed(4))
    .join()})`;

export const GROUND_LOOK_GLSL = /* glsl */ `
  uniform vec3 palette[7];
  uniform vec2 valleyAndSummit;
  uniform lowp sampler2DArray paintMap, tileMap;
  uniform vec4 paintPages, tilePages;
  ${ROAD_SURFACE_GLSL}

  // What the materials below need to know about one point of the ground.
  struct GroundPoint {
    vec3 place;
    vec2 grid;
    // The noise texture at two scales: 130 cells and 13 m.
    vec4 broadNoise;
    vec4 fineNoise;
    // Noise around 0, which roughens the borders between materials.
    float edgeNoise;
    // The width of those borders. It grows with distance, so that they do not shimmer.
    float softness;
    // 0 on level ground and 1 on a wall.
    float steepness;
    // Negative in hollows and positive on crests.
    float convexity;
    // 0 in the valleys and 1 on the summits, give or take some noise.
    float altitude;
  };

  GroundPoint groundPointAt(vec3 place, vec4 light, float eyeMeters) {
    vec4 broadNoise = texture(noiseMap, mat2(0.8, 0.6, -0.6, 0.8) * place.xz / (130.0 * cellMeters));
    vec4 fineNoise = texture(noiseMap, (place.xz + place.y * vec2(0.5, -1.3)) / 13.0);
    // The fine noise fades with distance, where its repeats would show as a pattern.
    fineNoise = mix(fineNoise, vec4(0.5), smoothstep(500.0, 1200.0, eyeMeters));

    GroundPoint point;
    point.place = place;
    point.grid = clamp(gridOf(place.xz), vec2(0.0), lastVertex);
    point.broadNoise = broadNoise;
    point.fineNoise = fineNoise;
    point.edgeNoise = 0.65 * broadNoise.b + 0.35 * fineNoise.g - 0.5;
    point.softness = 0.003 + 0.00003 * eyeMeters / cellMeters;
    point.steepness = 1.0 - groundNormal(light).y;
    point.convexity = light.w - 0.5;
    point.altitude = (place.y - valleyAndSummit.x) / (valleyAndSummit.y - valleyAndSummit.x) + 0.2 * (broadNoise.g - 0.5);
    return point;
  }

  // Like step(), with a linear ramp of this width. It keeps borders as crisp as the facets of the models.
  float softStep(float edge, float value, float width) {
    return saturate((value - edge) / width + 0.5);
  }

  // Light and dark patches in the grass, from about 0 to 1.
  float grassPatches(GroundPoint point) {
    vec4 broad = point.broadNoise;
    vec4 fine = point.fineNoise;
    return 0.62 * broad.g + 0.2 * broad.b + 0.12 * fine.g + 0.06 * fine.b + 0.2 * point.convexity;
  }

  // The blend between the two colours of grass: a smooth ramp with three visible steps in it.
  float grassTone(GroundPoint point) {
    float patches = grassPatches(point);
    float steps = softStep(0.4, patches, point.softness)
      + softStep(0.48, patches, point.softness)
      + softStep(0.57, patches, point.softness);
    return 0.5 * smoothstep(0.25, 0.7, patches) + 0.16 * steps;
  }

  vec3 grassColour(GroundPoint point) {
    vec3 lowland = mix(palette[0], palette[1], grassTone(point));
    vec3 colour = mix(lowland, palette[2], 0.8 * smoothstep(0.28, 0.55, point.altitude));
    return colour * (0.92 + 0.06 * softStep(0.55, point.fineNoise.b, 8.0 * point.softness) + 0.1 * point.fineNoise.a);
  }

  // Sand is darker where it is wet.
  vec3 sandColour(GroundPoint point, float aboveWater) {
    return palette[3] * (0.9 + 0.16 * point.fineNoise.a) * mix(0.72, 1.0, smoothstep(-0.1, 0.2, aboveWater));
  }

  // 0 and 1 in alternate, roughly level bands of rock.
  float rockStratum(GroundPoint point) {
    float layers = point.place.y / (3.0 * cellMeters) + 3.0 * point.broadNoise.g + 0.2 * point.fineNoise.g;
    return softStep(0.25, abs(fract(layers) - 0.5), 8.0 * point.softness);
  }

  vec3 rockColour(GroundPoint point) {
    vec4 fine = point.fineNoise;
    float lightness = saturate(0.46 + 0.14 * rockStratum(point) + 0.8 * point.convexity + 0.5 * (fine.r - 0.5));
    return mix(palette[4], palette[5], lightness) * (0.9 + 0.12 * fine.b + 0.08 * fine.a);
  }

  // A brightness near 1, which gives flat colours some texture.
  float surfaceGrain(GroundPoint point) {
    return 0.86 + 0.14 * point.fineNoise.a + 0.14 * softStep(0.5, point.fineNoise.b, 8.0 * point.softness);
  }

  // Grass, with sand along the shore, rock on steep ground and snow on the heights.
  vec4 automaticLook(GroundPoint point, vec3 rock, float aboveWater) {
    float sandShare = softStep(aboveWater + point.edgeNoise, ${shoreMeters}, 12.0 * point.softness);
    float rockiness = point.steepness + 0.1 * point.edgeNoise
      + ${rockByAltitude} * smoothstep(${rockAltitudes.join()}, point.altitude);
    float rockShare = softStep(${rockSteepness}, rockiness, 1.5 * point.softness);
    float snowiness = point.altitude + 0.16 * point.edgeNoise - ${snowBySteepness} * point.steepness;
    float snowShare = softStep(${snowAltitude}, snowiness, point.softness);

    vec3 colour = mix(grassColour(point), sandColour(point, aboveWater), sandShare);
    colour = mix(colour, rock, rockShare);
    colour = mix(colour, palette[6], snowShare);
    return vec4(colour, mix(1.0 - sandShare, -1.0, max(rockShare, snowShare)));
  }

  // The colours of a Warcraft map's tile types, with ledges of rock on its cliffs. A green tile counts as grass.
  vec4 warcraftLook(GroundPoint point, vec3 rock) {
    vec4 fine = point.fineNoise;
    // Each vertex holds its tile type up to a ragged border halfway to the next.
    vec2 border = smoothstep(0.3, 0.7, fract(point.grid) + 0.55 * (fine.gb - 0.5));
    vec3 tile = pow(blendIn(tileMap, tilePages, floor(point.grid) + border).rgb, vec3(2.2));
    float isGrass = step(1.3 * max(tile.r, tile.b), tile.g);
    vec4 look = vec4(tile * surfaceGrain(point) * (0.88 + 0.24 * grassPatches(point)), isGrass);

    bool isCliff = valueIn(tileMap, tilePages, floor(point.grid)).a > 0.5;
    if (isCliff) {
      float ledge = softStep(0.5, fract(point.place.y / 0.67 + 0.9 * fine.r), 20.0 * point.softness);
      float cliffShare = softStep(0.06, point.steepness + 0.1 * (fine.g - 0.5), 4.0 * point.softness);
      look = mix(look, vec4(rock * mix(0.42, 0.8, ledge), -1.0), cliffShare);
    }
    return look;
  }

  // The colours of a level cut from a planet. The planet has coloured its cliffs, so only steep grass turns to rock.
  vec4 planetLook(GroundPoint point, vec3 rock) {
    vec4 fine = point.fineNoise;
    vec2 jittered = clamp(point.grid + 0.8 * (fine.gb - 0.5), vec2(0.0), lastVertex);
    vec3 colour = pow(blendIn(tileMap, tilePages, jittered).rgb, vec3(2.2));
    float grassShare = smoothstep(1.05, 1.3, colour.g / max(max(colour.r, colour.b), 1e-3));
    float cliffShare = softStep(0.24, point.steepness + 0.1 * point.edgeNoise, 4.0 * point.softness);
    float cliffGrain = 1.0 + cliffShare * (0.14 * rockStratum(point) + 0.4 * (fine.r - 0.5));
    float brightness = surfaceGrain(point) * (0.95 + 0.14 * grassTone(point)) * cliffGrain;
    return vec4(mix(colour * brightness, 0.8 * rock, grassShare * cliffShare), mix(grassShare, -1.0, cliffShare));
  }

  // Lays the painted grass, dirt, rock and sand, which are the paint's four channels, over a look.
  vec4 withPaint(vec4 look, GroundPoint point, vec3 rock) {
    vec4 fine = point.fineNoise;
    vec4 paint = blendIn(paintMap, paintPages, point.grid);
    // Noise and then a cube let the strongest material win along a ragged edge.
    vec4 shares = max(paint * (1.0 + 0.9 * vec4(fine.g - 0.5, 0.5 - fine.g, fine.r - 0.5, fine.b - 0.5)), 1e-3);
    shares *= shares * shares;
    shares /= dot(shares, vec4(1.0));

    vec3 grass = mix(${linear(PALETTES.meadow[0]!)}, ${linear(PALETTES.meadow[1]!)}, grassTone(point));
    vec3 dirt = ${linear(COVER_COLOURS.dirt)} * (0.8 + 0.4 * fine.g);
    vec3 sand = ${linear(COVER_COLOURS.sand)};
    vec3 colour = (shares.x * grass + shares.y * dirt + shares.w * sand) * surfaceGrain(point) + shares.z * rock;
    float coverage = dot(paint, vec4(1.0)) * (1.0 + 1.3 * point.edgeNoise);
    return mix(look, vec4(colour, shares.x - shares.z), smoothstep(0.2, 0.62, coverage));
  }

  // A look has the ground's colour in rgb and its kind in a: 1 on grass, 0 on sand, and -1 on rock or snow.
  vec4 groundLook(vec3 place, vec4 light, float aboveWater, vec4 pixel, float eyeMeters) {
    GroundPoint point = groundPointAt(place, light, eyeMeters);
    vec3 rock = rockColour(point);
    #if defined(COLOURS)
      vec4 look = planetLook(point, rock);
    #elif defined(TILES)
      vec4 look = warcraftLook(point, rock);
    #else
      vec4 look = automaticLook(point, rock, aboveWater);
    #endif
    #ifdef PAINT
      look = withPaint(look, point, rock);
    #endif
    #ifdef ROADS
      look = withRoads(look, place.xz, point.fineNoise, pixel);
    #endif
    float occlusion = mix(0.8, 1.0, smoothstep(0.15, 0.5, light.w));
    return vec4(look.rgb * occlusion, look.a);
  }

  // The look as the camera sees it. A bake has no camera, and names the distance itself.
  vec4 groundLook(vec3 place, vec4 light, float aboveWater, vec4 pixel) {
    return groundLook(place, light, aboveWater, pixel, distance(place, cameraPosition));
  }
`;

export interface GroundLook {
  readonly uniforms: Record<string, IUniform>;
  sync(shading: Shading): void;
}

export function createGroundLook(): GroundLook {
  const palette = PALETTES.meadow.map(() => new Color());
  const bands = new Vector2();
  return {
    uniforms: { palette: { value: palette }, valleyAndSummit: { value: bands } },
    sync({ climate, valleyMeters, summitMeters }) {
      palette.forEach((colour, index) => colour.set(PALETTES[climate][index]!));
      bands.set(valleyMeters, summitMeters);
    },
  };
}
