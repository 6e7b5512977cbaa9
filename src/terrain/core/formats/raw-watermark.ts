// A RAW has no header, and a preset's must keep its plain name and its exact length. So its scale is written in the way
// that a few heights are rounded: sample i belongs to bit i % BIT_COUNT, and each bit is the parity of its samples' sum.
import { UINT16_MAX } from '../../../common/bytes';
import { crc32 } from '../../../common/checksum';
import { decodeText, encodeText } from '../../../common/text';

const TEXT_BYTES = 112;
const CHECKSUM_BYTES = 4;
const BIT_COUNT = 8 * (TEXT_BYTES + CHECKSUM_BYTES);
/** A height that is nearer to its step than this counts as exact, and is never rounded the other way. */
const MIN_OFFSET_STEPS = 0.125;

function paritiesOf(count: number, sampleAt: (index: number) => number): Uint8Array {
  const parities = new Uint8Array(BIT_COUNT);
  for (let index = 0; index < count; index++) parities[index % BIT_COUNT]! ^= sampleAt(index) & 1;
  return parities;
}

function bitsOf(text: Uint8Array): Uint8Array {
  const bytes = new Uint8Array(TEXT_BYTES + CHECKSUM_BYTES);
  bytes.set(text);
  new DataView(bytes.buffer).setUint32(TEXT_BYTES, crc32(bytes.subarray(0, TEXT_BYTES)));
  return Uint8Array.from({ length: BIT_COUNT }, (_, bit) => (bytes[bit >> 3]! >> (bit & 7)) & 1);
}

/**
 * For each bit that is wrong, rounds the other way that one of its heights which lies nearest to halfway between two
 * steps. `stepsAt` is a height before rounding. Gives nothing if too few heights lie between steps.
 */
export function withWatermark(
  samples: Uint16Array,
  stepsAt: (index: number) => number,
  text: string,
): Uint16Array | undefined {
  const textBytes = encodeText(text);
  if (textBytes.length > TEXT_BYTES) return undefined;
  const parities = paritiesOf(samples.length, (index) => samples[index]!);
  const marked = samples.slice();
  for (const [bit, wanted] of bitsOf(textBytes).entries()) {
    if (parities[bit] === wanted) continue;
    let chosen: number | undefined;
    let chosenOffset = MIN_OFFSET_STEPS;
    for (let index = bit; index < samples.length; index += BIT_COUNT) {
      const steps = stepsAt(index);
      const offset = steps - samples[index]!;
      if (steps < 0 || steps > UINT16_MAX || Math.abs(offset) <= Math.abs(chosenOffset)) continue;
      chosen = index;
      chosenOffset = offset;
    }
    if (chosen === undefined) return undefined;
    marked[chosen]! += Math.sign(chosenOffset);
  }
  return marked;
}

/** The text in a little-endian RAW of 16 bits. Editing the heights breaks the checksum. */
export function watermarkIn(raw: Uint8Array): string | undefined {
  const parities = paritiesOf(raw.length >> 1, (index) => raw[2 * index]!);
  const text = new Uint8Array(TEXT_BYTES);
  for (let bit = 0; bit < 8 * TEXT_BYTES; bit++) text[bit >> 3]! |= parities[bit]! << (bit & 7);
  const isWhole = bitsOf(text).every((value, bit) => value === parities[bit]);
  return isWhole ? decodeText(text.filter((byte) => byte !== 0)) : undefined;
}
