import { file3do } from '../support/3do';
import { sevenZipOf } from '../support/seven-zip';
import { tgaFile } from '../support/unit-files';
import { expect, test } from './table';

test('a game in an .sd7 lists its units, and one with a 3DO model opens whole', async ({ page, table }) => {
  const points = [[0, 0, 0], [9, 0, 0], [9, 9, 0], [0, 9, 0]]; // prettier-ignore
  const bytes = await sevenZipOf({
    'modinfo.lua': 'return {}',
    'units/crates.lua': `local all = {}
      for size = 1, 2 do all["crate" .. size] = { name = "Crate " .. size, objectname = "box", script = "box.cob", speed = 10 * size } end
      return all`,
    'objects3d/box.3do': file3do({ name: 'base', points, faces: [{ corners: [0, 1, 2, 3], paint: 'logo' }] }).bytes,
    'scripts/source/box.bos': 'piece base; Create() { scale base to [2] now; }',
    'unittextures/tatex/teamtex.txt': 'logo',
    'unittextures/tatex/logo.tga': tgaFile({ type: 2, width: 1, height: 1, bits: 24 }, [255, 0, 255]).bytes,
  });
  await table.open({ name: 'crates.sd7', bytes });
  await table.button('Crate 2 (crate2)').click();
  await expect(table.notice('Crate 2 runs box.bos on box.3do.')).toBeVisible();
  // Without the list of team-coloured textures it would ask for logo00.tga.
  await expect(page.getByText('lacks')).toHaveCount(0);
  expect([await table.get('unit.speed'), await table.get('unit.engine')]).toEqual([20, 'recoil']);
});
