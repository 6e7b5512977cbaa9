import { describe, expect, it } from 'vitest';
import { bindRig, loadSkin, readCob, readModel } from '../../src/cob/core';
import { damaged, expectSoundOrRefused } from '../support/damage';
import { fixture, fixturePath, jsonAt, textFile } from '../support/files';
import { traceUnit } from '../support/trace';
import { finder, pixelsOf, rounded, tgaFile } from '../support/unit-files';

const rig = fixture('cob/rig.dae');

describe('a COLLADA model', () => {
  it('has its pieces where the engine has them, on their own axes, in every frame', () => {
    const engine = jsonAt(fixturePath('cob/hierarchy-dae.trace.json'));
    const ours = traceUnit(bindRig(readCob(fixture('cob/hierarchy.cob')), readModel(rig)), 12, []);
    expect(Object.keys(engine.frames[12].pieces)).toHaveLength(7);
    for (const { frame, pieces } of engine.frames) {
      for (const [name, { matrix }] of Object.entries(pieces))
        expect(ours.frames[frame].pieces[name].matrix, name).toEqual(matrix.map((value) => expect.closeTo(value, 3)));
    }
  });

  it('cuts a quad in two, and shades it flat where it has no normals', () => {
    const { vertices, triangles } = readModel(rig).pieces[1];
    expect([...triangles]).toEqual([0, 1, 2, 0, 2, 3]);
    expect(rounded(vertices.subarray(8, 16))).toEqual([2, 0, 0, 0, 0, 1, 0.25, 0.5]);
  });

  it('reads decimal commas, and names what is no number', () => {
    const text = new TextDecoder().decode(rig.bytes);
    const read = (changed: string) => readModel(textFile('rig.dae', changed)).pieces;
    const pieces = read(text.replace('meter="2"', 'meter="0,5"').replace('0.25 0.5', '0,25 -1.#IND00'));
    expect([pieces[0].rest.scale, ...pieces[1].vertices.subarray(14, 16)]).toEqual([0.5, 0.25, 0]);
    expect(() => read(text.replace('1 2 3', '1 2 3m'))).toThrow(
      'rig.dae: a <translate> holds "3m", which is not a number.',
    );
  });

  it('flips its texture and inverts its team colour, unless its settings say not to', async () => {
    const picture = tgaFile({ type: 2, width: 1, height: 2, bits: 32, descriptor: 0x28 }, [1, 1, 1, 255, 2, 2, 2, 55]);
    const pixelsWith = async (fields: string): Promise<number[][]> => {
      const find = finder(picture, textFile('rig.dae.lua', `return { tex1 = "skin.tga", ${fields} }`));
      return pixelsOf((await loadSkin(readModel(rig, find), find)).colour);
    };
    expect(await pixelsWith('')).toEqual([[2, 2, 2, 200], [1, 1, 1, 0]]); // prettier-ignore
    expect(await pixelsWith('fliptextures = false, invertteamcolor = false')).toEqual([[1, 1, 1, 255], [2, 2, 2, 55]]); // prettier-ignore
  });

  it('is sound or refused by name when it is damaged', () =>
    expectSoundOrRefused(damaged(rig), readModel, ({ pieces }) => {
      for (const { vertices, triangles } of pieces)
        expect(vertices.every(Number.isFinite) && triangles.every((corner) => 8 * corner < vertices.length)).toBe(true);
    }));
});
