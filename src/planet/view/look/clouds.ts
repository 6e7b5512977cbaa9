import type { BufferGeometry, IUniform, Mesh } from 'three';
import type { CloudLayer } from '../../core';
import { AIR_GLSL } from './air';
import { CLOUD_GLSL } from './cloud-glsl';
import { createCloudMesh } from './cloud-mesh';
import { TILE_FRAGMENT_GLSL, TILE_VERTEX_GLSL } from './tile-mesh';

const VERTEX = /* glsl */ `
  ${AIR_GLSL}
  ${TILE_VERTEX_GLSL}
  uniform float layerAltitude;
  varying vec2 vToSun;
  varying float vCellMeters;

  // The two coordinates of a vector that lie in the tile's face of the cube.
  vec2 onFace(vec3 vector) {
    if (slot.w < 1.5) return vector.yz;
    if (slot.w < 3.5) return vector.zx;
    return vector.xy;
  }

  // The way to the sun in the tile's texels. Odd faces are mirrored.
  vec2 toSunOnTile(vec3 up) {
    vec3 horizontal = sunDirection - up * dot(up, sunDirection);
    return normalize(onFace(horizontal) + 1e-6) * vec2(1.0 - 2.0 * mod(slot.w, 2.0), 1.0);
  }

  void main() {
    // A skirt would show through the cloud, so beside a coarser tile the vertices snap to the neighbour's instead.
    vec2 stride = strideAt(position.xy);
    vec2 corner = floor(position.xy / stride + 0.5) * stride;
    vec4 vertex = vertexAt(corner);
    vec3 up = upAt(origin + vertex.xyz);
    vToSun = toSunOnTile(up);
    vCellMeters = distance(vertexAt(vec2(0.0)).xyz, vertexAt(vec2(CELLS, 0.0)).xyz) / CELLS;
    emitVertex(corner, origin + vertex.xyz + up * (layerAltitude - vertex.w), up, layerAltitude);
  }`;

const FRAGMENT = /* glsl */ `
  ${AIR_GLSL}
  ${TILE_FRAGMENT_GLSL}
  ${CLOUD_GLSL}
  uniform vec4 channel;
  uniform vec3 layerColour;
  uniform float layerAltitude;
  varying vec2 vToSun;
  varying float vCellMeters;

  float densityAt(vec2 texel) {
    return dot(texture(cloudMap, texel), channel);
  }

  // From orbit, clouds also dim as the sun gets lower over them.
  vec3 lightOnClouds() {
    return 0.015 + daylightAt(normalize(vUp)) * mix(1.0, 0.55 + 0.5 * dot(vUp, sunDirection), inOrbit);
  }

  void main() {
    float eyeMeters = length(vPoint);
    float density = densityAt(vTexel + TEXEL);
    float sunward = densityAt(vTexel + TEXEL * (1.0 + vToSun));
    vec4 grain = grainAt(vGrain, 2.0 * eyeMeters);
    vec4 cloud = cloudLook(density, sunward, grain, eyeMeters, eyeAltitude > layerAltitude);
    float clearanceMeters = layerAltitude - texture(reliefMap, vTexel).w;
    cloud.a *= fadeNearGround(clearanceMeters) * fadeNearEye(eyeMeters, eyeAltitude - layerAltitude);
    vec3 colour = layerColour * cloud.rgb * lightOnClouds();
    gl_FragColor = vec4(displayed(colour * vClarity + vAirlight), cloud.a);
    // The relief map is finer than the ground's mesh. The cloud's depth is brought a cell nearer, so that the fade
    // above hides it where it meets the ground, and the coarse triangles do not.
    gl_FragDepth = depthOf(max(vDepth - vCellMeters, 0.9 * vDepth));
  }`;

export interface CloudSheet {
  readonly mesh: Mesh;
  sync(layer: CloudLayer, eyeAltitudeMeters: number): void;
}

export function createCloudSheet(
  geometry: BufferGeometry,
  shared: Record<string, IUniform>,
  index: number,
): CloudSheet {
  const { mesh, show } = createCloudMesh(geometry, { vertexShader: VERTEX, fragmentShader: FRAGMENT }, shared, index);
  return {
    mesh,
    sync(layer, eyeAltitudeMeters) {
      show(layer);
      mesh.renderOrder = -Math.abs(layer.altitudeMeters - eyeAltitudeMeters);
    },
  };
}
