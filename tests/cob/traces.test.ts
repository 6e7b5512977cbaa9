import { describe, expect, it } from 'vitest';
import { bindRig, parseTraceCall, readCob, readS3o } from '../../src/cob/core';
import { compileBos } from '../support/bos';
import { fixture, fixturePath, jsonAt } from '../support/files';
import { traceUnit } from '../support/trace';

const model = readS3o(fixture('cob/rig.s3o'));
/** The height of the flat map on which the traces were recorded. */
const GROUND_ELMOS = 3273432 / 65536;

function expectEngineTrace(program, { name, frames, calls }) {
  const engine = jsonAt(fixturePath(`cob/${name}.trace.json`));
  const ours = traceUnit(bindRig(program, model), frames, calls.map(parseTraceCall), { groundElmos: GROUND_ELMOS });
  expect(ours.calls).toEqual(engine.calls);
  expect(ours.frames).toHaveLength(engine.frames.length);
  for (const { frame, pieces, prints, errors } of engine.frames) {
    const actual = ours.frames[frame];
    expect(actual.prints, `prints of frame ${frame}`).toEqual(prints);
    expect('errors' in actual, `errors in frame ${frame}`).toBe(errors !== undefined);
    expect(Object.keys(actual.pieces)).toEqual(Object.keys(pieces));
    for (const [piece, { matrix, pos, rot }] of Object.entries(pieces)) {
      const where = `${piece} in frame ${frame}`;
      expect(actual.pieces[piece], where).toMatchObject({ pos, rot });
      const errorsOfMatrix = matrix.map((value, index) => Math.abs(value - actual.pieces[piece].matrix[index]));
      expect(Math.max(...errorsOfMatrix), where).toBeLessThan(1e-4);
    }
  }
}

describe.each(jsonAt(fixturePath('cob/jobs.json')))('the engine trace $name', (task) => {
  const reference = readCob(fixture(`cob/${task.name}.cob`));

  it('is matched frame for frame from its .bos', () =>
    expectEngineTrace(compileBos(fixture(`cob/${task.name}.bos`)), task));

  it('is matched frame for frame from its .cob', () => expectEngineTrace(reference, task));

  it('compiles to the same bytecode as BARScriptCompiler gives', () => {
    const { code, functions, staticCount } = compileBos(fixture(`cob/${task.name}.bos`));
    expect(reference).toMatchObject({ code, functions, staticCount });
  });
});
