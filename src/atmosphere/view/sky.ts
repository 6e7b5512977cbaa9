import { Matrix4, Mesh, PlaneGeometry, ShaderMaterial, type IUniform } from 'three';
import { setFeatures } from '../../render/materials';
import { markAsScenery } from '../../render/scenery';
import { SKY_GLSL, SKY_VERTEX_GLSL } from '../../render/sky-glsl';
import type { Stage, View } from '../../render/stage';
import type { Level } from '../../store';
import { discShareOf, skyOf } from '../core';

// Colours are as displayed.
const FRAGMENT = /* glsl */ `
  ${SKY_GLSL}
  uniform float discShare;
  varying vec3 vDirection;

  // Space is cut into a grid, and each cell has one star, of a random place and brightness.
  float starAt(vec3 direction) {
    vec3 cell = floor(direction * 110.0);
    vec3 random = fract(cell * vec3(0.1031, 0.1173, 0.0973));
    random = fract((random + dot(random, random.yzx + 33.33)).xxy * (random.zyz + 17.17));
    float fromStar = distance(direction * 110.0, cell + 0.25 + 0.5 * random);
    return smoothstep(0.22, 0.05, fromStar) * pow(fract(random.x * 37.0), 5.0);
  }

  // The sun with its glare, or the moon with its seas.
  vec3 withDisc(vec3 colour, vec3 direction) {
    const float DISC_RADIANS = 0.026;
    vec3 offset = (direction - daylight.sunDirection) / DISC_RADIANS;
    float radii = length(offset);
    float shown = discShare * smoothstep(-0.002, 0.004, direction.y);
    float disc = smoothstep(1.0, 0.92, radii);
    #ifdef NIGHT
      float seas = smoothstep(0.45, 0.6, textureLod(noiseMap, 0.09 * (offset.xy + offset.zz), 0.0).g);
      return mix(colour, mix(vec3(0.93, 0.95, 1.0), vec3(0.72, 0.78, 0.9), seas), disc * shown);
    #else
      colour += shown * (0.25 + daylight.glow) * 0.6 / (1.0 + 0.5 * radii * radii);
      return mix(colour, vec3(1.0, 0.98, 0.88), disc * shown);
    #endif
  }

  void main() {
    vec3 direction = normalize(vDirection);
    vec3 colour = displayedGradient(direction);
    #ifdef NIGHT
      colour += daylight.stars * starAt(direction) * smoothstep(0.02, 0.2, direction.y);
    #endif
    colour = withClouds(withDisc(colour, direction), direction);
    // Below the horizon it darkens, so that a level seen from above stands out.
    colour *= mix(vec3(1.0), vec3(0.525, 0.602, 0.702), smoothstep(0.04, 1.1, -direction.y));
    #ifdef RICH_LIGHT
      // Dither, or a dark gradient would show bands.
      colour += (fract(52.98 * fract(dot(gl_FragCoord.xy, vec2(0.06711, 0.00584)))) - 0.5) / 255.0;
    #endif
    gl_FragColor = vec4(colour, 1.0);
  }`;

/** As in Oni, neither fog nor the far plane touches the sky. */
export function createSkyView(
  { scene, camera, daylight, terrainUniforms }: Stage,
  hasOtherClouds: (level: Level) => boolean,
): View {
  const screenToDirection = { value: new Matrix4() };
  const discShare = { value: 1 };
  const uniforms: Record<string, IUniform> = {
    ...terrainUniforms,
    screenToDirection,
    discShare,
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
    const light = skyOf(level.atmosphere);
    discShare.value = discShareOf(light);
    setFeatures(material, { NIGHT: light.isMoonlit, RICH_LIGHT: daylight.isRich });
    if (hasOtherClouds(level)) daylight.cloudCover = 0;
    screenToDirection.value.extractRotation(camera.matrixWorld).multiply(camera.projectionMatrixInverse);
  };
}
