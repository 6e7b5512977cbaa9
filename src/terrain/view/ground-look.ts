import { Color, Vector2, type IUniform } from 'three';
import { AUTOMATIC_GROUND, COVER_COLOURS, PALETTES, type Shading } from '../core';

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

  // An edge as crisp as the facets of the models. Its softness grows with distance, so that it does not shimmer.
  float past(float edge, float value, float softness) { return saturate((value - edge) / softness + 0.5); }

  // rgb: the colour, by slope, height and shore or by a Warcraft map's tiles or a planet's colours, under any paint. a: 1 on turf, 0 on sand and -1 on rock or snow.
  vec4 groundLook(vec3 place, vec4 light, float aboveWater) {
    vec4 broad = texture(noiseMap, mat2(0.8, 0.6, -0.6, 0.8) * place.xz / (130.0 * cellMeters));
    vec4 close = texture(noiseMap, (place.xz + place.y * vec2(0.5, -1.3)) / 13.0);
    float farMeters = distance(place, cameraPosition), soft = 0.003 + 0.00003 * farMeters / cellMeters;
    // From afar its repeats would show as a pattern.
    close = mix(close, vec4(0.5), smoothstep(500.0, 1200.0, farMeters));
    float steepness = 1.0 - groundNormal(light).y, crest = light.w - 0.5;
    float altitude = (place.y - valleyAndSummit.x) / (valleyAndSummit.y - valleyAndSummit.x) + 0.2 * (broad.g - 0.5);
    float ragged = 0.65 * broad.b + 0.35 * close.g - 0.5;

    float sward = 0.62 * broad.g + 0.2 * broad.b + 0.12 * close.g + 0.06 * close.b + 0.2 * crest;
    float tone = 0.5 * smoothstep(0.25, 0.7, sward) + 0.16 * (past(0.4, sward, soft) + past(0.48, sward, soft) + past(0.57, sward, soft));
    vec3 colour = mix(mix(palette[0], palette[1], tone), palette[2], 0.8 * smoothstep(0.28, 0.55, altitude));
    colour *= 0.92 + 0.06 * past(0.55, close.b, 8.0 * soft) + 0.1 * close.a;

    float shore = past(aboveWater + ragged, ${shoreMeters}, 12.0 * soft);
    colour = mix(colour, palette[3] * (0.9 + 0.16 * close.a) * mix(0.72, 1.0, smoothstep(-0.1, 0.2, aboveWater)), shore);

    float rock = past(${rockSteepness}, steepness + 0.1 * ragged + ${rockByAltitude} * smoothstep(${rockAltitudes.join()}, altitude), 1.5 * soft);
    float stratum = past(0.25, abs(fract(place.y / (3.0 * cellMeters) + 3.0 * broad.g + 0.2 * close.g) - 0.5), 8.0 * soft);
    vec3 stone = mix(palette[4], palette[5], saturate(0.46 + 0.14 * stratum + 0.8 * crest + 0.5 * (close.r - 0.5)));
    stone *= 0.9 + 0.12 * close.b + 0.08 * close.a;
    colour = mix(colour, stone, rock);

    float snow = past(${snowAltitude}, altitude + 0.16 * ragged - ${snowBySteepness} * steepness, soft);
    vec4 look = vec4(mix(colour, palette[6], snow), mix(1.0 - shore, -1.0, max(rock, snow)));

    vec2 grid = clamp(gridOf(place.xz), vec2(0.0), lastVertex);
    float grain = 0.86 + 0.14 * close.a + 0.14 * past(0.5, close.b, 8.0 * soft);
    #ifdef TILES
      // Each vertex holds its tile type up to a ragged border halfway to the next.
      vec2 border = smoothstep(0.3, 0.7, fract(grid) + 0.55 * (close.gb - 0.5));
      vec3 tile = pow(blendIn(tileMap, tilePages, floor(grid) + border).rgb, vec3(2.2));
      look = vec4(tile * grain * (0.88 + 0.24 * sward), step(1.3 * max(tile.r, tile.b), tile.g));
      if (valueIn(tileMap, tilePages, floor(grid)).a > 0.5) {
        float ledge = past(0.5, fract(place.y / 0.67 + 0.9 * close.r), 20.0 * soft);
        float face = past(0.06, steepness + 0.1 * (close.g - 0.5), 4.0 * soft);
        look = mix(look, vec4(stone * mix(0.42, 0.8, ledge), -1.0), face);
      }
    #endif
    #ifdef COLOURS
      // A planet has coloured its own cliffs, so only turf that is sculpted steep gives way to rock.
      vec3 own = pow(blendIn(tileMap, tilePages, clamp(grid + 0.8 * (close.gb - 0.5), vec2(0.0), lastVertex)).rgb, vec3(2.2));
      float turf = smoothstep(1.05, 1.3, own.g / max(max(own.r, own.b), 1e-3)), face = past(0.24, steepness + 0.1 * ragged, 4.0 * soft);
      float mottle = grain * (0.95 + 0.14 * tone) * (1.0 + face * (0.14 * stratum + 0.4 * (close.r - 0.5)));
      look = vec4(mix(own * mottle, 0.8 * stone, turf * face), mix(turf, -1.0, face));
    #endif
    #ifdef PAINT
      vec4 paint = blendIn(paintMap, paintPages, grid);
      float coat = dot(paint, vec4(1.0));
      // The stronger material wins along a ragged edge.
      vec4 shares = max(paint * (1.0 + 0.9 * vec4(close.g - 0.5, 0.5 - close.g, close.r - 0.5, close.b - 0.5)), 1e-3);
      shares *= shares * shares;
      shares /= dot(shares, vec4(1.0));
      vec3 grass = mix(${linear(PALETTES.meadow[0]!)}, ${linear(PALETTES.meadow[1]!)}, tone);
      vec3 dirt = ${linear(COVER_COLOURS.dirt)} * (0.8 + 0.4 * close.g), sand = ${linear(COVER_COLOURS.sand)};
      vec4 painted = vec4((shares.x * grass + shares.y * dirt + shares.w * sand) * grain + shares.z * stone, shares.x - shares.z);
      look = mix(look, painted, smoothstep(0.2, 0.62, coat * (1.0 + 1.3 * ragged)));
    #endif
    return vec4(look.rgb * mix(0.8, 1.0, smoothstep(0.15, 0.5, light.w)), look.a);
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
