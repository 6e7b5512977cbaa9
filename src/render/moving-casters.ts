import { InstancedMesh, Matrix4, Mesh, Sphere, type Object3D } from 'three';
import { isScenery } from './scenery';

/** For a mesh whose shader places its copies: what gives the spheres around them, in the world. */
export function setCasterBounds(mesh: Mesh, bounds: () => readonly Sphere[]): void {
  mesh.userData.casterBounds = bounds;
}

function boundsOf(mesh: Mesh): readonly Sphere[] {
  const given = mesh.userData.casterBounds as (() => readonly Sphere[]) | undefined;
  if (given) return given();
  if (!mesh.geometry.boundingSphere) mesh.geometry.computeBoundingSphere();
  const placed = (matrix: Matrix4): Sphere => mesh.geometry.boundingSphere!.clone().applyMatrix4(matrix);
  if (!(mesh instanceof InstancedMesh)) return [placed(mesh.matrixWorld)];
  const matrix = new Matrix4();
  return Array.from({ length: mesh.count }, (_, index) =>
    placed(mesh.getMatrixAt(index, matrix).premultiply(mesh.matrixWorld)),
  );
}

/** Spheres around all that casts a shadow and is not scenery. */
export function movingCastersIn(scene: Object3D): Sphere[] {
  const meshes: Mesh[] = [];
  scene.updateMatrixWorld();
  scene.traverseVisible((object) => {
    if (object instanceof Mesh && object.castShadow && !isScenery(object)) meshes.push(object as Mesh);
  });
  return meshes.flatMap(boundsOf);
}
