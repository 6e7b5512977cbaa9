// The copies of one kind of prop at one detail: a draw call for each of its materials, however many copies there are.
import { DynamicDrawUsage, InstancedBufferAttribute, InstancedMesh, Sphere, type Object3D } from 'three';
import { setFeatures } from '../../render/materials';
import { markAsScenery } from '../../render/scenery';
import { yawOf } from '../../render/shapes';
import type { Prop } from '../core';
import type { Piece } from '../looks/geometry';
import type { PropMaterial } from './prop-materials';

const MIN_CAPACITY = 16;

interface Instances {
  readonly matrices: InstancedBufferAttribute;
  readonly footings: InstancedBufferAttribute;
}

function instancesFor(capacity: number): Instances {
  const listOf = (width: number): InstancedBufferAttribute =>
    new InstancedBufferAttribute(new Float32Array(capacity * width), width).setUsage(DynamicDrawUsage);
  return { matrices: listOf(16), footings: listOf(2) };
}

export class PropBatch {
  readonly #meshes: InstancedMesh[];
  #instances = instancesFor(0);
  #metersPerUnit = 1;
  #hasTilted = false;
  #firstChanged = Infinity;
  #lastChanged = -1;

  constructor(parent: Object3D, pieces: readonly Piece[], materials: (index: number) => PropMaterial) {
    this.#meshes = pieces.map(({ geometry, material }) => {
      const { colour, depth } = materials(material);
      return Object.assign(new InstancedMesh(geometry, colour, 0), {
        customDepthMaterial: depth,
        castShadow: true,
        receiveShadow: true,
        // Only the shader knows how high the copies stand.
        frustumCulled: false,
        boundingSphere: new Sphere(),
        visible: false,
      });
    });
    for (const mesh of this.#meshes) parent.add(mesh);
    this.#meshes.forEach(markAsScenery);
  }

  /** Makes room for a number of copies, every one of which must then be set. */
  reset(count: number, metersPerUnit: number): void {
    this.#metersPerUnit = metersPerUnit;
    this.#hasTilted = false;
    const isOutgrown = count > this.#instances.matrices.count;
    if (isOutgrown) this.#instances = instancesFor(Math.max(MIN_CAPACITY, 2 * count));
    for (const mesh of this.#meshes) {
      mesh.count = count;
      mesh.visible = count > 0;
      if (!isOutgrown) continue;
      mesh.dispose();
      mesh.instanceMatrix = this.#instances.matrices;
      mesh.geometry.setAttribute('footing', this.#instances.footings);
    }
  }

  set(slot: number, { x, z, headingDegrees, scale, liftMeters = 0, fixedMeters, isTilted = false }: Prop): void {
    const { matrices, footings } = this.#instances;
    const size = scale * this.#metersPerUnit;
    const sin = size * Math.sin(yawOf(headingDegrees));
    const cos = size * Math.cos(yawOf(headingDegrees));
    matrices.set([cos, 0, -sin, 0, 0, size, 0, 0, sin, 0, cos, 0, x, (fixedMeters ?? 0) + liftMeters, z, 1], 16 * slot);
    footings.setXY(slot, Number(fixedMeters === undefined), Number(isTilted));
    this.#hasTilted ||= isTilted;
    this.#firstChanged = Math.min(this.#firstChanged, slot);
    this.#lastChanged = Math.max(this.#lastChanged, slot);
  }

  /** Hands the GPU the copies that were set since the last time. */
  upload(): void {
    const count = this.#lastChanged - this.#firstChanged + 1;
    if (count <= 0) return;
    const { matrices, footings } = this.#instances;
    for (const list of [matrices, footings]) {
      list.addUpdateRange(this.#firstChanged * list.itemSize, count * list.itemSize);
      list.needsUpdate = true;
    }
    this.#firstChanged = Infinity;
    this.#lastChanged = -1;
  }

  /** Compiles in what its copies need, and the hole in front of a subject if it `fades`. */
  chooseFeatures(fades: boolean): void {
    const features = { TILTS: this.#hasTilted, FADES: fades, SUN_AT_VERTEX: true };
    for (const { material, customDepthMaterial } of this.#meshes)
      for (const each of [material, customDepthMaterial!].flat()) setFeatures(each, features);
  }

  dispose(): void {
    for (const mesh of this.#meshes) {
      for (const owned of [mesh.geometry, mesh.material, mesh.customDepthMaterial!].flat()) owned.dispose();
      mesh.removeFromParent().dispose();
    }
  }
}
