import { CylinderGeometry, Group, Mesh, MeshBasicMaterial, OctahedronGeometry } from 'three';
import type { FlyerPose } from '../core';

const FLY_HEIGHT = new MeshBasicMaterial({ color: 0xffffff });
const NATURAL = new MeshBasicMaterial({ color: 0xffb62e });

export interface DropLine {
  readonly root: Group;
  place(pose: FlyerPose, metersPerPixel: number): void;
}

/** Amber from the ground up to the natural height, and white from there to the flyer. It keeps its width on screen. */
export function createDropLine(): DropLine {
  const rod = new CylinderGeometry(1, 1, 1, 6).translate(0, 0.5, 0);
  const lower = new Mesh(rod, NATURAL);
  const upper = new Mesh(rod, FLY_HEIGHT);
  const bead = new Mesh(new OctahedronGeometry(1), NATURAL);
  const root = new Group().add(lower, upper, bead);
  return {
    root,
    place({ x, y, z, groundMeters, naturalMeters }, metersPerPixel) {
      root.position.set(x, 0, z);
      lower.position.y = groundMeters;
      lower.scale.set(1.6 * metersPerPixel, Math.max(naturalMeters - groundMeters, 1e-3), 1.6 * metersPerPixel);
      upper.position.y = naturalMeters;
      bead.position.y = naturalMeters;
      upper.scale.set(0.8 * metersPerPixel, Math.max(y - naturalMeters, 1e-3), 0.8 * metersPerPixel);
      bead.scale.setScalar(5 * metersPerPixel);
    },
  };
}
