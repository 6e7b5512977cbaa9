import { viewOf } from '../bytes';

const SHORT = 3;
const LONG = 4;
const DOUBLE = 12;
const TYPE_BYTES = { [SHORT]: 2, [LONG]: 4, [DOUBLE]: 8 } as Record<number, number>;
const DATA_START = 512;

/** One strip of floats. The library's own writer makes a buffer for every value, and takes minutes over a large map. */
export function writeFloatTiff(
  { width, height, values }: { width: number; height: number; values: Float32Array },
  northWest: { x: number; y: number; step: number },
  geoKeys: readonly (readonly [key: number, value: number])[],
): Uint8Array {
  // prettier-ignore
  const fields: [tag: number, type: number, values: number[]][] = [
    [256, LONG, [width]], [257, LONG, [height]], [258, SHORT, [32]], [259, SHORT, [1]], [262, SHORT, [1]],
    [273, LONG, [DATA_START]], [277, SHORT, [1]], [278, LONG, [height]], [279, LONG, [values.byteLength]], [339, SHORT, [3]],
    [33550, DOUBLE, [northWest.step, northWest.step, 0]], [33922, DOUBLE, [0, 0, 0, northWest.x, northWest.y, 0]],
    [34735, SHORT, [1, 1, 0, geoKeys.length, ...geoKeys.flatMap(([key, value]) => [key, 0, 1, value])]],
  ];
  const bytes = new Uint8Array(DATA_START + values.byteLength);
  const view = viewOf(bytes);
  bytes.set([0x49, 0x49, 42, 0, 8, 0, 0, 0, fields.length]);
  let overflowAt = 16 + 12 * fields.length;
  for (const [index, [tag, type, numbers]] of fields.entries()) {
    const entry = 10 + 12 * index;
    const size = TYPE_BYTES[type]!;
    view.setUint16(entry, tag, true);
    view.setUint16(entry + 2, type, true);
    view.setUint32(entry + 4, numbers.length, true);
    const at = numbers.length * size > 4 ? overflowAt : entry + 8;
    if (at === overflowAt) {
      view.setUint32(entry + 8, at, true);
      overflowAt += numbers.length * size;
    }
    const setter = type === SHORT ? 'setUint16' : type === LONG ? 'setUint32' : 'setFloat64';
    numbers.forEach((number, place) => view[setter](at + place * size, number, true));
  }
  values.forEach((value, index) => view.setFloat32(DATA_START + 4 * index, value, true));
  return bytes;
}
