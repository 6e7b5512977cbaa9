import { Matrix4, Mesh, PlaneGeometry, ShaderMaterial, type IUniform } from 'three';
import { markAsScenery } from '../../render/scenery';
import { SKY_VERTEX_GLSL } from '../../render/sky-glsl';
import type { Stage, View } from '../../render/stage';
import type { Level } from '../../store';
import { SKIES } from '../core';

// Colours are as displayed.
const FRAGMENT = /* glsl */ `
  uniform sampler2D noiseMap;
  uniform vec3 sunDirection, horizon, middle, zenith, cloudColour, glow;
  uniform float seconds, stars, cloudCover;
  varying vec3 vDirection;

  // Space is cut into a grid, and each cell has one star, of a random place and brightness.
  float starAt(vec3 direction) {
    vec3 cell = floor(direction * 110.0);
    vec3 random = fract(cell * vec3(0.1031, 0.1173, 0.0973));
    random = fract((random + dot(random, random.yzx + 33.33)).xxy * (random.zyz + 17.17));
    float fromStar = distance(direction * 110.0, cell + 0.25 + 0.5 * random);
    return smoothstep(0.22, 0.05, fromStar) * pow(fract(random.x * 37.0), 5.0);
  }

  // From the horizon's colour up to the zenith's, and down to a darker shade of it.
  vec3 skyGradient(vec3 direction) {
    float up = max(direction.y, 0.0);
    vec3 colour = mix(horizon, middle, smoothstep(0.0, 0.24, up));
    colour = mix(colour, zenith, smoothstep(0.15, 0.9, up));
    return mix(colour, horizon * vec3(0.525, 0.602, 0.702), smoothstep(0.04, 1.1, -direction.y));
  }

  // The sun's disc and its halo, which is fainter in a starry sky.
  vec3 sunlight(vec3 direction) {
    float toSun = max(dot(direction, sunDirection), 0.0);
    float halo = 0.3 * (1.0 - 0.7 * stars) * pow(toSun, 14.0);
    return glow * (halo + smoothstep(0.9990, 0.9995, toSun));
  }

  // Clouds are noise that drifts across a plane overhead. They are shaded where thick, and fade out at the horizon.
  vec3 withClouds(vec3 colour, vec3 direction) {
    float up = max(direction.y, 0.0);
    vec2 overhead = direction.xz / (up + 0.16) * 0.13 + vec2(seconds * 0.0008, 0.47);
    float density = textureLod(noiseMap, overhead, 0.0).g;
    float cloudShare = smoothstep(0.53, 0.57, density) * smoothstep(0.015, 0.12, up);
    vec3 shade = mix(vec3(1.0), vec3(0.84, 0.89, 0.97), smoothstep(0.56, 0.72, density));
    return mix(colour, cloudColour * shade, cloudCover * cloudShare);
  }

  void main() {
    vec3 direction = normalize(vDirection);
    vec3 colour = skyGradient(direction) + sunlight(direction);
    if (stars > 0.0) colour += stars * starAt(direction) * smoothstep(0.02, 0.2, direction.y);
    gl_FragColor = vec4(withClouds(colour, direction), 1.0);
  }`;

/** As in Oni, neither fog nor the far plane touches the sky. */
export function createSkyView(
  { scene, camera, daylight, terrainUniforms }: Stage,
  hasOtherClouds: (level: Level) => boolean,
): View {
  const screenToDirection = { value: new Matrix4() };
  const uniforms: Record<string, IUniform> = {
    ...terrainUniforms,
    screenToDirection,
    sunDirection: { value: daylight.sunDirection },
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
  markAsScenery(sky);
  scene.add(sky);
  return ({ level }) => {
    const { horizon, middle, zenith, cloud: cloudColour, glow, stars } = SKIES[level.atmosphere.sky];
    const cloudCover = hasOtherClouds(level) ? 0 : 0.92;
    for (const [name, value] of Object.entries({ horizon, middle, zenith, cloudColour, glow, stars, cloudCover })) {
      uniforms[name] ??= { value };
      uniforms[name].value = value;
    }
    screenToDirection.value.extractRotation(camera.matrixWorld).multiply(camera.projectionMatrixInverse);
  };
}
