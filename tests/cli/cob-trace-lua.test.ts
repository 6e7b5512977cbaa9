import { spawnSync } from 'node:child_process';
import { rmSync, symlinkSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { afterAll, expect, it } from 'vitest';
import { fixturePath, jsonAt } from '../support/files';
import { scratchFolder } from '../support/folders';

const BIN = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));

const { pathOf } = scratchFolder({
  'secret.lua': 'return 1',
  'game/modinfo.lua': 'return {}',
  'game/key.pem': 'x',
  'game/LuaRules/Lift.lua': 'return 2',
  'game/scripts/shared.lua': 'return VFS.Include("luarules/lift.lua")',
  'game/scripts/units/prying.lua': `local lift = include 'shared.lua'
    function script.Create()
      Spring.Echo(lift, VFS.FileExists('../secret.lua'), VFS.FileExists('link.lua'), VFS.FileExists('key.pem'), io)
      Sleep(33)
      while true do end
    end`,
  'broken.lua': 'local base = piece "base"\nlocal arm = piece "arm"',
});
symlinkSync(pathOf('secret.lua'), pathOf('game/link.lua'));
afterAll(() => rmSync(pathOf(), { recursive: true }));

const trace = (...args) =>
  spawnSync(process.execPath, [BIN, 'cob', 'trace', fixturePath('cob/rig.s3o'), ...args], { encoding: 'utf8' });

it('cob trace takes a Lua script, and calls in radians', () => {
  const calls = ['--call', 'AimWeapon:1,2.5,0.3@8', '--call', 'AimWeapon:2,0.5,-0.2@14'];
  const { frames } = JSON.parse(trace(fixturePath('lua/call-ins.lua'), '--frames', '20', ...calls).stdout);
  const recorded = jsonAt(fixturePath('lua/call-ins.trace.json'))[20].Flare;
  expect(frames[20].pieces.Flare.matrix).toEqual(recorded.map((value) => expect.closeTo(value, 4)));
});

it("cob trace lets a Lua script read only its game's files, and names the line of an endless loop", () => {
  const { stdout, stderr } = trace(pathOf('game/scripts/units/prying.lua'), '--frames', '2');
  expect(JSON.parse(stdout).frames[0].prints).toEqual([['2, false, false, false, nil']]);
  expect(stderr).toMatch(/stopped.*prying\.lua:5\./);
});

it('cob trace refuses a Lua script that does not load, with its line', () => {
  const { status, stdout, stderr } = trace(pathOf('broken.lua'), '--frames', '2');
  expect([status, stdout]).toEqual([1, '']);
  expect(stderr).toMatch(/broken\.lua:2:19: The model has no piece "arm"/);
});
