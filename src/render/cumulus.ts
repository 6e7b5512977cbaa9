// The shape of one cumulus cloud, as a picture without light.
import { clamp, lerp, smoothstep } from '../common/maths';

/** Alpha holds the distance inside the cloud's edge, from this far outside to three times as far inside. */
const MARGIN_TEXELS = 4;
/** The alpha at the edge. */
export const EDGE_ALPHA = 64;

/** Red and green are the normal's right and up, and blue is the height within the cloud. Rows run upward. */
export interface Cumulus {
  readonly texels: Uint8ClampedArray;
  readonly columns: number;
  readonly rows: number;
  readonly baseRow: number;
}

/** A ball of vapour, in texels from the middle of its cloud's base. `z` points at the viewer. */
interface Puff {
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly radius: number;
}

function budOn(parent: Puff, random: () => number): Puff {
  const angle = Math.PI * random();
  const outward = parent.radius * lerp(0.65, 0.95, random());
  return {
    x: parent.x + outward * Math.cos(angle),
    y: parent.y + outward * Math.sin(angle),
    z: parent.z + 0.85 * Math.sqrt(parent.radius ** 2 - outward ** 2),
    radius: parent.radius * lerp(0.28, 0.52, random()),
  };
}

/** A heap of large puffs that is tallest off its middle, with smaller ones budding from each. */
function puffsOf(halfWidth: number, height: number, random: () => number): Puff[] {
  const peak = 0.8 * (random() - 0.5);
  const puffs: Puff[] = [];
  for (let x = -halfWidth; x < halfWidth;) {
    const along = x / halfWidth;
    const fromPeak = Math.abs(along - peak) / (1 + Math.sign(peak - along) * peak);
    const top = height * (0.17 + 0.83 * smoothstep(1, 0.1, fromPeak)) * lerp(0.55, 1, random());
    const radius = top * lerp(0.38, 0.48, random());
    const crown = { x, y: top - radius, z: 0, radius };
    const skirt = { x, y: 0.2 * top, z: 0.6 * radius * random(), radius: lerp(0.9, 1.2, random()) * radius };
    puffs.push(crown, skirt, ...[crown, crown, crown, skirt, skirt].map((parent) => budOn(parent, random)));
    // Each overlaps the last, so that the cloud is of one piece.
    x += radius * lerp(0.95, 1.35, random());
  }
  return puffs;
}

/** Sizes are in texels. `belly` is how far the flat base hangs down, for a cloud that is seen from below. */
export function cumulusOf(halfWidth: number, height: number, belly: number, random: () => number): Cumulus {
  const middleColumn = Math.ceil(halfWidth + 0.4 * height) + MARGIN_TEXELS;
  const baseRow = Math.ceil(belly) + MARGIN_TEXELS;
  const columns = 2 * middleColumn;
  const rows = baseRow + Math.ceil(1.3 * height) + MARGIN_TEXELS;
  const area = columns * rows;
  const insides = new Float32Array(area).fill(-MARGIN_TEXELS);
  const weights = new Float32Array(area);
  const rights = new Float32Array(area);
  const ups = new Float32Array(area);

  function addPuff({ x: centreX, y: centreY, z, radius }: Puff): void {
    const reach = radius + MARGIN_TEXELS;
    const endY = Math.min(centreY + reach, rows - baseRow);
    for (let y = Math.max(Math.ceil(centreY - reach), -baseRow); y < endY; y++) {
      const up = y - centreY;
      const halfChord = Math.sqrt(Math.max(reach * reach - up * up, 0));
      const endX = Math.min(centreX + halfChord, middleColumn);
      for (let x = Math.max(Math.ceil(centreX - halfChord), -middleColumn); x < endX; x++) {
        const right = x - centreX;
        const squared = right * right + up * up;
        const inside = radius - Math.sqrt(squared);
        const front = 1 + (z + Math.sqrt(Math.max(radius * radius - squared, 0))) / height;
        // The puff in front counts most, so that puffs meet in a soft crease.
        const weight = thirtySecondPower(front) * (inside + MARGIN_TEXELS);
        const index = (y + baseRow) * columns + x + middleColumn;
        const before = insides[index]!;
        // Where puffs overlap they add up, or their seams would pass for thin edges.
        insides[index] = inside > 0 && before > 0 ? inside + before : Math.max(inside, before);
        weights[index]! += weight;
        rights[index]! += (weight * right) / reach;
        ups[index]! += (weight * up) / reach;
      }
    }
  }
  puffsOf(halfWidth, height, random).forEach(addPuff);

  const texels = new Uint8ClampedArray(4 * area);
  for (let index = 0; index < area; index++) {
    const weight = weights[index]!;
    if (weight <= 0) continue;
    const along = ((index % columns) - middleColumn) / halfWidth;
    const y = Math.floor(index / columns) - baseRow;
    const inside = Math.min(insides[index]!, 2 * (y + belly * (1 - along * along)));
    texels[4 * index] = 127.5 * (1 + (0.8 * rights[index]!) / weight + 0.3 * along);
    texels[4 * index + 1] = 127.5 * (1 + ups[index]! / weight);
    texels[4 * index + 2] = 255 * clamp(y / height + 0.1, 0, 1);
    texels[4 * index + 3] = EDGE_ALPHA * (1 + inside / MARGIN_TEXELS);
  }
  return { texels, columns, rows, baseRow };
}

/** Several times quicker than the operator. */
function thirtySecondPower(value: number): number {
  let power = value;
  for (let squarings = 0; squarings < 5; squarings++) power *= power;
  return power;
}
