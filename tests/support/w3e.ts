/** A war3map.w3e built straight from the format's description, without the code under test. */
export function w3eBytes({ columns, rows, version = 11, tileset = 'L', offset = [-256, -512], vertex = () => ({}) }) {
  const header = Buffer.alloc(45);
  header.write('W3E!');
  header.writeInt32LE(version, 4);
  header.write(tileset, 8);
  header.writeInt32LE(1, 13);
  header.write('Ldrt', 17);
  header.writeInt32LE(1, 21);
  header.write('CLdi', 25);
  header.writeInt32LE(columns, 29);
  header.writeInt32LE(rows, 33);
  header.writeFloatLE(offset[0], 37);
  header.writeFloatLE(offset[1], 41);
  const records = Array.from({ length: columns * rows }, (_, index) => {
    const { ground = 0, layer = 2, ramp = false, water } = vertex(index % columns, Math.floor(index / columns));
    const record = Buffer.alloc(version === 11 ? 7 : 8);
    record.writeUInt16LE(8192 + 4 * ground, 0);
    // The map-edge bit, the texture and the blight flag must not leak into heights.
    record.writeUInt16LE((8192 + 4 * (water ?? 0)) | 0x4000, 2);
    const flags = (ramp ? 0x10 : 0) | 0x20 | (water === undefined ? 0 : 0x40);
    record.writeUInt16LE(version === 11 ? flags | 0x0f : (flags << 2) | 0x3f, 4);
    record[record.length - 1] = 0xf0 | layer;
    return record;
  });
  return new Uint8Array(Buffer.concat([header, ...records]));
}

export const w3eFile = (spec) => ({ name: 'war3map.w3e', bytes: w3eBytes(spec) });

const words = (...values) => Buffer.from(Int32Array.from(values).buffer);

/** Flat Lordaeron dirt, 32 × 32 tiles and centred, as a new map of the World Editor has it. */
export function flatW3e(version = 11) {
  const record = version === 11 ? [0, 0x20, 0, 0x20, 0, 0x10, 0xf2] : [0, 0x20, 0, 0x20, 0, 0, 0x10, 0xf2];
  const parts = [
    ...[Buffer.from('W3E!'), words(version), Buffer.from('L'), words(0)],
    ...[words(3), Buffer.from('LdrtLrokLgrs'), words(2), Buffer.from('CLdiCLgr'), words(33, 33)],
    Buffer.from(Float32Array.of(-2048, -2048).buffer),
    Buffer.from(new Array(33 * 33).fill(record).flat()),
  ];
  return new Uint8Array(Buffer.concat(parts));
}

/** The pathing of that: open ground, on which nothing floats. */
export const flatWpm = () => Buffer.concat([Buffer.from('MP3W'), words(0, 128, 128), Buffer.alloc(128 * 128, 0x40)]);
