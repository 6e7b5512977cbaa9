import { zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { readZip } from '../../src/common/zip';
import { filesOfZip } from '../../src/common/zip-directory';

const CONTENT = Uint8Array.of(1, 2, 3);
const zipOf = (...paths) => Buffer.from(zipSync(Object.fromEntries(paths.map((path) => [path, CONTENT]))));
const read = (bytes) => readZip({ name: 'a.zip', bytes });

/** A file of 5 GB that holds zeros and then `tail`. */
function hugeFile(tail) {
  const size = 5e9;
  const file = { path: 'huge.sdz', size, bytesRead: 0, slice };
  async function slice(start, end) {
    file.bytesRead += end - start;
    if (file.bytesRead > 1e6) throw new Error('too much was read');
    return Uint8Array.from({ length: end - start }, (_, at) => tail[start + at - size + tail.length] ?? 0);
  }
  return file;
}

describe('a zip', () => {
  it('may have names in Windows-1252, or that lead out of its folder', async () => {
    const bytes = Buffer.from(zipOf('caf?.bos', '../up.bos').toString('latin1').replaceAll('caf?', 'café'), 'latin1');
    expect([...(await read(bytes)).keys()]).toEqual(['café.bos', '../up.bos']);
  });

  it('may be followed by padding', async () => {
    expect(await read(Buffer.concat([zipOf('a'), Buffer.alloc(60_000)]))).toEqual(new Map([['a', CONTENT]]));
  });

  it('is read whole with 20,000 files, and no more', async () => {
    const paths = Array.from({ length: 20_001 }, (_, index) => `file${index}`);
    expect((await read(zipOf(...paths.slice(1)))).size).toBe(20_000);
    await expect(read(zipOf(...paths))).rejects.toThrow('a.zip: it unpacks to more than 1 GiB or 20000 files');
  });

  it('is refused when it is one part of a split zip', async () => {
    const bytes = zipOf('a');
    bytes.writeUInt16LE(1, bytes.length - 18);
    await expect(read(bytes)).rejects.toThrow('a.zip: it is one part of a split zip');
  });

  it('is refused when its end counts fewer files than it lists', async () => {
    const bytes = zipOf('a', 'b');
    bytes.writeUInt16LE(1, bytes.length - 12);
    await expect(read(bytes)).rejects.toThrow('a.zip: its list of files is broken');
  });

  it('is refused without being read through when its list of files is missing or too long', async () => {
    await expect(filesOfZip(hugeFile([]))).rejects.toThrow('huge.sdz: it does not end in the list of files');
    const tail = zipOf('a');
    tail.writeUInt32LE(1e9, tail.length - 10);
    await expect(filesOfZip(hugeFile(tail))).rejects.toThrow('huge.sdz: its list of files claims 1000000000 bytes');
  });
});
