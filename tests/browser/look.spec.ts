// Guards the look with small reference pictures. They are our own output, so look at each one before you renew it.
import { expect, test } from './table';

test.use({ viewport: { width: 320, height: 180 } });

const VIEWS = {
  'dawn-from-the-air': { quality: 'high', hour: 6.3, x: 330, y: 250, z: 470, yaw: -33, pitch: -21 },
  'noon-in-the-village': { quality: 'high', hour: 12, x: 134, y: 9, z: 64.5, yaw: -62, pitch: -4 },
  'dusk-over-the-lake': { quality: 'high', hour: 17.6, x: 40, y: 3, z: 236, yaw: -13, pitch: 2 },
  'afternoon-on-low': { quality: 'low', hour: 15, x: 120, y: 62, z: 215, yaw: -21, pitch: -9 },
};

test('the valley looks as it did at dawn, noon and dusk, and on Low', async ({ page, table }) => {
  test.slow();
  await page.keyboard.press('Control+k');
  await page.keyboard.type('whole level valley\n');
  await expect(table.notice('Test ride')).toBeAttached();
  for (const [name, { quality, hour, ...pose }] of Object.entries(VIEWS)) {
    const camera = Object.fromEntries(Object.entries(pose).map(([key, value]) => [`camera.${key}`, value]));
    await table.set({ 'view.quality': quality, 'sky.hour': hour, ...camera });
    const picture = await page.evaluate(() => {
      // High is drawn at twice the window's size, and scaling it down evens out its noise.
      window.readBlock(0, 0, 640, 360);
      const small = Object.assign(document.createElement('canvas'), { width: 320, height: 180 });
      small.getContext('2d').drawImage(document.querySelector('canvas#view'), 0, 0, 320, 180);
      return small.toDataURL().split(',')[1];
    });
    // The allowance is for edges and grass, which another version of the rasteriser may sample differently.
    expect
      .soft(Buffer.from(picture, 'base64'))
      .toMatchSnapshot(`${name}.png`, { threshold: 0.05, maxDiffPixelRatio: 0.03 });
  }
});
