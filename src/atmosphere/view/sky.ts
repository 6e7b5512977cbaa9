import { Matrix4, Mesh, PlaneGeometry, ShaderMaterial, type IUniform } from 'three';
import { SUN_DIRECTION } from '../../render/daylight';
import { SKY_VERTEX_GLSL } from '../../render/sky-glsl';
import type { Stage, View } from '../../render/stage';
import { SKIES } from '../core';

// Colours are as displayed.
const FRAGMENT = /* glsl */ `
  uniform sampler2D noiseMap;
  uniform vec3 sunDirection, horizon, middle, zenith, cloudColour, glow;
  uniform float seconds, stars, cloudCover;
  varying vec3 vDirection;

  float starAt(vec3 direction) {
    vec3 cell = floor(direction * 110.0), chance = fract(cell * vec3(0.1031, 0.1173, 0.0973));
    chance = fract((chance + dot(chance, chance.yzx + 33.33)).xxy * (chance.zyz + 17.17));
    return smoothstep(0.22, 0.05, distance(direction * 110.0, cell + 0.25 + 0.5 * chance)) * pow(fract(chance.x * 37.0), 5.0);
  }

  void main() {
    vec3 direction = normalize(vDirection);
    float up = max(direction.y, 0.0), toSun = max(dot(direction, sunDirection), 0.0);
    vec3 colour = mix(horizon, middle, smoothstep(0.0, 0.24, up));
    colour = mix(colour, zenith, smoothstep(0.15, 0.9, up));
    colour = mix(colour, horizon * vec3(0.525, 0.602, 0.702), smoothstep(0.04, 1.1, -direction.y));
    colour += glow * (0.3 * (1.0 - 0.7 * stars) * pow(toSun, 14.0) + smoothstep(0.9990, 0.9995, toSun));
    if (stars > 0.0) colour += stars * starAt(direction) * smoothstep(0.02, 0.2, up);

    vec2 overhead = direction.xz / (up + 0.16) * 0.13 + vec2(seconds * 0.0008, 0.47);
    float density = textureLod(noiseMap, overhead, 0.0).g;
    float cloud = smoothstep(0.53, 0.57, density) * smoothstep(0.015, 0.12, up);
    colour = mix(colour, cloudColour * mix(vec3(1.0), vec3(0.84, 0.89, 0.97), smoothstep(0.56, 0.72, density)), cloudCover * cloud);
    gl_FragColor = vec4(colour, 1.0);
  }`;

/** As in Oni, neither fog nor the far plane touches the sky. */
export function createSkyView({ scene, camera, terrainUniforms }: Stage): View {
  const screenToDirection = { value: new Matrix4() };
  const uniforms: Record<string, IUniform> = {
    ...terrainUniforms,
    screenToDirection,
    sunDirection: { value: SUN_DIRECTION },
  };
  const material = new ShaderMaterial({
    uniforms,
    vertexShader: SKY_VERTEX_GLSL,
    fragmentShader: FRAGMENT,
    depthWrite: false,
  });
  const sky = new Mesh(new PlaneGeometry(2, 2), material);
  sky.frustumCulled = false;
  // Last of the opaque things, so that only the pixels that show it are shaded.
  sky.renderOrder = 10;
  scene.add(sky);
  return ({ level }) => {
    const { horizon, middle, zenith, cloud: cloudColour, glow, stars } = SKIES[level.atmosphere.sky];
    // A level that was cut from the planet has the planet's clouds instead.
    const cloudCover = level.world.cut ? 0 : 0.92;
    for (const [name, value] of Object.entries({ horizon, middle, zenith, cloudColour, glow, stars, cloudCover }))
      (uniforms[name] ??= { value }).value = value;
    screenToDirection.value.extractRotation(camera.matrixWorld).multiply(camera.projectionMatrixInverse);
  };
}
