// Slow, plain models of water on rows of heights, to check the real ones against.
import { fractalNoise } from '../../src/common/random';
import { DRY_METERS, placeOfVertex, valueAt } from '../../src/terrain/core';
import { heightAt, terrainOf } from './terrain';

export const verticesOf = ({ columns, rows }) =>
  Array.from({ length: columns * rows }, (_, index) => [index % columns, Math.floor(index / columns)]);

const STEPS = [[-1, -1], [0, -1], [1, -1], [-1, 0], [1, 0], [-1, 1], [0, 1], [1, 1]]; // prettier-ignore

export const neighboursOf = ({ columns, rows }, [column, row]) =>
  STEPS.map((step) => [column + step[0], row + step[1]]).filter(
    ([x, y]) => x >= 0 && y >= 0 && x < columns && y < rows,
  );

export const isOnEdge = ({ columns, rows }, [column, row]) =>
  column === 0 || row === 0 || column === columns - 1 || row === rows - 1;

export const levelAt = (terrain, [column, row]) => valueAt(terrain.waterMeters, column, row);

export const isWet = (terrain, vertex) => levelAt(terrain, vertex) > heightAt(terrain, ...vertex);

export const wetVerticesOf = (terrain) => verticesOf(terrain).filter((vertex) => isWet(terrain, vertex));

/**
 * Starts with water at `startAt` over every vertex but those of the edge, and lets each fall to its lowest neighbour
 * until nothing moves (Planchon and Darboux). Gives the surface at a vertex.
 */
export function relaxed(terrain, startAt = () => Infinity) {
  const vertices = verticesOf(terrain);
  const surface = vertices.map((vertex) =>
    Math.max(heightAt(terrain, ...vertex), isOnEdge(terrain, vertex) ? -Infinity : startAt(vertex)),
  );
  const indexOf = ([column, row]) => row * terrain.columns + column;
  const heights = vertices.map((vertex) => heightAt(terrain, ...vertex));
  const neighbours = vertices.map((vertex) => neighboursOf(terrain, vertex).map(indexOf));
  for (let hasMoved = true; hasMoved;) {
    hasMoved = false;
    for (let index = 0; index < surface.length; index++) {
      for (const neighbour of neighbours[index]) {
        const meters = Math.max(heights[index], surface[neighbour]);
        if (meters >= surface[index]) continue;
        surface[index] = meters;
        hasMoved = true;
      }
    }
  }
  return (vertex) => surface[indexOf(vertex)];
}

/** The vertices whose stored level stands above the ground and the water of a neighbour. */
export const hangingVerticesOf = (terrain) =>
  verticesOf(terrain).filter(
    (vertex) =>
      levelAt(terrain, vertex) !== DRY_METERS &&
      neighboursOf(terrain, vertex).some(
        (other) => Math.max(heightAt(terrain, ...other), levelAt(terrain, other)) < levelAt(terrain, vertex),
      ),
  );

/** Hills and hollows. With a `stepMeters`, it is in terraces, which are full of ties. */
export const roughGround = (seed, side = 28, stepMeters = 0) =>
  terrainOf(side, side, (column, row) => {
    const meters = 30 * fractalNoise(column / 5, row / 5, seed, 3);
    return stepMeters ? stepMeters * Math.round(meters / stepMeters) : meters;
  });

/**
 * A cone 20 m deep that rises 1 m for each 2 m cell to a rim at 0 m, outside which the ground falls away. A notch runs
 * east from its middle and crosses the rim at `notchMeters`.
 */
export const bowl = (notchMeters = 0) =>
  terrainOf(65, 65, (column, row) => {
    const cells = Math.hypot(column - 32, row - 32);
    const meters = cells < 24 ? Math.min(cells - 20, 0) : 24 - cells;
    return row === 32 && column > 32 ? Math.min(meters, notchMeters) : meters;
  });

export const clickOn = (terrain, [column, row], levelMeters) => ({
  ...placeOfVertex(terrain, column, row),
  levelMeters,
  reachMeters: 0,
});
