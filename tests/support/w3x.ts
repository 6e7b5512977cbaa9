// Map archives, built and read by StormLib, so that the code under test is never its own referee.
import { createRequire } from 'node:module';

// Its debug build is slower, and talks.
const { NODE_ENV } = process.env;
process.env.NODE_ENV = 'production';
const { FS, MPQ } = createRequire(import.meta.url)('@ldcv/stormjs');

process.env.NODE_ENV = NODE_ENV;

export const STORED = {
  zlib: [0x200, 0x02],
  pkware: [0x200, 0x08],
  imploded: [0x100, 0],
  plain: [0, 0],
  encrypted: [0x30200, 0x02],
  bzip2: [0x200, 0x10],
  sparse: [0x200, 0x20],
  'sparse and zlib': [0x200, 0x22],
  'sparse and bzip2': [0x200, 0x30],
  'sparse, PKWARE and bzip2': [0x200, 0x38],
};
let made = 0;

/** With a list file and checksums, after a 512-byte block as older editors write it. */
export async function w3xBytes(members, [flags, compression] = STORED.zlib) {
  const path = `/made-${made++}.mpq`;
  const mpq = await MPQ.create(path, 0x00300000, 16);
  for (const [name, bytes] of Object.entries(members)) {
    FS.writeFile('/member', new Uint8Array(bytes));
    mpq.addFile('/member', name, flags, compression, compression);
  }
  mpq.close();
  return new Uint8Array(Buffer.concat([Buffer.from('HM3W\0\0\0\0A map'.padEnd(512, '\0')), FS.readFile(path)]));
}

/** Every member by name. StormLib makes up names for those that no list file has. */
export async function membersOf(bytes) {
  const mpq = await MPQ.fromArrayBuffer(new Uint8Array(bytes), `read-${made++}.mpq`, 'r');
  const members = Object.fromEntries(
    mpq.search('*').map((found) => {
      // It lists names as Latin-1, but takes them as UTF-8.
      const fileName = Buffer.from(found.fileName, 'latin1').toString();
      const file = mpq.openFile(fileName);
      const content = Buffer.from(file.read());
      file.close();
      return [fileName, content];
    }),
  );
  mpq.close();
  return members;
}

const words = (...values) => Buffer.from(Int32Array.from(values).buffer);
const floats = (...values) => Buffer.from(Float32Array.from(values).buffer);

export function dooBytes(doodads, { version = 8, hasSkins = false } = {}) {
  const records = doodads.flatMap((doodad, index) => {
    const { id, x, y, z = 0, degrees = 0, flags = 2, life = 100, itemSets = [], number = index } = doodad;
    return [
      ...[
        Buffer.from(id),
        words(0),
        floats(x, y, z, (degrees * Math.PI) / 180, 1, 1, 1),
        Buffer.from(hasSkins ? id : ''),
        version > 6 ? Buffer.of(flags, life) : Buffer.of(life),
      ],
      ...(version > 7
        ? [
            words(-1, itemSets.length),
            ...itemSets.map((count) => Buffer.concat([words(count), Buffer.alloc(8 * count)])),
          ]
        : []),
      words(number),
    ];
  });
  return Buffer.concat([Buffer.from('W3do'), words(version, 11, doodads.length), ...records, words(0, 0)]);
}

/** One custom destructable, with a name and a fly-over height. */
export function w3bBytes(version, base, id, flyOverUnits) {
  const changes = [
    Buffer.from('bnam'),
    words(3),
    Buffer.from('Tall\0'),
    words(0),
    Buffer.from('bflh'),
    words(2),
    floats(flyOverUnits),
    words(0),
  ];
  return Buffer.concat([
    words(version, 0, 1),
    Buffer.from(base + id),
    version >= 3 ? words(1, 0, 2) : words(2),
    ...changes,
  ]);
}
