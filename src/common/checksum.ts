import { nodeZlib } from './node-zlib';

const CRC_TABLE = new Int32Array(256).map((_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? 0xedb88320 ^ (crc >>> 1) : crc >>> 1;
  return crc;
});

/** The unsigned CRC-32 that zip and PNG use. fflate and zip.js do not export theirs. */
export function crc32(bytes: Uint8Array): number {
  const zlib = nodeZlib();
  if (zlib) return zlib.crc32(bytes);
  let crc = -1;
  for (let index = 0; index < bytes.length; index++) crc = CRC_TABLE[(crc ^ bytes[index]!) & 0xff]! ^ (crc >>> 8);
  return ~crc >>> 0;
}
