// Adds and edits a path among the others. Its images under the symmetry are paths of their own, known by where they lie.
import { distanceBetween, type Place } from '../../../common/maths';
import { beneathPaths, pathsOf } from '../stack/stack';
import type { Terrain } from '../terrain';
import { transformed, transformsOf, type Symmetry, type Transform } from '../tools/symmetry';
import { withPointAt, type PathEdit } from './edits';
import { gradedPath } from './grading';
import { withJoinsKept } from './joins';
import { freePathId, freePathName } from './on-terrain';
import { pointWithout, type Path } from './path';

const SAME_PLACE_METERS = 0.01;

function isImageOf(path: Path, transform: Transform, other: Path): boolean {
  const isImage = (place: Place, index: number): boolean =>
    distanceBetween(transformed(transform, place), other.points[index]!) < SAME_PLACE_METERS;
  return other.kind === path.kind && other.points.length === path.points.length && path.points.every(isImage);
}

/** The path itself and those of its images that the level has, each with the transform that leads to it. */
function imagesOf(paths: readonly Path[], path: Path, symmetry: Symmetry): Map<Path, Transform> {
  const images = new Map<Path, Transform>();
  for (const transform of transformsOf(symmetry)) {
    const image = [path, ...paths].find((other) => !images.has(other) && isImageOf(path, transform, other));
    if (image) images.set(image, transform);
  }
  return images;
}

/** The terrain's paths after an edit to one of them and to its images. What is joined to them follows. */
export function editedPaths(terrain: Terrain, id: number, symmetry: Symmetry, edit: PathEdit): readonly Path[] {
  const paths = pathsOf(terrain);
  const chosen = paths.find((path) => path.id === id);
  if (!chosen) return paths;
  const ground = beneathPaths(terrain);
  const images = imagesOf(paths, chosen, symmetry);
  const hosts = paths.filter((path) => !images.has(path));
  const edited = paths.flatMap((path) => {
    const transform = images.get(path);
    if (!transform) return path;
    const [a, b, c, d] = transform;
    const imageOf = (place: Place): Place => transformed(transform, place);
    const result = edit(path, { ground, hosts, imageOf, isMirrored: a * d - b * c < 0 });
    // An edit that changes nothing must not leave an undo step.
    return JSON.stringify(result) === JSON.stringify(path) ? path : (result ?? []);
  });
  return withJoinsKept(ground, paths, edited);
}

function withEndsJoined(ground: Terrain, path: Path, hosts: readonly Path[]): Path {
  const ends = [0, path.points.length - 1];
  const joined = ends.reduce((result, end) => withPointAt(result, end, result.points[end]!, hosts), path);
  const moved = ends.filter((end) => joined.points[end]!.joinedTo !== undefined);
  return gradedPath(ground, joined, moved);
}

/** The images of a path, each fitted to its own ground, to follow `paths` in the list. */
function newImagesOf(ground: Terrain, paths: readonly Path[], path: Path, symmetry: Symmetry): Path[] {
  const hosts = paths.filter(({ id }) => id !== path.id);
  const all = [...paths];
  for (const transform of transformsOf(symmetry).slice(1)) {
    if (all.some((other) => isImageOf(path, transform, other))) continue;
    const points = path.points.map((point) => ({
      ...pointWithout(point, 'joinedTo'),
      ...transformed(transform, point),
    }));
    const image = { ...path, id: freePathId(all), name: freePathName(all, path.kind), points };
    all.push(withEndsJoined(ground, gradedPath(ground, image), hosts));
  }
  return all.slice(paths.length);
}

/** The terrain's paths with a new one and its images. Their ends join the paths that they lie on. */
export function pathsWith(terrain: Terrain, path: Path, symmetry: Symmetry): readonly Path[] {
  const ground = beneathPaths(terrain);
  const joined = withEndsJoined(ground, path, pathsOf(terrain));
  const paths = [...pathsOf(terrain), joined];
  return [...paths, ...newImagesOf(ground, paths, joined, symmetry)];
}

/** The terrain's paths once one of them has its images under another symmetry. */
export function pathsWithImages(terrain: Terrain, path: Path, before: Symmetry, after: Symmetry): readonly Path[] {
  const ground = beneathPaths(terrain);
  const old = imagesOf(pathsOf(terrain), path, before);
  const kept = pathsOf(terrain).filter((other) => other === path || !old.has(other));
  const paths = withJoinsKept(ground, pathsOf(terrain), kept);
  return [...paths, ...newImagesOf(ground, paths, path, after)];
}
