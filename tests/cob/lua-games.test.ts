// SANDTABLE_GAMES=FOLDER plays the Lua units of each game in it, here and in the real engine, and prints the counts.
import { readdirSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { expect, it } from 'vitest';
import {
  buildOf,
  changedType,
  DEFAULT_UNIT,
  isLuaScript,
  listUnits,
  loadUnitType,
  rigOf,
  spawnUnit,
  tickUnit,
} from '../../src/cob/core';
import { ovalRoute } from '../../src/common/route';
import { traceInSpring } from '../support/lua-in-spring';
import { firstDifference, traceLua } from '../support/lua-units';
import { hasSpring, toLua } from '../support/spring-engine';
import { terrainOf } from '../support/terrain';

const FOLDER = process.env.SANDTABLE_GAMES;
const FRAMES = 120;
const PATROL_FRAMES = 420;
const CALLS = [
  'Activate@1',
  'StartMoving:0@3',
  'AimWeapon1:1.2,0.2@30',
  'FireWeapon1@60',
  'StopMoving@70',
  'StartBuilding:0.5,0.1@75',
  'StopBuilding@95',
  'Deactivate@100',
];

function filesOf(game) {
  const entries = readdirSync(join(FOLDER, game), { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  const paths = entries.map(({ parentPath, name }) => join(parentPath, name));
  return paths.map((path) => ({ path: relative(FOLDER, path), size: 1, read: () => readFile(path) }));
}

/** The game's gadgets do not run in the engine either, so there too they and what acts on other units do nothing. */
const standInsFor = (names) => `
  local StandIn = { __call = function() end }
  function StandIn.__index(fields, key)
    if type(key) == "number" and key > 1 then return nil end
    fields[key] = setmetatable({}, StandIn)
    return fields[key]
  end
  for key in pairs(GG) do GG[key] = nil end
  function Spring.GetWind() return 0, 0, 10, 10, 0, 0, 1 end
  function Spring.GetUnitIsTransporting() return {} end
  for _, name in ipairs({${names.map((name) => JSON.stringify(name))}}) do
    local owner, field = name:match("^(%w+)%.([%w_]+)$")
    if owner == "GG" then GG[field] = setmetatable({}, StandIn) end
    if owner == "Spring" and not field:find("^Get") then Spring[field] = setmetatable({}, StandIn) end
  end`;

function warningsOnPatrol(type, elmosPerSecond = 0) {
  const environment = { terrain: terrainOf(65, 65, () => 5) };
  const unit = { ...DEFAULT_UNIT, type, elmosPerSecond, route: ovalRoute({ x: 0, z: 0 }, 20, 20) };
  const sim = { ...spawnUnit(unit, environment, { travelledMeters: 0 }), patrols: true };
  for (let frame = 0; frame < PATROL_FRAMES; frame++) tickUnit(sim, environment);
  return sim.log.map(({ text, place }) => `${place?.file}:${place?.line}: ${text}`);
}

it.skipIf(!hasSpring || !FOLDER).each(FOLDER ? readdirSync(FOLDER) : ['a game'])(
  'the Lua units of %s move as in the real engine',
  { timeout: 1_800_000 },
  async (game) => {
    const files = filesOf(game);
    const units = (await listUnits(files)).filter(
      ({ script, model }) => script && model && isLuaScript({ name: script.path }),
    );
    const report = [];
    const jobs = [];
    for (const unit of units) {
      const type = await loadUnitType(unit, files);
      const { isStale, diagnostics } = buildOf(type);
      const [problem] = isStale
        ? diagnostics.map(({ file, line, message }) => `DOES NOT LOAD ${file}:${line}: ${message}`)
        : warningsOnPatrol(type, unit.elmosPerSecond);
      if (problem) report.push(`${unit.name}: ${problem}`);
      // The engine's test unit has no weapons, so it is compared without them.
      const customparams = Object.fromEntries(
        [...(unit.definition?.get('customparams') ?? [])].filter(([, value]) => typeof value !== 'object'),
      );
      const bare = changedType(type, { weapons: [], definition: `return ${toLua({ customparams })}` });
      const isRepeated = jobs.some((job) => job.script.name === type.script.name && job.model.name === type.model.name);
      if (buildOf(bare).isStale || isRepeated || type.engine || !/\.(s3o|3do)$/i.test(type.model.name)) continue;
      const isNumbered = rigOf(bare).functionIndexes.has('AimWeapon1');
      const calls = CALLS.map((call) =>
        isNumbered ? call : call.replace(/1:/, ':1,').replace(/1@(?=60)/, ':1@'),
      ).filter((call) =>
        new RegExp(`script\\.${/\w+/.exec(call)[0]}\\b`).test(
          [type.script, ...buildOf(type).includes].map(({ bytes }) => Buffer.from(bytes).toString()).join(),
        ),
      );
      jobs.push({ ...bare, type: bare, name: unit.name, frames: FRAMES, calls, fields: { customparams } });
    }
    const includes = jobs.flatMap(({ type }) => buildOf(type).includes);
    const gameFiles = Object.fromEntries(
      includes.flatMap(({ name, bytes }) => [
        [name, bytes],
        [`scripts/${name}`, bytes],
      ]),
    );
    const before = standInsFor([...new Set(jobs.flatMap(({ type }) => buildOf(type).standIns))]);
    const { traces, log } =
      jobs.length > 0 ? await traceInSpring(jobs, { gameFiles, before }) : { traces: [], log: '' };
    // A script that needs its game's weapons or other units fails in the engine's test game, which then skips frames.
    const played = jobs.filter((_, index) => traces[index].filter(Boolean).length === FRAMES + 1);
    const differences = played.flatMap((job) => {
      const difference = firstDifference(traceLua(job.type, FRAMES, job.calls), traces[jobs.indexOf(job)]);
      return difference ? `${job.name}: ${difference}` : [];
    });
    const engineErrors = [...new Set(log.match(/\[string "scripts.*/g))];
    const counts = `${game}: ${units.length - report.length} of ${units.length} patrol without a warning, and ${played.length - differences.length} of ${jobs.length} match. ${jobs.length - played.length} failed in the engine.`;
    console.log([counts, ...report, ...differences, ...engineErrors].join('\n'));
    expect(differences).toEqual([]);
  },
);
