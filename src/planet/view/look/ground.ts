// Land and sea are one surface, so they cannot fight over depth, and the coast is found for each pixel.
import { Mesh, ShaderMaterial, type BufferGeometry, type IUniform } from 'three';
import { SEA_GLSL } from '../../../render/sea-glsl';
import { AIR_GLSL } from './air';
import { TILE_FRAGMENT_GLSL, TILE_VERTEX_GLSL } from './tile-mesh';

const VERTEX = /* glsl */ `
  ${AIR_GLSL}
  ${TILE_VERTEX_GLSL}

  // Beside a coarser tile, a vertex that the neighbour lacks moves onto the neighbour's edge, so that no crack opens.
  vec4 stitchedVertexAt(vec2 corner) {
    vec2 stride = strideAt(corner);
    vec2 edgeStart = floor(corner / stride) * stride;
    vec2 share = (corner - edgeStart) / stride;
    return mix(vertexAt(edgeStart), vertexAt(edgeStart + ceil(share) * stride), share.x + share.y);
  }

  void main() {
    vec2 corner = clamp(position.xy, 0.0, CELLS);
    vec4 vertex = stitchedVertexAt(corner);
    vec3 up = upAt(origin + vertex.xyz);
    // The outer ring of vertices is a narrow skirt under the neighbour, which closes the pinholes that rounding leaves.
    if (corner != position.xy) {
      vec3 outward = vertex.xyz - vertexAt(2.0 * corner - position.xy).xyz;
      vertex.xyz += 0.04 * (outward - up * length(outward));
    }
    emitVertex(corner, origin + vertex.xyz, up, vertex.w);
  }`;

const FRAGMENT = /* glsl */ `
  ${AIR_GLSL}
  ${TILE_FRAGMENT_GLSL}
  ${SEA_GLSL}
  uniform vec4 cloudAltitudes;
  uniform vec3 oceanColour, eastward, northward;
  uniform float oceanShare;

  // In the functions below, "relief" holds the ground's gradient in xyz and its altitude in w.

  // The share of sunlight that passes the cloud layers above this altitude.
  float sunThroughClouds(float altitude) {
    vec4 cover = texture(cloudMap, vTexel + TEXEL) * smoothstep(0.0, 200.0, cloudAltitudes - max(altitude, 0.0));
    return 1.0 - 0.5 * max(max(cover.x, cover.y), max(cover.z, cover.w));
  }

  // The gradient to shade by, with noise for bumps.
  vec3 shadingGradient(vec4 relief, vec4 grain, float eyeMeters) {
    float slope = length(relief.xyz);
    // Slopes average out over the kilometres that a pixel spans from afar, so they are steepened with distance.
    float steepening = sqrt(1.0 + eyeMeters * 120.0 / radius);
    vec3 gradient = relief.xyz * steepening / (1.0 + 0.7 * slope * (steepening - 1.0));
    float roughness = 0.2 + min(slope, 0.8);
    return gradient + roughness * (grain.b * eastward + (0.6 * grain.g + 0.4 * grain.a) * northward) * 0.7;
  }

  // The planet's colour, with speckles that are stronger nearby and weaker on snow, and chips of rock on steep ground.
  vec3 albedoOf(vec4 paint, vec4 relief, vec4 grain, float eyeMeters) {
    float whiteness = min(paint.r, paint.b);
    float speckle = (0.8 * grain.a + clamp(9.0 * (grain.b + 0.3 * grain.a), -0.16, 0.16)) * (1.0 - 0.7 * whiteness);
    float speckleStrength = mix(0.14, 0.42, 60.0 / (60.0 + eyeMeters));
    float chips = 0.3 * grain.r * smoothstep(0.5, 0.9, length(relief.xyz));
    return pow(paint.rgb, vec3(2.2)) * (1.0 + speckle * speckleStrength + chips + 0.5 * (paint.a - 0.5));
  }

  vec3 litLand(vec3 albedo, vec3 normal, vec3 up, vec3 sun, vec3 day) {
    vec3 ambient = day * mix(BOUNCE_LIGHT, SKY_LIGHT, 0.5 + 0.5 * dot(normal, up));
    return albedo * (sun * max(dot(normal, sunDirection), 0.0) + ambient);
  }

  vec3 litSea(vec3 bed, float depth, vec4 grain, float eyeMeters, vec3 up, vec3 sun, vec3 day) {
    float nearness = 400.0 / (400.0 + eyeMeters);
    vec3 toEye = -vPoint / eyeMeters;
    vec3 normal = normalize(up + (0.14 + 0.3 * nearness) * (grain.b * eastward + 0.7 * grain.a * northward));
    vec3 colour = mix(seaColour(oceanColour, depth), bed, 0.6 * exp(-depth / 1.5)) * (0.45 * day + 0.6 * sun.g);

    float fresnel = pow(1.0 - clamp(dot(toEye, normal), 0.0, 1.0), 5.0);
    colour = mix(colour, horizonColour * horizonColour * day * airShare, 0.4 * fresnel * (1.0 - inOrbit));

    // From afar the waves are too small to see, and their glints run together into a sheen.
    float offHighlight = 1.0 - dot(normalize(toEye + sunDirection), normal);
    float shininess = mix(70.0, 900.0, nearness * nearness);
    colour += sun.g * mix(vec3(0.1, 0.14, 0.15), vec3(1.2), nearness) * exp(-offHighlight * shininess);

    float foam = smoothstep(0.16, 0.04, depth + 0.35 * grain.b) * smoothstep(600.0, 60.0, eyeMeters);
    return mix(colour, 0.85 * day, 0.6 * foam);
  }

  // The share of this pixel that is sea, which antialiases the coast.
  float seaCoverage(vec4 relief, float eyeMeters) {
    // The pixels beside a sliver of a triangle read another tile, which spoils fwidth, so the slope bounds it.
    float risePerPixel = max(min(fwidth(relief.w), 0.004 * length(relief.xyz) * eyeMeters), 1e-6);
    return oceanShare * clamp(0.5 - (relief.w + 5e-7) / risePerPixel, 0.0, 1.0);
  }

  void main() {
    vec4 relief = texture(reliefMap, vTexel);
    float eyeMeters = length(vPoint);
    vec4 grain = grainAt(vGrain, 0.5 * eyeMeters);
    vec3 up = normalize(vUp);
    vec3 day = 0.03 + 0.97 * daylightAt(up);
    vec3 sun = SUN_LIGHT * day;
    #ifdef CLOUDS
      sun *= sunThroughClouds(relief.w);
    #endif

    vec3 gradient = shadingGradient(relief, grain, eyeMeters);
    vec3 albedo = albedoOf(texture(colourMap, vTexel), relief, grain, eyeMeters);
    vec3 colour = litLand(albedo, normalize(up - gradient), up, sun, day);

    float seaShare = seaCoverage(relief, eyeMeters);
    if (seaShare > 0.0) {
      // The sea bed's relief shows faintly from orbit, as on a chart.
      float bedShading = 1.0 - 0.45 * inOrbit * dot(gradient, sunDirection);
      vec3 sea = litSea(albedo, max(-relief.w, 0.0), grain, eyeMeters, up, sun, day);
      colour = mix(colour, bedShading * sea, seaShare);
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
