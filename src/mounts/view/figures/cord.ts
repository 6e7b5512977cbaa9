import { BufferAttribute, BufferGeometry, Line, LineBasicMaterial, type Object3D, type Vector3 } from 'three';

export interface Cord {
  readonly line: Line;
  show(points: readonly Vector3[]): void;
}

/** A rein or a bowstring: a line through a fixed number of points that move. */
export function addCord(parent: Object3D, color: number, pointCount: number): Cord {
  const positions = new BufferAttribute(new Float32Array(3 * pointCount), 3);
  const line = new Line(new BufferGeometry().setAttribute('position', positions), new LineBasicMaterial({ color }));
  line.frustumCulled = false;
  parent.add(line);
  return {
    line,
    show(points) {
      // Kept relative to the first point, because single precision is too coarse far out on a large level.
      line.position.copy(points[0]!);
      points.forEach((point, index) =>
        point
          .clone()
          .sub(line.position)
          .toArray(positions.array, 3 * index),
      );
      positions.needsUpdate = true;
    },
  };
}
