// SANDTABLE_FUZZ=75 plays the 600 random scripts that docs/fidelity.md counts.
import { expect, it } from 'vitest';
import { runsFor } from '../support/damage';
import { textFile } from '../support/files';
import { traceInSpring } from '../support/lua-in-spring';
import { firstDifference, luaType, RIG_MODEL, traceLua } from '../support/lua-units';
import { RANDOM_FRAMES, randomLuaScript } from '../support/random-lua';
import { hasSpring } from '../support/spring-engine';

const COUNT = runsFor(8).numRuns;
const PER_LAUNCH = 100;
const firstSeeds = Array.from({ length: Math.ceil(COUNT / PER_LAUNCH) }, (_, launch) => launch * PER_LAUNCH);

it.skipIf(!hasSpring).each(firstSeeds)(
  'random scripts from seed %i move as they do in the real engine',
  { timeout: 300_000 },
  async (firstSeed) => {
    const jobs = Array.from({ length: Math.min(PER_LAUNCH, COUNT - firstSeed) }, (_, index) => {
      const { text, calls } = randomLuaScript(firstSeed + index);
      return {
        model: RIG_MODEL,
        script: textFile(`seed-${firstSeed + index}.lua`, text),
        frames: RANDOM_FRAMES,
        calls,
      };
    });
    const { traces } = await traceInSpring(jobs);
    const differences = jobs.flatMap(({ script, frames, calls }, index) => {
      const difference = firstDifference(traceLua(luaType(script), frames, calls), traces[index]);
      return difference ? `${script.name}: ${difference}` : [];
    });
    expect(differences).toEqual([]);
    expect(
      traces.filter((frames) => JSON.stringify(frames[1]) !== JSON.stringify(frames.at(-1))).length,
    ).toBeGreaterThan(jobs.length / 2);
  },
);
