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
  vec2 onFace(vec3 vector) { return slot.w < 1.5 ? vector.yz : slot.w < 3.5 ? vector.zx : vector.xy; }
  void main() {
    // A lip would show through, so these vertices move onto the neighbour's instead.
    vec2 stride = strideAt(position.xy), corner = floor(position.xy / stride + 0.5) * stride;
    vec4 vertex = vertexAt(corner);
    vec3 up = upAt(origin + vertex.xyz);
    vToSun = normalize(onFace(sunDirection - up * dot(up, sunDirection)) + 1e-6) * vec2(1.0 - 2.0 * mod(slot.w, 2.0), 1.0);
    vCellMeters = distance(vertexAt(vec2(0.0)).xyz, vertexAt(vec2(CELLS, 0.0)).xyz) / CELLS;
    finish(corner, origin + vertex.xyz + up * (layerAltitude - vertex.w), up, layerAltitude);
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
  void main() {
    float density = dot(texture(cloudMap, vTexel + TEXEL), channel), meters = length(vPoint);
    float sunward = dot(texture(cloudMap, vTexel + TEXEL * (1.0 + vToSun)), channel);
    vec4 grain = grainAt(vGrain, 2.0 * meters);
    vec4 cloud = cloudLook(density, sunward, grain, meters, eyeAltitude > layerAltitude);
    cloud.a *= overGround(layerAltitude - texture(reliefMap, vTexel).w) * apartFromEye(meters, eyeAltitude - layerAltitude);
    vec3 colour = layerColour * cloud.rgb * (0.015 + daylightAt(normalize(vUp)) * mix(1.0, 0.55 + 0.5 * dot(vUp, sunDirection), inOrbit));
    gl_FragColor = vec4(displayed(colour * vClarity + vAirlight), cloud.a);
    // The ground's picture is finer than its mesh, so within a cell it is the picture that hides the cloud.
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
