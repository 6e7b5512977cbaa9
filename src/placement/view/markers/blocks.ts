// Buildings as plain houses on their footprints, and what lifts flyers as glass boxes as tall as the lift.
import {
  BoxGeometry,
  BufferAttribute,
  Color,
  ExtrudeGeometry,
  Group,
  InstancedMesh,
  Matrix4,
  Shape,
  Vector2,
} from 'three';
import type { BufferGeometry, IUniform } from 'three';
import { createStandingMaterial } from '../../../render/materials';
import { markAsScenery } from '../../../render/scenery';
import type { Terrain } from '../../../terrain/core';
import { floorOfPin, type Pin, type PinGroup } from './pins';

/** The end of a house that is 1 wide and 1 tall. It reaches below its floor, so that it does not float on a slope. */
// prettier-ignore
const GABLE = [[-0.44, -0.3], [0.44, -0.3], [0.44, 0.55], [0.5, 0.55], [0, 1], [-0.5, 0.55], [-0.44, 0.55]] as const;

/** A roof is darker and a little warmer than its walls, and still tells its player's colour. */
const ROOF_SHADE = [0.55, 0.4, 0.36] as const;

function houseGeometry(): BufferGeometry {
  const gable = new Shape(GABLE.map(([x, y]) => new Vector2(x, y)));
  const house = new ExtrudeGeometry(gable, { depth: 1, bevelEnabled: false })
    .translate(0, 0, -0.5)
    .rotateY(Math.PI / 2);
  const normals = house.getAttribute('normal');
  const shades = new BufferAttribute(new Float32Array(3 * normals.count).fill(1), 3);
  for (let vertex = 0; vertex < normals.count; vertex++)
    if (normals.getY(vertex) > 0.1) shades.setXYZ(vertex, ...ROOF_SHADE);
  return house.setAttribute('color', shades);
}

export interface Blocks {
  readonly object: Group;
  show(pins: readonly Pin[], terrain: Terrain): void;
}

export function createBlocks(group: PinGroup, terrainUniforms: Record<string, IUniform>): Blocks {
  const isGlass = group === 'destructables';
  const geometry = isGlass ? new BoxGeometry().translate(0, 0.5, 0) : houseGeometry();
  const glass = { transparent: true, opacity: 0.4, depthWrite: false };
  const material = createStandingMaterial(terrainUniforms, isGlass ? glass : { vertexColors: true });
  const object = new Group();
  let mesh: InstancedMesh | undefined;
  return {
    object,
    show(all, terrain) {
      const pins = all.filter(({ block }) => block);
      if (mesh?.count !== pins.length) {
        mesh?.removeFromParent().dispose();
        mesh = new InstancedMesh(geometry, material, pins.length);
        mesh.frustumCulled = false;
        mesh.castShadow = !isGlass;
        if (!isGlass) markAsScenery(mesh);
        if (pins.length > 0) object.add(mesh);
      }
      const matrix = new Matrix4();
      const colour = new Color();
      for (const [index, pin] of pins.entries()) {
        const { widthMeters, heightMeters, depthMeters } = pin.block!;
        matrix.makeScale(widthMeters, heightMeters, depthMeters).setPosition(pin.x, floorOfPin(terrain, pin), pin.z);
        mesh.setMatrixAt(index, matrix);
        mesh.setColorAt(index, colour.set(pin.colour));
      }
      mesh.instanceMatrix.needsUpdate = true;
      if (mesh.instanceColor) mesh.instanceColor.needsUpdate = true;
    },
  };
}
