import { readFileSync } from 'node:fs';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import { describe, expect, it } from 'vitest';
import { readObj } from '../../src/placement/core';
import { textFile } from '../support/files';

describe('an OBJ', () => {
  it('is the same with decimal commas, tabs, capitals and a title', () => {
    const clean = readObj(textFile('a.obj', 'v 0.5 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 -1'));
    expect(
      readObj(
        textFile('a.obj', '\ufeffMy room\r\n\r\nV\t0,5 0 0\r\nv 1 \\\r\n0 0 # corner\r\nv 0 1 0\r\nF 1 2 -1\r\n'),
      ),
    ).toEqual(clean);
  });

  it('shares vertices, cuts faces into fans, and has a part for each material', () => {
    const corners = 'v 0 0 0\nv 2 0 0\nv 2 3 0\nv 0 3 -1\nvt .5 1\nvt .25\nvn 0 0 1\n';
    const faces = 'usemtl a\nf 1 2 3 4\nusemtl b\nf 2/1/1 3/2/1 -1/-1/-1\nusemtl a\nf 4 2 1';
    const [a, b] = readObj(textFile('a.obj', corners + faces)).parts;
    expect([a.material, [...a.indices], [...a.positions], a.normals.length]).toEqual([
      'a',
      [0, 1, 2, 0, 2, 3, 3, 1, 0],
      [0, 0, 0, 2, 0, 0, 2, 3, 0, 0, 3, -1],
      0,
    ]);
    expect([[...b.positions], [...b.uvs], [...b.normals]]).toEqual([
      [2, 0, 0, 2, 3, 0, 0, 3, -1],
      [0.5, 1, 0.25, 0, 0.25, 0],
      [0, 0, 1, 0, 0, 1, 0, 0, 1],
    ]);
  });

  it("has the triangles that three's loader finds", () => {
    const text = readFileSync('assets/oni/street.obj', 'utf8');
    const ours = readObj(textFile('a.obj', text)).parts.flatMap(({ positions, indices }) =>
      [...indices].flatMap((index) => [...positions.subarray(3 * index, 3 * index + 3)]),
    );
    const theirs = new OBJLoader()
      .parse(text)
      .children.flatMap(({ geometry }) => [...geometry.attributes.position.array]);
    const triangles = (all) =>
      Array.from({ length: all.length / 9 }, (_, at) => all.slice(9 * at, 9 * at + 9).join()).sort();
    expect(triangles(ours)).toEqual(triangles(theirs));
  });

  it.each([
    ['v 0 0 0\nv 1 x 0', 'a.obj:2: "x" is not a coordinate'],
    ['v 0 0 0\nf 1 1 2', 'a.obj:2: the corner "2"'],
    ['v 0 0 0\nf 1/1 1 1', 'a.obj:2: the corner "1/1"'],
    ['hello', 'a.obj: it has no faces'],
  ])('is refused with its place (%#)', (text, message) => {
    expect(() => readObj(textFile('a.obj', text))).toThrow(message);
  });
});
