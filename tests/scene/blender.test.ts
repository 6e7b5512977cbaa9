import { decode } from 'fast-png';
import { rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, it, onTestFinished } from 'vitest';
import { fileAt, jsonAt } from '../support/files';
import { scratchFolder } from '../support/folders';
import { findBlender } from '../support/programs';
import { sceneOf, smallLevel } from './support';

const blender = findBlender();
const SCRIPT = fileURLToPath(new URL('render.py', import.meta.url));

it.skipIf(!blender)('Blender imports a scene, and renders it from a bookmark', { timeout: 180_000 }, async () => {
  const { pathOf } = scratchFolder({ 'scene.glb': (await sceneOf(smallLevel(), { texturePixels: 256 })).bytes });
  onTestFinished(() => rmSync(pathOf(), { recursive: true }));
  const flags = ['--background', '--factory-startup', '--python-exit-code', '1', '--python', SCRIPT];
  blender(pathOf(), ...flags, '--', 'scene.glb', pathOf(), '128', '64', '8', 'Above');

  // Blender's y is north and its z is up.
  const objects = jsonAt(pathOf('objects.json'));
  const countOf = (type) => Object.values(objects).filter((object) => object.type === type).length;
  expect(['MESH', 'CAMERA', 'LIGHT'].map(countOf)).toEqual([7, 2, 1]);
  expect(objects['Inn'].place).toEqual([-32, 24, 7].map((meters) => expect.closeTo(meters, 3)));
  expect(objects['Fir 3'].data).toBe(objects['Fir 1'].data);

  // From 250 m up with a FOV of 30°, a pixel is about 2 m of the ground.
  const { data, channels } = decode(fileAt(pathOf('Above.png')).bytes);
  function hueAt(x, z) {
    const at = channels * (128 * Math.round(32 + z / 2) + Math.round(64 + x / 2));
    const [red, green, blue] = data.subarray(at, at + 3);
    if (Math.max(red, green, blue) < 90) return 'dark';
    if (blue > red && blue > 0.9 * green) return 'blue';
    if (green > red) return 'green';
    return red > 2 * blue ? 'orange' : 'brown';
  }
  const hues = { sea: hueAt(-120, 0), grass: hueAt(-20, 50), road: hueAt(0, 30), box: hueAt(32, 0) };
  expect(hues).toEqual({ sea: 'blue', grass: 'green', road: 'brown', box: 'orange' });
});
