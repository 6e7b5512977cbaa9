import type { GridSize } from '../grid';

const MAX_RELAX_PASSES = 100;
const MAX_RELAX_STEPS = 1e7;

/**
 * Fills NaNs in place, ring by ring from the known values, each with the mean of its filled neighbours.
 * Returns how many there were. A grid with no known value is left as it is.
 */
export function fillVoids(values: Float32Array, { columns }: GridSize): number {
  let voidCount = 0;
  for (let index = 0; index < values.length; index++) if (Number.isNaN(values[index])) voidCount++;
  if (voidCount === 0) return 0;
  const queue = new Int32Array(voidCount);
  const queued = new Uint8Array(values.length);
  let queueLength = 0;

  function eachNeighbour(index: number, visit: (neighbour: number) => void): void {
    if (index % columns > 0) visit(index - 1);
    if (index % columns < columns - 1) visit(index + 1);
    if (index >= columns) visit(index - columns);
    if (index + columns < values.length) visit(index + columns);
  }
  function enqueueIfVoid(index: number): void {
    if (queued[index] || !Number.isNaN(values[index])) return;
    queued[index] = 1;
    queue[queueLength] = index;
    queueLength++;
  }
  function meanAround(index: number): number {
    let sum = 0;
    let count = 0;
    eachNeighbour(index, (neighbour) => {
      if (Number.isNaN(values[neighbour])) return;
      sum += values[neighbour]!;
      count++;
    });
    return sum / count;
  }

  values.forEach((value, index) => {
    if (!Number.isNaN(value)) eachNeighbour(index, enqueueIfVoid);
  });
  for (let start = 0; start < queueLength;) {
    const ring = queue.subarray(start, queueLength);
    // A whole ring is worked out before any of it is written, so that no direction is favoured.
    const means = Float32Array.from(ring, meanAround);
    for (let place = 0; place < ring.length; place++) values[ring[place]!] = means[place]!;
    start = queueLength;
    for (const index of ring) eachNeighbour(index, enqueueIfVoid);
  }
  // Rings leave creases where they meet. Relaxing toward the mean smooths them, in fewer passes for more voids.
  for (let pass = 0; pass < Math.min(MAX_RELAX_PASSES, MAX_RELAX_STEPS / voidCount - 1); pass++) {
    for (const index of queue.subarray(0, queueLength)) values[index] = meanAround(index);
  }
  return voidCount;
}
