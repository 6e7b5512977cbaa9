import { editedPaths, pathsWith, pathThrough, withPaths } from '../../src/terrain/core';

export const placesOf = (pairs) => pairs.map(([x, z]) => ({ x, z }));

/** The terrain with one more path, through pairs of x and z. */
export function laid(terrain, kind, pairs, { symmetry = 'none', ...options } = {}) {
  const path = pathThrough(terrain, kind, placesOf(pairs), { widthMeters: 8, shoulderMeters: 6, ...options });
  return withPaths(terrain, pathsWith(terrain, path, symmetry));
}

export const edited = (terrain, id, edit, symmetry = 'none') =>
  withPaths(terrain, editedPaths(terrain, id, symmetry, edit));
