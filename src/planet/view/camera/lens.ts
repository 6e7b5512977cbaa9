import { Matrix4, Vector3, type PerspectiveCamera, type Vector2 } from 'three';
import type { Eye } from './eye';

/** In CSS pixels. Its centre is the middle of what the panels and the drawer leave free. */
export interface Lens {
  readonly width: number;
  readonly height: number;
  readonly centreX: number;
  readonly centreY: number;
  readonly focalPixels: number;
}

/** Of the free height: a field of view of 48°. */
const FOCAL_SHARE = 1.12;
const NEAR_METERS = 0.1;

export function lensFor({ x: width, y: height }: Vector2, free: { top: number; right: number; bottom: number }): Lens {
  const focalPixels = FOCAL_SHARE * Math.max(Math.min(free.bottom - free.top, free.right), 0.4 * height);
  return { width, height, centreX: free.right / 2, centreY: (free.top + free.bottom) / 2, focalPixels };
}

/** A unit direction in the picture's axes. */
export function rayThrough(lens: Lens, x: number, y: number): Vector3 {
  return new Vector3(x - lens.centreX, lens.centreY - y, -lens.focalPixels).normalize();
}

/** The inward normals of the picture's four sides, in its own axes. */
export function sidesOf(lens: Lens): Vector3[] {
  const { width, height } = lens;
  const corners = [
    rayThrough(lens, 0, 0),
    rayThrough(lens, width, 0),
    rayThrough(lens, width, height),
    rayThrough(lens, 0, height),
  ];
  return corners.map((corner, index) =>
    corner
      .clone()
      .cross(corners[(index + 1) % 4]!)
      .normalize(),
  );
}

/** The camera stays at the origin, and the planet is moved around it. */
export function aimCamera(
  camera: PerspectiveCamera,
  eye: Eye,
  { width, height, centreX, centreY, focalPixels }: Lens,
): void {
  camera.position.setScalar(0);
  camera.setRotationFromMatrix(new Matrix4().makeBasis(eye.right, eye.top, eye.back));
  camera.updateMatrixWorld();
  camera.near = NEAR_METERS;
  const scale = NEAR_METERS / focalPixels;
  camera.projectionMatrix.makePerspective(
    -centreX * scale,
    (width - centreX) * scale,
    centreY * scale,
    (centreY - height) * scale,
    NEAR_METERS,
    1e4,
  );
  camera.projectionMatrixInverse.copy(camera.projectionMatrix).invert();
}
