import { Mesh, PlaneGeometry, ShaderMaterial, type IUniform } from 'three';
import { SKY_VERTEX_GLSL } from '../../../render/sky-glsl';
import { AIR_GLSL } from './air';

const FRAGMENT = /* glsl */ `
  ${AIR_GLSL}
  varying vec3 vDirection;

  // At most one star in each cell of a grid that the sphere of directions passes through.
  vec3 stars(vec3 direction) {
    vec3 cell = floor(direction * 60.0), dice = fract(cell * vec3(0.1031, 0.103, 0.0973));
    dice += dot(dice, dice.yxz + 33.33);
    dice = fract((dice.xxy + dice.yxx) * dice.zyx);
    float apart = length(direction - normalize(cell + 0.2 + 0.6 * dice)), size = fract(37.0 * dice.x + 11.0 * dice.y);
    size *= size * size;
    return mix(vec3(1.0, 0.85, 0.7), vec3(0.7, 0.82, 1.0), dice.z) * (0.5 * pow(size, 9.0)) * smoothstep(0.0011, 0.0, apart);
  }

  void main() {
    vec3 direction = normalize(vDirection);
    float rise = dot(direction, eyeUp), toSun = dot(direction, sunDirection);
    vec2 columns = columnsToSpace(eyeAltitude, rise) * airShare;
    vec3 clear = exp(-scattering * columns.x * mix(0.85, 0.2, inOrbit) - 0.03 * (1.0 - inOrbit) * columns.y);
    vec3 colour = airlight(normalize(eyeUp - min(rise, 0.0) * direction), direction) * (1.0 - clear);
    float dark = smoothstep(0.9, 1.0, min(clear.r, min(clear.g, clear.b)));
    colour += dark * (stars(direction) + vec3(0.0006, 0.001, 0.0026));
    colour += SUN_LIGHT * (0.00035 / (1.0004 - toSun) * step(0.0, toSun) * toSun + 2.0 * smoothstep(0.9997, 0.9998, toSun));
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
