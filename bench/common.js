export const CELL_METERS = 2;
export const LIFT_METERS = 0.1;

export const rollingHeight = (column, row) =>
  12 * Math.sin(column / 37) * Math.cos(row / 29) + 3 * Math.sin((column + row) / 11);

export function gridOf(side, heightOf) {
  const heights = new Float32Array(side * side);
  for (let row = 0; row < side; row++)
    for (let column = 0; column < side; column++) heights[row * side + column] = heightOf(column, row);
  return heights;
}

/** Spreads rounds evenly over −1 to 1 each way, the same for every contender. */
export const spread = (round) => [0.7548776662, 0.5698402909].map((step) => 2 * ((0.5 + round * step) % 1) - 1);

/** The contenders take turns, and each round starts with the next one. Gives each one's median in milliseconds. */
export function race(contenders, rounds, warmUps) {
  const entries = Object.entries(contenders).map(([name, run]) => ({ name, run, times: [] }));
  for (let round = 0; round < warmUps + rounds; round++) {
    for (let turn = 0; turn < entries.length; turn++) {
      const { run, times } = entries[(round + turn) % entries.length];
      const start = performance.now();
      run(round);
      if (round >= warmUps) times.push(performance.now() - start);
    }
  }
  return Object.fromEntries(entries.map(({ name, times }) => [name, times.sort((a, b) => a - b)[times.length >> 1]]));
}

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
