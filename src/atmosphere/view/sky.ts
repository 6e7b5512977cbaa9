import { Matrix4, Mesh, PlaneGeometry, ShaderMaterial, Vector3 } from 'three';
import { SUN_DIRECTION } from '../../render/daylight';
import type { Stage, View } from '../../render/stage';
import { DAYLIGHT } from '../core';

const VERTEX = /* glsl */ `
  uniform mat4 screenToDirection;
  varying vec3 vDirection;
  void main() {
    vDirection = (screenToDirection * vec4(position.xy, 0.0, 1.0)).xyz;
    gl_Position = vec4(position.xy, 1.0, 1.0);
  }`;

// Colours are as displayed.
const FRAGMENT = /* glsl */ `
  uniform sampler2D noiseMap;
  uniform vec3 sunDirection, horizon;
  uniform float seconds;
  varying vec3 vDirection;
  void main() {
    vec3 direction = normalize(vDirection);
    float up = max(direction.y, 0.0), toSun = max(dot(direction, sunDirection), 0.0);
    vec3 colour = mix(horizon, vec3(0.47, 0.69, 0.93), smoothstep(0.0, 0.24, up));
    colour = mix(colour, vec3(0.24, 0.47, 0.85), smoothstep(0.15, 0.9, up));
    colour = mix(colour, vec3(0.42, 0.53, 0.66), smoothstep(0.04, 1.1, -direction.y));
    colour += vec3(1.0, 0.86, 0.6) * (0.3 * pow(toSun, 14.0) + smoothstep(0.9990, 0.9995, toSun));

    vec2 overhead = direction.xz / (up + 0.16) * 0.13 + vec2(seconds * 0.0008, 0.47);
    float density = textureLod(noiseMap, overhead, 0.0).g;
    float cloud = smoothstep(0.53, 0.57, density) * smoothstep(0.015, 0.12, up);
    colour = mix(colour, mix(vec3(1.0), vec3(0.84, 0.89, 0.97), smoothstep(0.56, 0.72, density)), 0.92 * cloud);
    gl_FragColor = vec4(colour, 1.0);
  }`;

/** As in Oni, neither fog nor the far plane touches the sky. */
export function createSkyView({ scene, camera, terrainUniforms }: Stage): View {
  const screenToDirection = { value: new Matrix4() };
  const horizon = { value: new Vector3(DAYLIGHT.red, DAYLIGHT.green, DAYLIGHT.blue) };
  const uniforms = { ...terrainUniforms, screenToDirection, horizon, sunDirection: { value: SUN_DIRECTION } };
  const material = new ShaderMaterial({ uniforms, vertexShader: VERTEX, fragmentShader: FRAGMENT, depthWrite: false });
  const sky = new Mesh(new PlaneGeometry(2, 2), material);
  sky.frustumCulled = false;
  // Last of the opaque things, so that only the pixels that show it are shaded.
  sky.renderOrder = 10;
  scene.add(sky);
  return () => screenToDirection.value.extractRotation(camera.matrixWorld).multiply(camera.projectionMatrixInverse);
}
