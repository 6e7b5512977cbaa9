import { describe, expect, it } from 'vitest';
import { bindRig, loadSkin, readCob, readModel, readModelFiles, findIn, type Piece } from '../../src/cob/core';
import { file3do, type Piece3do } from '../support/3do';
import { damaged, expectSoundOrRefused } from '../support/damage';
import { fixture, fixturePath, jsonAt } from '../support/files';
import { traceUnit } from '../support/trace';
import { lazyFiles, rounded, sample, tgaFile } from '../support/unit-files';

const square = (side: number, y = 0): number[][] => [[0, y, 0], [side, y, 0], [side, y, side], [0, y, side]]; // prettier-ignore
/** The engine turns this order of corners to the sky, and the reverse to the ground. */
const UP = [3, 2, 1, 0];
const DOWN = [0, 1, 2, 3];
const vertexAt = ({ vertices }: Piece, index: number): number[] => rounded(vertices.subarray(8 * index, 8 * index + 8));
const rootOf = (piece: Omit<Piece3do, 'name'>): Piece => readModel(file3do({ name: 'base', ...piece })).pieces[0];

describe('a 3DO model', () => {
  it('has its pieces where the engine has them, in its order, in every frame', () => {
    const engine = jsonAt(fixturePath('cob/hierarchy-3do.trace.json'));
    const ours = traceUnit(bindRig(readCob(fixture('cob/hierarchy.cob')), readModel(fixture('cob/rig.3do'))), 12, []);
    expect(engine.frames).toHaveLength(13);
    for (const { frame, pieces } of engine.frames) {
      expect(Object.keys(ours.frames[frame].pieces)).toEqual(Object.keys(pieces));
      for (const [name, { matrix, pos, rot }] of Object.entries(pieces)) {
        const near = matrix.map((value) => expect.closeTo(value, 4));
        expect(ours.frames[frame].pieces[name]).toEqual({ matrix: near, pos, rot });
      }
    }
  });

  it('mirrors z, and winds each face anticlockwise about its normal', () => {
    const piece = rootOf({ points: square(2, 1), faces: [{ corners: UP, paint: 1 }] });
    expect(vertexAt(piece, 1).slice(0, 6)).toEqual([2, 1, -2, 0, 1, 0]);
    const [a, b, c] = [...piece.triangles].map((index) => vertexAt(piece, index));
    expect((b[2] - a[2]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[2] - a[2])).toBeGreaterThan(0);
    expect(piece.emitPoints).toEqual([0, 2].map((x) => ({ x, y: 1, z: 0 })));
  });

  it.each([
    ['the selection face', { points: square(2), faces: [{ corners: UP, paint: 1 }], selectionFace: 0 }, 0],
    ['a base plate', { points: square(30), faces: [{ corners: DOWN, paint: 1 }] }, 0],
    ['no smaller underside', { points: square(29), faces: [{ corners: DOWN, paint: 1 }] }, 2],
    ['a line', { points: square(2), faces: [{ corners: [0, 1], paint: 1 }] }, 0],
    ['a face under another', { points: square(2), faces: [UP, UP].map((corners) => ({ corners, paint: 1 })) }, 2],
  ])('leaves out %s', (_, piece, triangleCount) => expect(rootOf(piece).triangles).toHaveLength(3 * triangleCount));

  it("shows the game's tiles, team colours and palette", async () => {
    const paints = ['Plate', 'logo', 2, 'absent'];
    const children = paints.map((paint) => ({ name: `${paint}`, points: square(1), faces: [{ corners: UP, paint }] }));
    // Top row first: purple and green, then blue and white. A TGA holds blue, green, red.
    const pixels = [100, 0, 100, 0, 255, 0, 255, 0, 0, 255, 255, 255];
    const tile = tgaFile({ type: 2, width: 2, height: 2, bits: 24, descriptor: 0x20 }, pixels).bytes;
    const files = lazyFiles({
      'objects3d/unit.3do': file3do({ name: 'base', children }).bytes,
      'bitmaps/plate00.tga': 'not this one',
      'unittextures/tatex/PLATE00.tga': tile,
      'unittextures/tatex/logo.tga': tile,
      'unittextures/tatex/teamtex.txt': '// plate\r\n Logo // the emblem\r\n',
      'unittextures/tatex/PALETTE.PAL': Uint8Array.of(0, 0, 0, 0, 0, 0, 0, 0, 10, 20, 30, 0),
    });
    const { model: file, extras } = await readModelFiles(files[0], files);
    const byPath = extras.map((extra) => ({ ...extra, path: extra.name }));
    const model = readModel(file, (name) => findIn(byPath, name));
    const { colour, missing, problems } = await loadSkin(model, (name) => findIn(byPath, name));
    const atCorner = (name: string, corner: number): number[] => {
      const [u, v] = vertexAt(
        model.pieces.find((piece) => piece.name === name)!,
        corner,
      ).slice(6);
      return sample(colour, u, v);
    };
    expect([0, 1, 2, 3].map((corner) => atCorner('plate', corner))).toEqual([
      [100, 0, 100, 0],
      [0, 255, 0, 0],
      [255, 255, 255, 0],
      [0, 0, 255, 0],
    ]);
    expect(atCorner('logo', 0)).toEqual([0, 0, 0, 150]);
    expect(atCorner('2', 0)).toEqual([10, 20, 30, 0]);
    expect([missing, problems]).toEqual([['tatex/absent00.tga'], []]);
  });

  it('is sound or refused by name when it is damaged', () => {
    const part = { points: square(2), faces: [{ corners: UP, paint: 'a' }, { corners: [0, 1, 2], paint: 7 }] }; // prettier-ignore
    const file = file3do({ name: 'base', ...part, children: ['a', 'b'].map((name) => ({ name, ...part })) });
    return expectSoundOrRefused(damaged(file), readModel, ({ pieces }) => {
      for (const [index, { parent, vertices, triangles }] of pieces.entries()) {
        expect(parent).toBeLessThan(index);
        expect(vertices.every(Number.isFinite) && triangles.every((corner) => 8 * corner < vertices.length)).toBe(true);
      }
    });
  });
});
