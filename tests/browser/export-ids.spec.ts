import { unzipSync } from 'fflate';
import { readFileSync } from 'node:fs';
import { sha256, withoutNewExtensions } from '../recorded/command-line';
import { fixture } from '../support/files';
import { expect, test } from './table';

// Recorded from a release: each id with the SHA-256 of what it gives, or with its refusal.
const recorded = JSON.parse(readFileSync(new URL('../recorded/exports.json', import.meta.url), 'utf8'));
const presetFiles = JSON.parse(readFileSync(new URL('../recorded/preset-files.json', import.meta.url), 'utf8'));

test('every released export id gives what it gave', async ({ table }) => {
  await table.open(fixture('levels/mounts-v2.sandtable'));
  await table.set({ 'planet.mapSize': '512' });
  const outcomes = {};
  for (const id of Object.keys(recorded)) {
    const { bytes, refusal } = await table.exported(id).then(
      (bytes) => ({ bytes }),
      // Playwright adds the error's name before the message, and its stack after.
      (error) => ({ refusal: /Error: (.*)/.exec(error.message)[1] }),
    );
    // A preset's zip may gain files. The command line's test compares the content of those that it had.
    const released = presetFiles[`convert mounts-v2.sandtable out.zip --preset ${id}`];
    if (released) {
      expect(Object.keys(unzipSync(bytes))).toEqual(expect.arrayContaining(Object.keys(released)));
      continue;
    }
    // Any valid layout of a glTF will do; its content has tests of its own.
    const isGltf = bytes && bytes.toString('latin1', 0, 4) === 'glTF';
    if (refusal) outcomes[id] = withoutNewExtensions(refusal, recorded[id]);
    else outcomes[id] = isGltf ? 'glTF' : sha256(bytes);
  }
  expect(outcomes).toEqual({ ...recorded, unity: undefined, unreal: undefined, godot: undefined, spring: undefined });
});
