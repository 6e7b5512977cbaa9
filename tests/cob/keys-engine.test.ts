import fc from 'fast-check';
import { expect, it } from 'vitest';
import { isCompiled, keysOf, rigOf, withClips, writeCob } from '../../src/cob/core';
import { WALKER } from '../../src/cob/model';
import { runsFor } from '../support/damage';
import { anyClip, missesAt, WALKER_MODEL, WALKERS, worstOf } from '../support/keys';
import { hasSpring, runSpring, toLua } from '../support/spring-engine';

const CLIPS_PER_SCRIPT = runsFor(3).numRuns;
const CHECKED_LOOPS = [0, 1, 50, 100];
const START_FRAME = 5;

/** The engine's own framework runs the Lua scripts. Its handler is called by hand, since the probe has taken its place. */
const probeFor = (jobs) => `
VFS.Include("LuaGadgets/gadgets.lua", nil, VFS.ZIP)
local jobs = ${toLua(jobs)}
function step(frame)
  gadgetHandler:GameFrame(Spring.GetGameFrame())
  local isWanted = false
  for index, job in ipairs(jobs) do
    job.unit = job.unit or Spring.CreateUnit("unit" .. index, 256, Spring.GetGroundHeight(256, 256), 256, 0, 0)
    if frame == ${START_FRAME} and job.isLua then
      Spring.UnitScript.CallAsUnit(job.unit, Spring.UnitScript.GetScriptEnv(job.unit).script[job.callIn])
    elseif frame == ${START_FRAME} then
      Spring.CallCOBScript(job.unit, job.callIn, 0)
    end
    if frame == job.frames[1] then
      for piece, name in ipairs(Spring.GetUnitPieceList(job.unit)) do
        say("matrix", {Spring.GetUnitPieceMatrix(job.unit, piece)}, index .. " " .. frame .. " " .. name)
      end
      table.remove(job.frames, 1)
    end
    isWanted = isWanted or #job.frames > 0
  end
  return isWanted
end`;

it.skipIf(!hasSpring)(
  'the real engine reaches each key on its frame, from the first loop to the hundred and first',
  { timeout: 300_000 },
  async () => {
    const units = Object.entries(WALKERS).flatMap(([kind, walker], seed) =>
      fc.sample(anyClip(12, { isLoop: true }), { seed, numRuns: CLIPS_PER_SCRIPT }).map((clip) => {
        const keyFrames = [...new Set(keysOf(clip).map(({ frame }) => frame))].sort((a, b) => a - b);
        const checks = CHECKED_LOOPS.flatMap((loop) =>
          keyFrames.map((key) => ({ key, frame: START_FRAME + clip.blendFrames + loop * clip.frames + key })),
        );
        return { kind, clip, checks, type: withClips(walker, [clip]) };
      }),
    );
    const gameFiles = {
      'objects3d/walker.s3o': WALKER.model.bytes,
      'LuaRules/Gadgets/unit_script.lua': 'return include("LuaGadgets/Gadgets/unit_script.lua")\n',
    };
    const unitdefs = {};
    for (const [index, { kind, type }] of units.entries()) {
      const name = `unit${index + 1}`;
      const script = `${name}.${kind === 'lua' ? 'lua' : 'cob'}`;
      const isReady = kind === 'lua' || isCompiled(type.script);
      gameFiles[`scripts/${script}`] = isReady ? type.script.bytes : writeCob(rigOf(type).program);
      unitdefs[name] = { name, script, objectname: 'walker.s3o', maxdamage: 1000, upright: true };
    }
    const jobs = units.map(({ kind, clip, checks }) => ({
      isLua: kind === 'lua',
      callIn: clip.trigger === 'moving' ? 'StartMoving' : 'Activate',
      frames: checks.map(({ frame }) => frame),
    }));

    const { said } = await runSpring({ script: probeFor(jobs), defs: { unitdefs }, gameFiles });

    const matrices = new Map(said('matrix').map(({ text, numbers }) => [text, numbers]));
    for (const kind of Object.keys(WALKERS)) {
      const misses = units.flatMap((unit, index) =>
        (unit.kind === kind ? unit.checks : []).flatMap(({ key, frame }) =>
          missesAt(unit.clip, key, (piece) => matrices.get(`${index + 1} ${frame} ${WALKER_MODEL.pieces[piece].name}`)),
        ),
      );
      const worst = worstOf(misses);
      if (process.env.SANDTABLE_FUZZ) console.log(kind, worst);
      expect(worst.count, kind).toBeGreaterThan(CHECKED_LOOPS.length * CLIPS_PER_SCRIPT);
      expect(worst.degrees, kind).toBeLessThan(0.1);
      expect(worst.elmos, kind).toBeLessThan(0.01);
    }
  },
);
