// Rain as drops that run downhill: each picks up soil where it is fast, and lets it go where it slows.
import { nextRandom, type RandomState } from '../../../common/random';
import type { Raster } from '../field';

const LIFE_STEPS = 48;
const INERTIA = 0.15;
/** The soil that a drop can hold, in cell widths, for each unit of slope and speed. */
const CAPACITY = 0.6;
const EROSION_SHARE = 0.3;
const DEPOSITION_SHARE = 0.3;
const WATER_KEPT = 0.97;
const SPEED_KEPT = 0.8;

/** Adds soil around a place, over 4 × 4 values, so that a drop leaves a groove rather than a pit. */
function spread(values: Float32Array, columns: number, at: number, across: number, up: number, meters: number): void {
  const west = (1 - across) / 4;
  const middleWest = (2 - across) / 4;
  const middleEast = (1 + across) / 4;
  const east = across / 4;
  for (let row = 0, slot = at - columns; row < 4; row++, slot += columns) {
    const share = (meters * (row === 0 ? 1 - up : row === 1 ? 2 - up : row === 2 ? 1 + up : up)) / 4;
    values[slot - 1]! += share * west;
    values[slot]! += share * middleWest;
    values[slot + 1]! += share * middleEast;
    values[slot + 2]! += share * east;
  }
}

function runDrop({ values, columns, rows }: Raster, cellMeters: number, startX: number, startY: number): void {
  let x = startX;
  let y = startY;
  let headingX = 0;
  let headingY = 0;
  let speed = 1;
  let water = 1;
  let sedimentMeters = 0;
  let lastAt = -1;
  let lastAcross = 0;
  let lastUp = 0;
  let lastHeight = 0;
  for (let step = 0; step < LIFE_STEPS; step++) {
    // What runs off the edge takes its soil along.
    if (!(x >= 1 && y >= 1 && x < columns - 2 && y < rows - 2)) return;
    const at = (y | 0) * columns + (x | 0);
    const across = x - (x | 0);
    const up = y - (y | 0);
    const southWest = values[at]!;
    const southRise = values[at + 1]! - southWest;
    const westRise = values[at + columns]! - southWest;
    const twist = values[at + columns + 1]! - southWest - southRise - westRise;
    const height = southWest + southRise * across + westRise * up + twist * across * up;
    if (lastAt >= 0) {
      const fall = lastHeight - height;
      const spareCapacity = CAPACITY * Math.min(fall, cellMeters) * speed * water - sedimentMeters;
      // Uphill it fills the hollow behind it, and it never cuts below the ground ahead.
      const taken =
        fall < 0
          ? Math.max(fall, -sedimentMeters)
          : Math.min(spareCapacity * (spareCapacity < 0 ? DEPOSITION_SHARE : EROSION_SHARE), fall);
      spread(values, columns, lastAt, lastAcross, lastUp, -taken);
      sedimentMeters += taken;
      speed = Math.sqrt(Math.max(speed * speed * SPEED_KEPT + (2 * Math.min(fall, cellMeters)) / cellMeters, 0));
      water *= WATER_KEPT;
    }
    lastAt = at;
    lastAcross = across;
    lastUp = up;
    lastHeight = height;
    headingX = headingX * INERTIA - ((southRise + twist * up) / cellMeters) * (1 - INERTIA);
    headingY = headingY * INERTIA - ((westRise + twist * across) / cellMeters) * (1 - INERTIA);
    const stride = Math.sqrt(headingX * headingX + headingY * headingY);
    if (stride < 1e-9) break;
    headingX /= stride;
    headingY /= stride;
    x += headingX;
    y += headingY;
  }
  spread(values, columns, lastAt, lastAcross, lastUp, sedimentMeters);
}

/**
 * Erodes the ground in place, with drops that fall on the given rows. A fractional number of drops is rounded at random,
 * so that light rain adds up.
 */
export function erodeHydraulically(
  ground: Raster,
  cellMeters: number,
  drops: number,
  random: RandomState,
  { firstRow, rows } = { firstRow: 1, rows: ground.rows - 3 },
): void {
  for (let left = Math.floor(drops + nextRandom(random)); left > 0; left--) {
    runDrop(ground, cellMeters, 1 + nextRandom(random) * (ground.columns - 3), firstRow + nextRandom(random) * rows);
  }
}
