import { Mesh, PlaneGeometry, ShaderMaterial } from 'three';
import { setFeatures } from '../../render/materials';
import { markAsScenery } from '../../render/scenery';
import { SKY_GLSL } from '../../render/sky-glsl';
import type { Stage, View } from '../../render/stage';
import type { Level } from '../../store';
import { discShareOf, skyOf } from '../core';

// Colours are as displayed. What changes slowly across the sky is worked out for each vertex on Low, and above Low
// for each pixel.
const SHARED = /* glsl */ `
  ${SKY_GLSL}
  varying vec3 vDirection, vBackdrop, vCloudPlace, vToSun;

  // Below the horizon it darkens, so that a level seen from above stands out.
  vec3 backdropAt(vec3 direction) {
    return displayedGradient(direction) * mix(vec3(1.0), vec3(0.525, 0.602, 0.702), smoothstep(0.04, 1.1, -direction.y));
  }`;

/** Wraps a square grid around the camera, behind everything. Its rows are closest at the horizon. */
const VERTEX = /* glsl */ `
  ${SHARED}
  void main() {
    const float HALF_TURN = 3.1415927;
    float azimuth = HALF_TURN * position.x;
    float elevation = 0.5 * HALF_TURN * position.y * (0.25 + 0.75 * position.y * position.y);
    vDirection = vec3(sin(azimuth) * cos(elevation), sin(elevation), -cos(azimuth) * cos(elevation));
    vBackdrop = backdropAt(vDirection);
    vCloudPlace = cloudPlace(azimuth, vDirection.y);
    vToSun = sunSeenFrom(vDirection);
    gl_Position = (projectionMatrix * vec4(mat3(viewMatrix) * vDirection, 0.0)).xyww;
  }`;

const FRAGMENT = /* glsl */ `
  ${SHARED}
  uniform float discShare;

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
    float radiiSquared = dot(offset, offset);
    float shown = discShare * clamp(200.0 * direction.y, 0.0, 1.0);
    float disc = shown * clamp(6.0 - 6.0 * radiiSquared, 0.0, 1.0);
    #ifdef NIGHT
      float seas = smoothstep(0.45, 0.6, textureLod(noiseMap, 0.09 * (offset.xy + offset.zz), 0.0).g);
      return mix(colour, mix(vec3(0.93, 0.95, 1.0), vec3(0.72, 0.78, 0.9), seas), disc);
    #else
      colour += (0.25 + daylight.glow) * (shown * 1.2 / (2.0 + radiiSquared));
      return mix(colour, vec3(1.0, 0.98, 0.88), disc);
    #endif
  }

  void main() {
    vec3 direction = normalize(vDirection);
    #ifdef RICH_LIGHT
      vec3 colour = backdropAt(direction);
    #else
      vec3 colour = vBackdrop;
    #endif
    #ifdef NIGHT
      colour += daylight.stars * starAt(direction) * smoothstep(0.02, 0.2, direction.y);
    #endif
    colour = withDisc(colour, direction);
    #ifdef RICH_LIGHT
      // Dither, or a dark gradient would show bands.
      float dither = fract(52.98 * fract(dot(gl_FragCoord.xy, vec2(0.06711, 0.00584)))) - 0.5;
      gl_FragColor = vec4(withClouds(colour, direction) + dither / 255.0, 1.0);
    #else
      gl_FragColor = vec4(withCumulus(colour, vCloudPlace, vToSun), 1.0);
    #endif
  }`;

/** As in Oni, neither fog nor the far plane touches the sky. */
export function createSkyView(
  { scene, daylight, terrainUniforms }: Stage,
  hasOtherClouds: (level: Level) => boolean,
): View {
  const discShare = { value: 1 };
  const material = new ShaderMaterial({
    uniforms: { ...terrainUniforms, discShare },
    vertexShader: VERTEX,
    fragmentShader: FRAGMENT,
    depthWrite: false,
  });
  const sky = new Mesh(new PlaneGeometry(2, 2, 96, 40), material);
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
  };
}
