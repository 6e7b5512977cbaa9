// Cumulus clouds all round the sky, as shapes without light: SKY_GLSL lights them for the hour.
import { DataTexture, LinearFilter, RepeatWrapping, type IUniform } from 'three';
import { clamp, lerp } from '../common/maths';
import { nextRandom } from '../common/random';
import { cumulusOf, EDGE_ALPHA, type Cumulus } from './cumulus';

/** A Mercator projection, in which a round puff stays round. It reaches from the horizon up to 66°. */
const COLUMNS = 2048;
const ROWS = 512;
const TEXELS_PER_RADIAN = COLUMNS / (2 * Math.PI);
/** In an overcast sky. Less cover shows the first so many of them, so no cloud moves as it changes. */
const CLOUD_COUNT = 230;

interface Cloud extends Cumulus {
  readonly firstColumn: number;
  readonly firstRow: number;
  readonly elevation: number;
}

function cloudNumbered(index: number): Cloud {
  const state = { seed: 7919 * index + 11 };
  const random = (): number => nextRandom(state);
  // These two steps spread any number of clouds evenly. Perspective crowds them toward the horizon, and shrinks them.
  const around = (index * 0.7548777 + 0.024) % 1;
  const elevation = 0.04 + 0.85 * ((index * 0.5698403 + 0.3) % 1) ** 2.3;
  const halfWidth = TEXELS_PER_RADIAN * (0.035 + 0.175 * Math.sqrt(elevation)) * lerp(0.55, 1.6, random() ** 1.5);
  const height = halfWidth * lerp(0.5, 0.95, random());
  const shape = cumulusOf(halfWidth, height, height * (0.04 + 0.16 * elevation), random);
  const firstRow = Math.round(elevation * TEXELS_PER_RADIAN) - shape.baseRow;
  return { ...shape, firstColumn: Math.round(around * COLUMNS), firstRow, elevation };
}

function paintOver(map: Uint8ClampedArray, { texels, columns, rows, firstColumn, firstRow }: Cloud): void {
  for (let row = Math.max(-firstRow, 0); row < Math.min(rows, ROWS - firstRow); row++) {
    for (let column = 0; column < columns; column++) {
      const from = 4 * (row * columns + column);
      const alpha = texels[from + 3]!;
      if (alpha === 0) continue;
      const to = 4 * ((firstRow + row) * COLUMNS + ((firstColumn + column) % COLUMNS));
      const alphaBehind = map[to + 3]!;
      // Over another cloud its edge is blended here. Over the sky, the shader does that.
      const share = alphaBehind > Math.min(alpha, EDGE_ALPHA) ? clamp(alpha / EDGE_ALPHA - 0.7, 0, 1) : 1;
      for (let channel = 0; channel < 3; channel++)
        map[to + channel] = lerp(map[to + channel]!, texels[from + channel]!, share);
      map[to + 3] = Math.max(alphaBehind, alpha);
    }
  }
}

export interface CloudMap {
  readonly uniforms: Record<string, IUniform>;
  sync(cover: number): void;
}

export function createCloudMap(): CloudMap {
  const texels = new Uint8ClampedArray(4 * COLUMNS * ROWS);
  const texture = new DataTexture(new Uint8Array(texels.buffer), COLUMNS, ROWS);
  texture.wrapS = RepeatWrapping;
  texture.magFilter = LinearFilter;
  texture.minFilter = LinearFilter;
  const clouds: Cloud[] = [];
  let paintedCount: number | undefined;

  return {
    uniforms: { cloudMap: { value: texture } },
    sync(cover) {
      const count = Math.round(cover * CLOUD_COUNT);
      if (count === paintedCount) return;
      paintedCount = count;
      while (clouds.length < count) clouds.push(cloudNumbered(clouds.length));
      const furthestFirst = clouds.slice(0, count).sort((a, b) => a.elevation - b.elevation);
      texels.fill(0);
      for (const cloud of furthestFirst) paintOver(texels, cloud);
      texture.needsUpdate = true;
    },
  };
}
