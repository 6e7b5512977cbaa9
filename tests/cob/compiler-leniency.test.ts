// What Scriptor took in real games. Each source must give the code of a plainer one.
import { describe, expect, it } from 'vitest';
import { bindRig, readCob, readS3o, writeCob } from '../../src/cob/core';
import { build } from '../support/bos';
import { fixture } from '../support/files';
import { traceUnit } from '../support/trace';

const scriptOf = (body: string): string => `piece base, aim, aim-point; static-var i, point; Create() { ${body} }`;

describe('the compiler', () => {
  it.each([
    ['i = get 130+2(3, 9);', 'i = get (130+2)(3, 9);', 0],
    ['i = get 4 + rand(1, 2);', 'i = (get 4) + rand(1, 2);', 0],
    ['for (i = 1; i < 4; ++i;) sleep 1;', 'for (i = 1; i < 4; ++i) sleep 1;', 0],
    ['i = aim-point; i = aim - point;', 'i = 2; i = 1 - point;', 0],
    ['sleep 7', 'sleep 7;', 1],
    ['if (i)) { sleep 1; }~', 'if (i) { sleep 1; }', 2],
    ['explode base type NOHEATCLOUD | SHATTER;', 'explode base type 128 | 1;', 2],
    ['scale base to x-axis [2] now;', 'scale base to [2] now;', 0],
  ])('takes %s', (body, plain, warningCount) => {
    const { program, diagnostics } = build(scriptOf(body));
    expect(program?.code).toEqual(build(scriptOf(plain)).program!.code);
    expect(diagnostics).toHaveLength(warningCount);
  });

  it("takes the first piece for a header's undefined macro, but not for a mistake in the script", () => {
    const includes = { 'smoke.h': 'Smoke() { hide SMOKE_PIECE; }' };
    const { program } = build('piece base, lid;\n#include "smoke.h"', { includes });
    expect(program?.code).toEqual(build('piece base, lid; Smoke() { hide base; }').program!.code);
    expect(build('piece base; Smoke() { hide SMOKE_PIECE; }').program).toBeUndefined();
  });

  it('keeps the first of two declarations of a piece', () =>
    expect(build('piece base, lid; piece LID, arm;').program?.pieceNames).toEqual(['base', 'lid', 'arm']));

  it('leaves a loop with break, and goes on to its next pass with continue', () => {
    const { program } = build(
      scriptOf(`
      for (i = 0; TRUE; ++i) { if (i == 1) continue; if (i == 3) break; get 81(i); }
      while (i < 5) { ++i; if (i == 4) continue; get 81(i); }`),
    );
    const [{ prints }] = traceUnit(bindRig(program!, readS3o(fixture('cob/rig.s3o'))), 0, []).frames;
    expect(prints.map(([value]) => value)).toEqual([0, 2, 5]);
    expect(build(scriptOf('break;')).diagnostics).toMatchObject([{ message: 'this break is not in a loop.' }]);
  });

  it('writes sounds into a file of version 6', () => {
    const bytes = writeCob(
      build(scriptOf('play-sound("ding", 5); play-sound("dong", 1); play-sound("ding", 2);')).program!,
    );
    const header = new Int32Array(bytes.buffer, 0, 13);
    expect([header[0], header[9], header[12]]).toEqual([6, 52, 2]);
    const { code, soundNames } = readCob({ name: 'bell.cob', bytes });
    expect(soundNames).toEqual(['ding', 'dong']);
    expect([...code.subarray(0, 4), code[7], code[11]]).toEqual([0x10021001, 5, 0x10072000, 0, 1, 0]);
  });
});
