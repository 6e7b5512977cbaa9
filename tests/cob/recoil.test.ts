// Recoil cannot be run here, so each expected value is worked out by hand from its source.
import { describe, expect, it } from 'vitest';
import { bindRig, listUnits, loadUnitType, readModel, rigOf, type Engine } from '../../src/cob/core';
import { getParam, setParam, undo } from '../../src/store';
import { openBench } from '../support/bench';
import { compileBos } from '../support/bos';
import { fixture, textFile } from '../support/files';
import { traceUnit } from '../support/trace';
import { dataUri, finder, gltfFile, lazyFiles, rounded, TRIANGLE, TRIANGLE_BYTES } from '../support/unit-files';

const rig = readModel(fixture('cob/rig.s3o'));

function run(engine: Engine, create: string, lastFrame = 0, { model = rig, more = '', calls = [] } = {}) {
  const program = compileBos(textFile('unit.bos', `piece base, turret; ${more} Create() { ${create} }`));
  return traceUnit(bindRig(program, model, undefined, engine), lastFrame, calls).frames;
}

describe('Recoil', () => {
  it('scales a piece and its children, at once or over time, and can wait for that', () => {
    const frames = run(
      'recoil',
      'scale base to x-axis [2] now; scale turret to [1.5] speed [7.5]; wait-for-scale turret; get 81(1);',
      4,
    );
    // The turret is 4 above a base that is 12 up.
    expect(frames[0].pieces.turret.matrix[13]).toBe(12 + 2 * 4);
    expect(frames.map(({ pieces }) => pieces.turret.matrix[0])).toEqual([2, 2.5, 3, 3, 3]);
    expect(frames.findIndex(({ prints }) => prints)).toBe(4);
  });

  it('has instructions at which Spring stops the thread', () => {
    const [frame] = run('spring', 'scale base to [2] now; get 81(1);');
    expect([frame.prints, frame.errors]).toEqual([undefined, [expect.stringContaining('only the Recoil engine')]]);
  });

  it('wraps an instant turn, and takes a half turn the negative way', () => {
    const script = 'turn base to y-axis -16384 now; turn turret to y-axis 32768 speed 16384 * 30;';
    const angles = (engine: Engine): number[] => {
      const { base, turret } = run(engine, script, 1)[1].pieces;
      return rounded([base.rot[1] / Math.PI, turret.rot[1] / Math.PI]);
    };
    expect([angles('spring'), angles('recoil')]).toEqual([[-0.5, 0.5], [1.5, 1.5]]); // prettier-ignore
  });

  it("gives a piece's heading and pitch, and 0 for what is no number", () => {
    const script = `turn base to y-axis 16384 now; turn turret to x-axis -4096 now;
      get 81(get 139(turret), get 140(turret), get 138(-1), get 80(-65536, 32768));`;
    const [[heading, pitch, ...invalid]] = run('recoil', script)[0].prints;
    expect([Math.abs(heading - 16384) <= 1, Math.abs(pitch - 4096) <= 1, invalid]).toEqual([true, true, [0, 0]]);
    expect(run('spring', script)[0].prints).toEqual([[0, 0, -(2 ** 31), -(2 ** 31)]]);
  });

  it('gives SetMaxReloadTime true milliseconds', () => {
    const options = {
      more: 'SetMaxReloadTime(t) { get 81(t); }',
      calls: [{ frame: 0, function: '+attack', args: [0, 0, 99] }],
    };
    const msIn = (engine: Engine): number => run(engine, 'return 0;', 0, options)[0].prints[0][0];
    expect([msIn('spring'), msIn('recoil')]).toEqual([900, 1000]);
  });

  it("is a unit's choice, which restarts its script and can be undone", async () => {
    const { store, open, unit } = openBench();
    await open(fixture('cob/rig.s3o'), textFile('rig.bos', 'piece base; Create() { turn base to y-axis -16384 now; }'));
    const quarterTurns = (): number => Math.round(unit().machine.rotations[1] / (Math.PI / 2));
    setParam(store, 'unit.engine', 'recoil');
    expect(quarterTurns()).toBe(3);
    undo(store);
    expect([getParam(store, 'unit.engine'), quarterTurns()]).toEqual(['spring', -1]);
  });

  it('wakes the older of two threads first', () => {
    const starts = [1, 2, 3, 4, 5, 6, 7].map((number) => `start-script Nap(${number});`).join('');
    const frames = run('recoil', starts, 8, { more: 'Nap(n) { sleep 100; get 81(n); }' });
    expect(frames.flatMap(({ prints = [] }) => prints.map(([number]) => number))).toEqual([1, 2, 3, 4, 5, 6, 7]);
  });
});

