// Land and sea are one surface, so they cannot fight over depth, and the coast is found for each pixel.
import { Mesh, ShaderMaterial, type BufferGeometry, type IUniform } from 'three';
import { SEA_GLSL } from '../../../render/sea-glsl';
import { AIR_GLSL } from './air';
import { TILE_FRAGMENT_GLSL, TILE_VERTEX_GLSL } from './tile-mesh';

const VERTEX = /* glsl */ `
  ${AIR_GLSL}
  ${TILE_VERTEX_GLSL}
  void main() {
    vec2 corner = clamp(position.xy, 0.0, CELLS), stride = strideAt(corner), from = floor(corner / stride) * stride;
    vec2 share = (corner - from) / stride;
    vec4 vertex = mix(vertexAt(from), vertexAt(from + ceil(share) * stride), share.x + share.y);
    vec3 up = upAt(origin + vertex.xyz);
    // The rim is a narrow lip under the neighbour, which closes the pinholes that rounding leaves.
    if (corner != position.xy) {
      vec3 outward = vertex.xyz - vertexAt(2.0 * corner - position.xy).xyz;
      vertex.xyz += 0.04 * (outward - up * length(outward));
    }
    finish(corner, origin + vertex.xyz, up, vertex.w);
  }`;

const FRAGMENT = /* glsl */ `
  ${AIR_GLSL}
  ${TILE_FRAGMENT_GLSL}
  ${SEA_GLSL}
  uniform vec4 cloudAltitudes;
  uniform vec3 oceanColour, eastward, northward;
  uniform float oceanShare;

  vec3 land(vec3 albedo, vec3 normal, vec3 up, vec3 sun, vec3 day) {
    return albedo * (sun * max(dot(normal, sunDirection), 0.0) + day * mix(BOUNCE_LIGHT, SKY_LIGHT, 0.5 + 0.5 * dot(normal, up)));
  }

  vec3 sea(vec3 bed, float depth, vec4 grain, float meters, vec3 up, vec3 sun, vec3 day) {
    float near = 400.0 / (400.0 + meters);
    vec3 toEye = -vPoint / meters, normal = normalize(up + (0.14 + 0.3 * near) * (grain.b * eastward + 0.7 * grain.a * northward));
    vec3 colour = mix(seaColour(oceanColour, depth), bed, 0.6 * exp(-depth / 1.5)) * (0.45 * day + 0.6 * sun.g);
    float grazing = pow(1.0 - clamp(dot(toEye, normal), 0.0, 1.0), 5.0);
    colour = mix(colour, horizonColour * horizonColour * day * airShare, 0.4 * grazing * (1.0 - inOrbit));
    // From afar the waves are too small to see, and their glints run together into a sheen.
    float aside = 1.0 - dot(normalize(toEye + sunDirection), normal);
    colour += sun.g * mix(vec3(0.1, 0.14, 0.15), vec3(1.2), near) * exp(-aside * mix(70.0, 900.0, near * near));
    float foam = smoothstep(0.16, 0.04, depth + 0.35 * grain.b) * smoothstep(600.0, 60.0, meters);
    return mix(colour, 0.85 * day, 0.6 * foam);
  }

  void main() {
    vec4 paint = texture(colourMap, vTexel), relief = texture(reliefMap, vTexel);
    float meters = length(vPoint);
    vec4 grain = grainAt(vGrain, 0.5 * meters);
    vec3 up = normalize(vUp), day = 0.03 + 0.97 * daylightAt(up), sun = SUN_LIGHT * day;
    #ifdef CLOUDS
      vec4 shade = texture(cloudMap, vTexel + TEXEL) * smoothstep(0.0, 200.0, cloudAltitudes - max(relief.w, 0.0));
      sun *= 1.0 - 0.5 * max(max(shade.x, shade.y), max(shade.z, shade.w));
    #endif

    // Slopes average out over the kilometres that a pixel spans from afar, so they are steepened with distance.
    float steepening = sqrt(1.0 + meters * 120.0 / radius), slope = length(relief.xyz);
    vec3 tilt = relief.xyz * steepening / (1.0 + 0.7 * slope * (steepening - 1.0));
    float rough = 0.2 + min(slope, 0.8);
    tilt += rough * (grain.b * eastward + (0.6 * grain.g + 0.4 * grain.a) * northward) * 0.7;
    float speckle = (0.8 * grain.a + clamp(9.0 * (grain.b + 0.3 * grain.a), -0.16, 0.16)) * (1.0 - 0.7 * min(paint.r, paint.b));
    vec3 albedo = pow(paint.rgb, vec3(2.2));
    albedo *= 1.0 + speckle * mix(0.14, 0.42, 60.0 / (60.0 + meters)) + 0.3 * grain.r * smoothstep(0.5, 0.9, slope) + 0.5 * (paint.a - 0.5);
    vec3 colour = land(albedo, normalize(up - tilt), up, sun, day);

    // Where triangles are slivers, the pixels beside one read another tile, so the slope has to bound the change.
    float change = max(min(fwidth(relief.w), 0.004 * slope * meters), 1e-6);
    float wet = oceanShare * clamp(0.5 - (relief.w + 5e-7) / change, 0.0, 1.0);
    if (wet > 0.0) {
      // The sea bed shows faintly from afar, as on a chart.
      float bed = 1.0 - 0.45 * inOrbit * dot(tilt, sunDirection);
      colour = mix(colour, bed * sea(albedo, max(-relief.w, 0.0), grain, meters, up, sun, day), wet);
    }
    gl_FragColor = vec4(displayed(colour * vClarity + vAirlight), 1.0);
    gl_FragDepth = depthOf(vDepth);
  }`;

export function createGround(
  geometry: BufferGeometry,
  uniforms: Record<string, IUniform>,
): Mesh<BufferGeometry, ShaderMaterial> {
  const material = new ShaderMaterial({ uniforms, vertexShader: VERTEX, fragmentShader: FRAGMENT });
  return Object.assign(new Mesh(geometry, material), { frustumCulled: false });
}
