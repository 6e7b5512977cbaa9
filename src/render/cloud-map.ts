// Cumulus clouds all round the sky, as shapes without light: SKY_GLSL lights them for the hour.
import { DataTexture, LinearFilter, RepeatWrapping, type IUniform } from 'three';
import { clamp, lerp, smoothstep } from '../common/maths';
import { nextRandom } from '../common/random';

/** A Mercator projection, in which a round puff stays round. It reaches from the horizon up to 66°. */
const COLUMNS = 2048;
const ROWS = 512;
const TEXELS_PER_RADIAN = COLUMNS / (2 * Math.PI);
const CLOUD_COUNT = 150;
/** Alpha holds the distance inside a cloud's edge, from this far outside to three times as far inside. */
const MARGIN_TEXELS = 4;

/** A ball of vapour, in texels from the middle of its cloud's base. `z` points at the viewer. */
interface Puff {
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly radius: number;
}

interface Cloud {
  readonly column: number;
  readonly row: number;
  readonly halfWidth: number;
  readonly height: number;
  readonly puffs: readonly Puff[];
}

/** A heap of large puffs that is tallest off its middle, with smaller ones budding from each. */
function puffsOf(halfWidth: number, height: number, random: () => number): Puff[] {
  const COUNT = 13;
  const peak = 0.8 * (random() - 0.5);
  return Array.from({ length: COUNT }, (_, index) => {
    const along = (2 * (index + random())) / COUNT - 1;
    const fromPeak = Math.abs(along - peak) / (1 + Math.sign(peak - along) * peak);
    const top = height * (0.16 + 0.84 * (1 - fromPeak) ** 1.4) * lerp(0.65, 1, random());
    const radius = top * lerp(0.36, 0.5, random());
    const large = { x: along * halfWidth, y: top - radius, z: 0, radius };
    const skirt = { x: large.x, y: 0.15 * top, z: 0.5 * radius * random(), radius: lerp(0.8, 1.15, random()) * radius };
    const buds = [large, large, large, skirt, skirt].map((parent): Puff => {
      const angle = Math.PI * random();
      const outward = parent.radius * lerp(0.55, 0.9, random());
      return {
        x: parent.x + outward * Math.cos(angle),
        y: parent.y + outward * Math.sin(angle),
        z: parent.z + 0.75 * Math.sqrt(parent.radius ** 2 - outward ** 2),
        radius: parent.radius * lerp(0.25, 0.5, random()),
      };
    });
    return [large, skirt, ...buds];
  }).flat();
}

/** The lowest first, since those are the furthest. More cover adds clouds and swells them, and moves none. */
function cloudsFor(cover: number): Cloud[] {
  const clouds = Array.from({ length: CLOUD_COUNT }, (_, index): Cloud[] => {
    const rank = index / CLOUD_COUNT;
    const growth = smoothstep(rank, rank + 0.1, cover) * lerp(0.8, 1.4, cover);
    if (growth < 0.15) return [];
    const state = { seed: 7919 * index + 11 };
    const random = (): number => nextRandom(state);
    // These two steps spread any number of clouds evenly.
    const around = (index * 0.7548777 + 0.04) % 1;
    const elevation = 0.035 + 0.85 * ((index * 0.5698403 + 0.3) % 1) ** 2.3;
    const halfWidth = growth * TEXELS_PER_RADIAN * (0.06 + 0.27 * elevation) * lerp(0.55, 1.6, random() ** 1.5);
    const height = halfWidth * lerp(0.55, 0.95, random());
    const column = Math.round(around * COLUMNS);
    const row = Math.round(elevation * TEXELS_PER_RADIAN);
    return [{ column, row, halfWidth, height, puffs: puffsOf(halfWidth, height, random) }];
  });
  return clouds.flat().sort((a, b) => a.row - b.row);
}

/** Red and green are the normal's right and up, and blue is the height within the cloud. */
function paintCloud(texels: Uint8ClampedArray, { column, row, halfWidth, height, puffs }: Cloud): void {
  const left = Math.ceil(halfWidth + 0.6 * height) + MARGIN_TEXELS;
  const below = Math.ceil(0.3 * height) + MARGIN_TEXELS;
  const width = 2 * left;
  const area = width * (below + Math.ceil(1.3 * height) + MARGIN_TEXELS);
  const inside = new Float32Array(area).fill(-MARGIN_TEXELS);
  const weights = new Float32Array(area);
  const rights = new Float32Array(area);
  const ups = new Float32Array(area);

  for (const puff of puffs) {
    const reach = puff.radius + MARGIN_TEXELS;
    for (let y = Math.max(Math.ceil(puff.y - reach), -below); y < puff.y + reach; y++) {
      for (let x = Math.max(Math.ceil(puff.x - reach), -left); x < Math.min(puff.x + reach, left); x++) {
        const distance = Math.sqrt((x - puff.x) ** 2 + (y - puff.y) ** 2);
        if (distance >= reach) continue;
        const index = (y + below) * width + x + left;
        const front = puff.z + Math.sqrt(Math.max(puff.radius ** 2 - distance ** 2, 0));
        // The puff in front counts most, so that puffs meet in a soft crease.
        const weight = Math.exp((22 * front) / height) * (1 - distance / reach);
        inside[index] = Math.max(inside[index]!, puff.radius - distance);
        weights[index]! += weight;
        rights[index]! += (weight * (x - puff.x)) / reach;
        ups[index]! += (weight * (y - puff.y)) / reach;
      }
    }
  }

  // The base is flat, and the higher a cloud stands, the more of it shows.
  const bellyTexels = height * lerp(0.04, 0.28, row / ROWS);
  for (let index = 0; index < area; index++) {
    const weight = weights[index]!;
    const x = (index % width) - left;
    const y = Math.floor(index / width) - below;
    if (weight === 0 || row + y < 0 || row + y >= ROWS) continue;
    const depth = Math.min(inside[index]!, y + bellyTexels * (1 - (x / halfWidth) ** 2));
    const at = 4 * ((row + y) * COLUMNS + ((column + x + COLUMNS) % COLUMNS));
    const alpha = (255 * (depth + MARGIN_TEXELS)) / (4 * MARGIN_TEXELS);
    const isOverAnother = texels[at + 3]! > Math.min(alpha, 64);
    const share = isOverAnother ? smoothstep(-1, 2, depth) : 1;
    const right = (0.8 * rights[index]!) / weight + (0.3 * x) / halfWidth;
    const up = ups[index]! / weight;
    texels[at] = lerp(texels[at]!, 127.5 * (1 + right), share);
    texels[at + 1] = lerp(texels[at + 1]!, 127.5 * (1 + up), share);
    texels[at + 2] = lerp(texels[at + 2]!, 255 * clamp(y / height + 0.1, 0, 1), share);
    texels[at + 3] = Math.max(texels[at + 3]!, alpha);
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
  let paintedCover: number | undefined;

  return {
    uniforms: { cloudMap: { value: texture } },
    sync(cover) {
      if (cover === paintedCover) return;
      paintedCover = cover;
      texels.fill(0);
      for (const cloud of cloudsFor(cover)) paintCloud(texels, cloud);
      texture.needsUpdate = true;
    },
  };
}