describe('a glTF in Recoil', () => {
  const quarterTurnAboutZ = [0, 0, Math.SQRT1_2, Math.SQRT1_2];
  const nodes = [
    { name: 'base', children: [1], translation: [0, 0, 5], rotation: quarterTurnAboutZ, scale: [2, 2, 2] },
    { name: 'turret', mesh: 0, translation: [1, 0, 0] },
  ];

  it("stands on z, and is moved and turned on its nodes' own axes", () => {
    const model = readModel(gltfFile({ nodes }), finder(), 'recoil');
    const placeAfter = (script: string): number[] =>
      rounded(run('recoil', `${script} return 0;`, 0, { model })[0].pieces.turret.matrix.slice(12, 15));
    // The base's x points along the file's y, which is the model's back.
    expect(placeAfter('')).toEqual([0, 5, -2]);
    expect(placeAfter('move turret to z-axis [1] now;')).toEqual([0, 7, -2]);
    expect(placeAfter('turn base to y-axis 16384 now;')).toEqual([0, 3, 0]);
    expect(model.heightElmos).toBeCloseTo(0);
  });

  it('gives each triangle of a skinned mesh to the bone that pulls it most', () => {
    const skinning = Float32Array.of(...[1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0], ...[1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0]);
    const bytes = Buffer.concat([TRIANGLE_BYTES, new Uint8Array(skinning.buffer)]);
    const accessor = (type, byteOffset) => ({ bufferView: 0, byteOffset, componentType: 5126, count: 3, type });
    const file = gltfFile({
      nodes: [nodes[0], { name: 'turret', translation: [1, 0, 0] }, { mesh: 0, skin: 0 }],
      skins: [{ joints: [0, 1] }],
      meshes: [{ primitives: [{ attributes: { ...TRIANGLE.attributes, JOINTS_0: 3, WEIGHTS_0: 4 } }] }],
      accessors: [
        accessor('VEC3', 0),
        accessor('VEC3', 36),
        accessor('VEC2', 72),
        accessor('VEC4', 96),
        accessor('VEC4', 144),
      ],
      bufferViews: [{ buffer: 0, byteLength: bytes.length }],
      buffers: [{ uri: dataUri(bytes) }],
    });
    const { pieces } = readModel(file, finder(), 'recoil');
    expect(pieces.map(({ triangles }) => triangles.length)).toEqual([0, 0, 3]);
    // The file's origin, seen from the turret: back along its x, and 5 down at a scale of 2.
    expect(rounded(pieces[2].vertices.subarray(0, 3))).toEqual([-1, 0, -2.5]);
  });

  it("is told by its settings, which may have the model's name without its extension", async () => {
    const engineWith = async (contents: object): Promise<Engine> => {
      const files = lazyFiles({
        'objects3d/unit.gltf': gltfFile({ nodes }).bytes,
        'scripts/unit.bos': 'piece base;',
        ...contents,
      });
      return rigOf(await loadUnitType((await listUnits(files))[0], files)).engine;
    };
    expect(await engineWith({ 'objects3d/unit.lua': 'return { tex1 = "a.png" }' })).toBe('recoil');
    expect(await engineWith({ 'scripts/unit.bos': 'piece base; Create() { scale base to [2] now; }' })).toBe('recoil');
    expect(await engineWith({})).toBe('spring');
  });
});
