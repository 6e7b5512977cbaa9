import { Mesh, PlaneGeometry, ShaderMaterial, type IUniform } from 'three';
import { SKY_VERTEX_GLSL } from '../../../render/sky-glsl';
import { AIR_GLSL } from './air';

const FRAGMENT = /* glsl */ `
  ${AIR_GLSL}
  varying vec3 vDirection;

  // Three random numbers from 0 to 1.
  vec3 hashOf(vec3 cell) {
    vec3 hash = fract(cell * vec3(0.1031, 0.103, 0.0973));
    hash += dot(hash, hash.yxz + 33.33);
    return fract((hash.xxy + hash.yxx) * hash.zyx);
  }

  // Space is cut into a grid, and each cell that the sphere of directions passes through has at most one star.
  vec3 starlight(vec3 direction) {
    vec3 cell = floor(direction * 60.0);
    vec3 random = hashOf(cell);
    float fromStar = length(direction - normalize(cell + 0.2 + 0.6 * random));
    // The high power makes most stars faint.
    float brightness = fract(37.0 * random.x + 11.0 * random.y);
    brightness *= brightness * brightness;
    vec3 tint = mix(vec3(1.0, 0.85, 0.7), vec3(0.7, 0.82, 1.0), random.z);
    return tint * (0.5 * pow(brightness, 9.0)) * smoothstep(0.0011, 0.0, fromStar);
  }

  // The sun's disc, and the glow around it.
  vec3 sunlight(vec3 direction) {
    float toSun = dot(direction, sunDirection);
    float glow = 0.00035 / (1.0004 - toSun) * step(0.0, toSun) * toSun;
    return SUN_LIGHT * (glow + 2.0 * smoothstep(0.9997, 0.9998, toSun));
  }

  // The share of the light from space that reaches the eye.
  vec3 transmittanceFromSpace(float rise) {
    vec2 columns = columnsToSpace(eyeAltitude, rise) * airShare;
    return exp(-scattering * columns.x * mix(0.85, 0.2, inOrbit) - 0.03 * (1.0 - inOrbit) * columns.y);
  }

  void main() {
    vec3 direction = normalize(vDirection);
    float rise = dot(direction, eyeUp);
    vec3 transmitted = transmittanceFromSpace(rise);
    // A ray that points down takes its daylight from where it passes closest to the planet.
    vec3 upAtLowest = normalize(eyeUp - min(rise, 0.0) * direction);
    vec3 colour = airlight(upAtLowest, direction) * (1.0 - transmitted);
    float darkness = smoothstep(0.9, 1.0, min(transmitted.r, min(transmitted.g, transmitted.b)));
    colour += darkness * (starlight(direction) + vec3(0.0006, 0.001, 0.0026));
    colour += sunlight(direction);
    gl_FragColor = vec4(displayed(colour), 1.0);
  }`;

/** Stars, the sun, and the air: a rim from orbit, and a sky from the ground. */
export function createSky(uniforms: Record<string, IUniform>): Mesh {
  const material = new ShaderMaterial({
    uniforms,
    vertexShader: SKY_VERTEX_GLSL,
    fragmentShader: FRAGMENT,
    depthWrite: false,
  });
  // After the ground, so that only the pixels that show it are shaded.
  return Object.assign(new Mesh(new PlaneGeometry(2, 2), material), { frustumCulled: false, renderOrder: 1 });
}
