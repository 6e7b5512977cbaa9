import {
  ConeGeometry,
  CylinderGeometry,
  IcosahedronGeometry,
  InstancedMesh,
  Color,
  Matrix4,
  MeshDepthMaterial,
  Vector3,
  type BufferGeometry,
} from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { fractalGradientNoise } from '../../common/noise';
import { createStandingMaterial, patchMaterial } from '../../render/materials';
import { painted, yawOf, type Triple } from '../../render/shapes';
import type { Stage, View } from '../../render/stage';
import { cameraOf, modeOf } from '../../store';
import { PROP_KINDS, type Prop, type StockKind } from '../core';

const trunk = (colour: number, radius: number, height: number): BufferGeometry =>
  painted(colour, new CylinderGeometry(radius * 0.6, radius, height + 1, 5, 1, true), [0, (height - 1) / 2, 0]);
const tier = (colour: number, radius: number, height: number, y: number): BufferGeometry =>
  painted(colour, new ConeGeometry(radius, height, 6).rotateY(y), [0, y, 0]);
const lump = (colour: number, size: Triple, at: Triple): BufferGeometry =>
  painted(
    colour,
    new IcosahedronGeometry(1)
      .rotateX(at[1])
      .rotateY(at[0])
      .scale(...size),
    at,
  );

const SHAPES: Readonly<Record<StockKind, () => BufferGeometry[]>> = {
  fir: () => [
    trunk(0x5d4330, 0.35, 2),
    tier(0x2c6444, 2.7, 4.6, 3.8),
    tier(0x357449, 2.1, 4, 6.2),
    tier(0x41854f, 1.4, 3.6, 8.6),
  ],
  oak: () => [
    trunk(0x6b4a33, 0.55, 4),
    lump(0x5c9a3c, [3.3, 2.7, 3.3], [0, 5.8, 0]),
    lump(0x4d8b3a, [2.2, 1.8, 2.2], [2.3, 4.4, 0.8]),
    lump(0x6ca844, [2.1, 1.7, 2.1], [-2, 4.7, -1.1]),
  ],
  birch: () => [
    trunk(0xe6e0d2, 0.26, 4),
    lump(0xe0ad3c, [2, 2.9, 2], [0, 5.8, 0]),
    lump(0xd9932f, [1.4, 1.6, 1.4], [1.1, 4.2, 0.5]),
  ],
  rock: () => [lump(0x99948c, [1.5, 1.1, 1.2], [0, 0.4, 0]), lump(0x8a8683, [0.8, 0.6, 0.9], [1.4, 0.1, 0.6])],
};

const DECLARATIONS = 'uniform vec3 sightFrom; uniform vec3 sightTo; uniform float sightRadius;';

/**
 * The shader puts each on the ground, so sculpting costs nothing here however many there are. In a close-up, it also
 * shrinks away any that would hide the subject. At scale 1, each fits in a cylinder of this radius and height.
 */
const PLACE_ON_GROUND = /* glsl */ `
  const float PROP_RADIUS = 4.5;
  const float PROP_HEIGHT = 10.5;
  const float SHRINK_METERS = 1.5;
  vec2 propPlace = instanceMatrix[3].xz;
  float propScale = instanceMatrix[1].y;
  float propGround = groundHeight(gridOf(propPlace));
  if (sightRadius > 0.0) {
    vec2 sight = sightTo.xz - sightFrom.xz;
    float along = dot(propPlace - sightFrom.xz, sight) / max(dot(sight, sight), 1e-6);
    vec3 nearest = mix(sightFrom, sightTo, clamp(along, 0.0, 1.0));
    float beside = distance(nearest.xz, propPlace) - PROP_RADIUS * propScale;
    // The line of sight is lower where it leaves the cylinder than where it passes its middle.
    float fall = PROP_RADIUS * propScale * abs(sightTo.y - sightFrom.y) / max(length(sight), 1e-3);
    float above = nearest.y - fall - propGround - PROP_HEIGHT * propScale;
    transformed *= smoothstep(0.0, SHRINK_METERS, max(beside, above) - sightRadius);
  }
  transformed.y += propGround / propScale;`;

/** Trees and rocks: one instanced mesh for each kind. */
export function createPropsView({ scene, terrainUniforms }: Stage): View {
  const sight = { sightFrom: { value: new Vector3() }, sightTo: { value: new Vector3() }, sightRadius: { value: 0 } };
  const uniforms = { ...terrainUniforms, ...sight };
  const material = createStandingMaterial(uniforms, { vertexColors: true }, PLACE_ON_GROUND, DECLARATIONS);
  const customDepthMaterial = patchMaterial(new MeshDepthMaterial(), {
    uniforms,
    declarations: DECLARATIONS,
    vertex: { begin_vertex: PLACE_ON_GROUND },
  });
  const geometries = PROP_KINDS.map((kind) => mergeGeometries(SHAPES[kind]()));
  let shown: readonly Prop[] | undefined;
  let meshes: InstancedMesh[] = [];

  return (frame) => {
    const subject = modeOf(frame).keepsInSight?.(frame);
    sight.sightRadius.value = subject?.radiusMeters ?? 0;
    if (subject) {
      sight.sightFrom.value.copy(cameraOf(frame));
      sight.sightTo.value.copy(subject.centre);
    }

    const { placement } = frame.level;
    if (shown === placement.props) return;
    shown = placement.props;
    for (const mesh of meshes) mesh.removeFromParent().dispose();
    const matrix = new Matrix4();
    const size = new Vector3();
    const tint = new Color();
    meshes = PROP_KINDS.map((kind, index) => {
      const props = placement.props.filter((prop) => prop.kind === kind);
      const mesh = new InstancedMesh(geometries[index], material, props.length);
      for (const [place, { x, z, scale, headingDegrees }] of props.entries()) {
        mesh.setMatrixAt(
          place,
          matrix.makeRotationY(yawOf(headingDegrees)).scale(size.setScalar(scale)).setPosition(x, 0, z),
        );
        const variety = fractalGradientNoise(x, z, 1, 1) + 0.5;
        mesh.setColorAt(place, tint.setRGB(0.75 + 0.5 * variety, 0.85 + 0.3 * variety, 0.95));
      }
      return Object.assign(mesh, {
        castShadow: true,
        frustumCulled: false,
        visible: mesh.count > 0,
        customDepthMaterial,
      });
    });
    scene.add(...meshes);
  };
}
