import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { InputError } from '../../src/common/errors';
import { filesOfZip, readSevenZip, type LazyFile } from '../../src/common/zip-directory';
import { sevenZipOf } from '../support/seven-zip';

const text = (words: string): Uint8Array => new TextEncoder().encode(words);
const FILES = {
  'modinfo.lua': text('return { name = "Game" }'),
  'units/é *.lua': text('return {}\n'.repeat(500)),
  'units/ -b.lua': text('return { b = {} }'),
  'units/empty.lua': text(''),
  'maps/noise.smf': Uint8Array.from({ length: 7000 }, (_, index) => (index * index) >> 5),
};

const packed = (...switches: string[]): Promise<Uint8Array> => sevenZipOf(FILES, ...switches);

function open(bytes: Uint8Array): Promise<LazyFile[]> {
  const slice = (start: number, end?: number): Promise<Uint8Array> => Promise.resolve(bytes.slice(start, end));
  return filesOfZip({ path: 'game.sd7', size: bytes.length, slice, read: () => slice(0) });
}

describe('a 7z archive', () => {
  it.each(['-ms=on', '-ms=off', '-m0=lzma', '-m0=ppmd'])('gives back its files when packed with %s', async (how) => {
    const files = (await open(await packed(how))).reverse();
    const read = await Promise.all(files.map(async (file) => [file.path, await file.read()]));
    expect(Object.fromEntries(read)).toEqual(FILES);
  });

  it('unpacks whole, and leaves the exit code of the process alone', async () => {
    const bytes = await packed();
    const { exitCode } = process;
    expect(Object.fromEntries(await readSevenZip({ name: 'map.sd7', bytes }))).toEqual(FILES);
    await expect(open(bytes.subarray(0, -10))).rejects.toThrow('game.sd7: its list of files cannot be read');
    expect(process.exitCode).toBe(exitCode);
  });

  it('names a damaged file, and still reads its neighbours', async () => {
    const bytes = await packed('-mx0');
    bytes[Buffer.from(bytes).indexOf('b = {}')] ^= 1;
    const files = await open(bytes);
    const read = (path: string): Promise<Uint8Array> => files.find((file) => file.path === path)!.read();
    expect(await read('modinfo.lua')).toEqual(FILES['modinfo.lua']);
    await expect(read('units/ -b.lua')).rejects.toThrow('game.sd7: units/ -b.lua cannot be unpacked');
  });

  it('says that it is encrypted', async () => {
    const files = await open(await packed('-psecret'));
    await expect(files.find(({ size }) => size > 0)!.read()).rejects.toThrow('is encrypted');
    await expect(open(await packed('-psecret', '-mhe=on'))).rejects.toThrow('game.sd7: it is encrypted');
  });

  it('gives the right bytes or an error in words, whichever byte is changed', async () => {
    const sound = await packed();
    await fc.assert(
      fc.asyncProperty(fc.nat(sound.length - 1), async (at) => {
        const outcome = await readSevenZip({ name: 'a.sd7', bytes: sound.with(at, sound[at] ^ 0x55) }).catch(
          (error: unknown) => error,
        );
        if (!(outcome instanceof InputError))
          expect(Object.fromEntries(outcome as Map<string, Uint8Array>)).toEqual(FILES);
      }),
      { numRuns: 8 },
    );
  });
});
