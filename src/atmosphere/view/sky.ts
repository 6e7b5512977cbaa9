import { Matrix4, Mesh, PlaneGeometry, ShaderMaterial, type IUniform } from 'three';
import { markAsScenery } from '../../render/scenery';
import { SKY_GLSL, SKY_VERTEX_GLSL } from '../../render/sky-glsl';
import type { Stage, View } from '../../render/stage';
import type { Level } from '../../store';

// Colours are as displayed.
const FRAGMENT = /* glsl */ `
  ${SKY_GLSL}
  varying vec3 vDirection;

  // Space is cut into a grid, and each cell has one star, of a random place and brightness.
  float starAt(vec3 direction) {
    vec3 cell = floor(direction * 110.0);
    vec3 random = fract(cell * vec3(0.1031, 0.1173, 0.0973));
    random = fract((random + dot(random, random.yzx + 33.33)).xxy * (random.zyz + 17.17));
    float fromStar = distance(direction * 110.0, cell + 0.25 + 0.5 * random);
    return smoothstep(0.22, 0.05, fromStar) * pow(fract(random.x * 37.0), 5.0);
  }

  void main() {
    vec3 direction = normalize(vDirection);
    vec3 colour = displayedGradient(direction) + daylight.glow * smoothstep(0.9990, 0.9995, dot(direction, daylight.sunDirection));
    if (daylight.stars > 0.0) colour += daylight.stars * starAt(direction) * smoothstep(0.02, 0.2, direction.y);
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
    if (hasOtherClouds(level)) daylight.cloudCover = 0;
    screenToDirection.value.extractRotation(camera.matrixWorld).multiply(camera.projectionMatrixInverse);
  };
}
