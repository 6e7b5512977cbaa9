import { Color, Vector2, type IUniform } from 'three';
import type { Climate, Shading } from '../core';

/** Dark and light turf, upland, shore, dark and light rock, summit. */
const PALETTES: Readonly<Record<Climate, readonly number[]>> = {
  meadow: [0x4c8c3c, 0x93ba4a, 0xa6ab5a, 0xe0cd98, 0x66687a, 0xaaa298, 0xf2f5fa],
  snow: [0xc9d8e6, 0xeaeff3, 0xf0f2f4, 0x8f9aa2, 0x44526a, 0x7c8ea3, 0xf2f5fa],
  desert: [0xb98f55, 0xd6b677, 0xc99a62, 0xe3d2a2, 0x84503a, 0xb97c55, 0xe8d3ae],
  ash: [0x55575c, 0x74716c, 0x85796d, 0x8f8674, 0x34333b, 0x5d5760, 0xa9a4a0],
};

export const GROUND_LOOK_GLSL = /* glsl */ `
  uniform vec3 palette[7];
  uniform vec2 valleyAndSummit;

  // An edge as crisp as the facets of the models. Its softness grows with distance, so that it does not shimmer.
  float past(float edge, float value, float softness) { return saturate((value - edge) / softness + 0.5); }

  // rgb: the colour, by slope, height and shore. a: 1 on turf, 0 on sand and -1 on rock or snow.
  vec4 groundLook(vec3 place, vec4 light, float aboveWater) {
    vec4 broad = texture(noiseMap, mat2(0.8, 0.6, -0.6, 0.8) * place.xz / (130.0 * cellMeters));
    vec4 close = texture(noiseMap, (place.xz + place.y * vec2(0.5, -1.3)) / 13.0);
    float soft = 0.003 + 0.00003 * distance(place, cameraPosition) / cellMeters;
    float steepness = 1.0 - groundNormal(light).y, crest = light.w - 0.5;
    float altitude = (place.y - valleyAndSummit.x) / (valleyAndSummit.y - valleyAndSummit.x) + 0.2 * (broad.g - 0.5);
    float ragged = 0.65 * broad.b + 0.35 * close.g - 0.5;

    float sward = 0.62 * broad.g + 0.2 * broad.b + 0.12 * close.g + 0.06 * close.b + 0.2 * crest;
    float tone = 0.5 * smoothstep(0.25, 0.7, sward) + 0.16 * (past(0.4, sward, soft) + past(0.48, sward, soft) + past(0.57, sward, soft));
    vec3 colour = mix(mix(palette[0], palette[1], tone), palette[2], 0.8 * smoothstep(0.28, 0.55, altitude));
    colour *= 0.92 + 0.06 * past(0.55, close.b, 8.0 * soft) + 0.1 * close.a;

    float shore = past(aboveWater + ragged, 0.7, 12.0 * soft);
    colour = mix(colour, palette[3] * (0.9 + 0.16 * close.a) * mix(0.72, 1.0, smoothstep(-0.1, 0.2, aboveWater)), shore);

    float rock = past(0.225, steepness + 0.1 * ragged + 0.22 * smoothstep(0.36, 0.66, altitude), 1.5 * soft);
    float stratum = past(0.25, abs(fract(place.y / (3.0 * cellMeters) + 3.0 * broad.g + 0.2 * close.g) - 0.5), 8.0 * soft);
    vec3 stone = mix(palette[4], palette[5], saturate(0.46 + 0.14 * stratum + 0.8 * crest + 0.5 * (close.r - 0.5)));
    colour = mix(colour, stone * (0.9 + 0.12 * close.b + 0.08 * close.a), rock);

    float snow = past(0.64, altitude + 0.16 * ragged - 0.28 * steepness, soft);
    colour = mix(colour, palette[6], snow) * mix(0.8, 1.0, smoothstep(0.15, 0.5, light.w));
    return vec4(colour, mix(1.0 - shore, -1.0, max(rock, snow)));
  }
`;

export interface GroundLook {
  readonly uniforms: Record<string, IUniform>;
  sync(shading: Shading): void;
}

export function createGroundLook(): GroundLook {
  const [palette, bands] = [PALETTES.meadow.map(() => new Color()), new Vector2()];
  return {
    uniforms: { palette: { value: palette }, valleyAndSummit: { value: bands } },
    sync({ climate, valleyMeters, summitMeters }) {
      palette.forEach((colour, index) => colour.set(PALETTES[climate][index]!));
      bands.set(valleyMeters, summitMeters);
    },
  };
}
