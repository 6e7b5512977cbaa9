import { Document, NodeIO } from '@gltf-transform/core';
import fc from 'fast-check';
import { Matrix4, Quaternion, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { bakeClip, channelValue, keysOf, legsOf, pieceMatrices, pieceNamed, rigOf } from '../../src/cob/core';
import {
  clipInFocus,
  editSource,
  giveOrder,
  poseChannel,
  typeInFocus,
  updateBench,
  updateSheet,
  WALKER,
} from '../../src/cob/model';
import { contentsOf } from '../../src/cob/model/contents';
import * as keys from '../../src/cob/model/keys/actions';
import { InputError } from '../../src/common/errors';
import { decodeText } from '../../src/common/text';
import { redo, setParam, undo, writeLevelFile } from '../../src/store';
import { openBench } from '../support/bench';
import { fixture, textFile } from '../support/files';
import { WALKER_MODEL } from '../support/keys';
import { REGISTRY } from '../support/store';
import { terrainOf } from '../support/terrain';

const turnX = (name) => 6 * pieceNamed(WALKER_MODEL, name) + 3;

function openSheet() {
  const bench = openBench(terrainOf(33, 33));
  const { store } = bench;
  keys.followSheet(store);
  const clip = () => clipInFocus(store.getState());
  return {
    ...bench,
    clip,
    type: () => typeInFocus(store.getState()),
    source: () => decodeText(typeInFocus(store.getState()).script.bytes),
    status: () => keys.sheetStatusOf(store.getState(), clip()).text,
    places: () => keysOf(clip()).map(({ piece, frame }) => `${piece} ${frame}`),
    shown: (channel) => channelValue(bench.unit().rig.model, bench.unit().machine, channel),
    newWalk: () => keys.addClips(store, 'New walk', [{ ...keys.blankClip(store, 'Walk', 'moving'), frames: 20 }]),
    pose(frame, channel, value) {
      keys.showClipFrame(store, frame);
      keys.keyChannel(store, channel, value);
    },
  };
}

function openSwing() {
  const sheet = openSheet();
  sheet.newWalk();
  sheet.pose(0, turnX('lthigh'), -20);
  sheet.pose(10, turnX('lthigh'), 30);
  return sheet;
}

describe('the dope sheet', () => {
  it('shows the script running, at the keyed speed, and gives the take back when it closes', () => {
    const { store, take, play, newWalk, pose, shown, status } = openSheet();
    giveOrder(store, { kind: 'activate', isOn: false });
    play(25);
    const orders = [...take().orders];
    newWalk();
    pose(0, turnX('lthigh'), -20);
    pose(10, turnX('lthigh'), 30);
    setParam(store, 'unit.speed', 60);
    keys.showClipFrame(store, 4);
    expect(shown(turnX('lthigh'))).toBeCloseTo(0, 1);
    play(20 * 30 + 6);
    expect(keys.playheadOf(store.getState())).toBe(10);
    expect(shown(turnX('lthigh'))).toBeCloseTo(30, 1);
    expect(status()).toBe('Runs as KeyedWalk() in walker.bos');
    updateSheet(store, { isOpen: false });
    expect([[...take().orders], take().sim.frame, store.getState().ui.bench.loop]).toEqual([orders, 25, null]);
  });

  it('undoes keys and their code together, a drag as one step', () => {
    const { store, places, source, type } = openSwing();
    const before = source();
    const shift = keys.beginKeyDrag(store, Symbol());
    // It passes over the other key, and round the end of the loop.
    for (const frames of [-10, 3, 13]) shift(frames, false);
    expect(places()).toEqual(['lthigh 0', 'lthigh 3']);
    undo(store);
    expect([places(), source()]).toEqual([['lthigh 0', 'lthigh 10'], before]);
    for (let count = 0; count < 3; count++) undo(store);
    expect(type()).toBe(WALKER);
    redo(store);
    expect(places()).toEqual([]);
  });

  it('copies, eases, mirrors and deletes keys', () => {
    const { store, places, clip } = openSwing();
    keys.selectAllKeys(store);
    keys.easeSelected(store, 'ease');
    keys.copySelected(store);
    keys.showClipFrame(store, 14);
    keys.pasteKeys(store);
    expect(places()).toEqual(['lthigh 0', 'lthigh 4', 'lthigh 10', 'lthigh 14']);
    keys.deleteSelected(store);
    keys.mirrorClip(store);
    expect(clip().tracks[1]).toEqual({
      piece: 'rthigh',
      keys: [
        { frame: 0, ease: 'ease', values: [0, 0, 0, 30, 0, 0] },
        { frame: 10, ease: 'ease', values: [0, 0, 0, -20, 0, 0] },
      ],
    });
  });

  it('keys a whole leg when its foot is dragged, and moves the footprint once it is pinned', () => {
    const { store, newWalk, places, clip, pose } = openSheet();
    const [leg] = legsOf(WALKER_MODEL);
    newWalk();
    keys.beginLimbDrag(store, leg, Symbol())({ ...leg.restSole, y: 3, z: 4 });
    expect(places()).toEqual(['lthigh 0', 'lshin 0', 'lfoot 0']);
    updateBench(store, { piece: leg.end });
    keys.togglePin(store);
    expect(clip().pins).toMatchObject([{ piece: 'lfoot', from: 0, frames: 10, z: expect.closeTo(4, 2) }]);
    keys.showClipFrame(store, 4);
    keys.beginLimbDrag(store, leg, Symbol())({ ...leg.restSole, z: 2 });
    expect(clip().pins[0].z).toBe(2 + 4 * 0.75);
    expect(() => pose(4, turnX('lshin'), 5)).toThrow('The pin of lfoot poses lshin in this frame');
  });

  it('never writes over an edit by hand unless it is told to', () => {
    const { store, source, pose, status, type, newWalk } = openSwing();
    const edited = source().replace('x-axis <30>', 'x-axis <33>');
    editSource(store, edited);
    expect(status()).toBe('The written code in walker.bos has been edited.');
    expect(() => pose(5, turnX('guns'), 9)).toThrow('Choose Write again or Keep the code first');
    expect(source()).toBe(edited);
    keys.writeKeysAgain(store);
    expect(source()).not.toContain('<33>');
    undo(store);
    keys.keepCodeWithoutKeys(store);
    expect(type().keys).toBeUndefined();
    newWalk();
    expect(source()).toContain('x-axis <33>');
    expect(status()).toMatch(/^Drag a foot/);
  });

  it('says which piece other code moves too', () => {
    const { store, source, status } = openSwing();
    editSource(
      store,
      source().replace('hide lflare;\n\thide rflare;\n\tset', 'sleep 2300; turn lthigh to x-axis <90> now;\n\tset'),
    );
    expect(status()).toMatch(/^lthigh is off its keys at frame 6/);
  });

  it('turns to the line on which its function starts', () => {
    const { store, source } = openSwing();
    keys.showCodeOfClip(store);
    const { sheet, bench } = store.getState().ui;
    expect([sheet.isOpen, source().split('\n')[bench.lineToReveal.line - 1]]).toEqual([false, 'KeyedWalk()']);
  });

  it('gives way to the script of a unit that opens without keys', async () => {
    const { store, open } = openSwing();
    await open(fixture('cob/rig.s3o'));
    expect(store.getState().ui.sheet.isOpen).toBe(false);
  });

  it('is left out of a web page with the source, whose code still runs', () => {
    const { level } = openSwing().store.getState();
    const { optional } = contentsOf(level).find(({ id }) => id === 'unitSources');
    const [{ type }] = optional.leaveOut(level).cob.units;
    expect([type.keys, rigOf(type).functionIndexes.has('KeyedWalk')]).toEqual([undefined, true]);
  });

  it('is saved with the level', async () => {
    const { store, type } = openSwing();
    const reopened = openSheet();
    await reopened.open({ name: 'a.sandtable', bytes: writeLevelFile(REGISTRY, store.getState().level) });
    expect(reopened.type()).toEqual(type());
  });

  it('opens a stored walk, with its keys, pins and stop pose', async () => {
    const { store, open, clip, shown } = openSheet();
    await open(fixture('levels/units-v3-keys.sandtable'));
    setParam(store, 'mode', 'script');
    updateSheet(store, { isOpen: true });
    expect(clip()).toMatchObject({
      name: 'KeyedWalk',
      pins: [{ piece: 'rfoot', frames: 10 }],
      stopPose: [{ piece: 'lthigh' }],
    });
    keys.showClipFrame(store, 10);
    expect(shown(turnX('lthigh'))).toBeCloseTo(30, 1);
  });

  it('gives a model without a script a walk, and a speed to walk at', async () => {
    const { store, open, newWalk, pose, shown, unit, status } = openSheet();
    await open(fixture('cob/rig.s3o'));
    newWalk();
    pose(3, 6 + 4, 45);
    expect([unit().unit.elmosPerSecond, status()]).toEqual([30, 'Runs as Walk() in rig.bos']);
    expect(shown(6 + 4)).toBeCloseTo(45, 1);
    expect(() => keys.renameClip(store, 'create')).toThrow('already uses the name');
    expect(() => keys.renameClip(store, '2 steps')).toThrow('cannot name a function');
  });

  it('plays a clip that is only called, in Lua too', async () => {
    const { store, open, pose, shown, status } = openSheet();
    await open(fixture('cob/rig.s3o'), textFile('rig.lua', 'function Wave() end\nfunction script.Create() end\n'));
    keys.addClips(store, 'New animation', [keys.blankClip(store, 'wave', 'called')]);
    pose(0, 6, 1);
    pose(30, 6, 4);
    keys.showClipFrame(store, 10);
    expect([status(), shown(6)]).toEqual(['Runs as KeyedWave() in rig.lua', expect.closeTo(2, 2)]);
  });

  it('takes a pose from the Pieces tab as a first key', () => {
    const { store, shown, places } = openSheet();
    poseChannel(store, turnX('guns'), -25);
    keys.keyManualPose(store);
    expect([places(), store.getState().ui.bench.pose]).toEqual([['guns 0'], {}]);
    expect(shown(turnX('guns'))).toBeCloseTo(-25, 1);
  });
});

describe('keys that are brought in', () => {
  it("give one cycle of the script's own walk", () => {
    const { store, clip, status } = openSheet();
    keys.importPresentWalk(store);
    // walker.bos has eight poses of four frames, and swings a thigh from HEEL to LIFT.
    expect(clip()).toMatchObject({ frames: 32, isLoop: true, trigger: 'moving' });
    const thigh = clip()
      .tracks.find(({ piece }) => piece === 'lthigh')
      .keys.map(({ values }) => values[3]);
    expect([Math.min(...thigh), Math.max(...thigh)]).toEqual([expect.closeTo(-13.9, 1), expect.closeTo(34.3, 1)]);
    expect(thigh.length).toBeLessThan(10);
    expect(clip().tracks.map(({ piece }) => piece)).not.toContain('dish');
    expect(status()).toMatch(/^Runs as/);
  });

  it('follow a range of the take', () => {
    const { store, play, take, clip } = openSheet();
    play(300);
    updateBench(store, { loop: [240, 290] });
    const recorded = take().frames.slice(240, 291);
    keys.importTakeRange(store);
    expect(clip()).toMatchObject({ frames: 50, isLoop: false, trigger: 'called' });
    for (const channel of [turnX('lshin'), turnX('torso') + 1])
      expect(bakeClip(WALKER_MODEL, clip()).poses.map((pose) => pose[channel])).toEqual(
        recorded.map((posture) => expect.closeTo(channelValue(WALKER_MODEL, posture, channel), 0.3)),
      );
  });

  const rotation = (axis, degrees) =>
    new Quaternion().setFromAxisAngle(new Vector3(...axis), (degrees * Math.PI) / 180);
  const REST = rotation([0, 0, 1], 90);
  const SWUNG = REST.clone().multiply(rotation([0.6, 0.8, 0], 120));

  /** An arm that is turned at rest, with a tip 2 along its own x. In a second it swings and rises. */
  async function armGlb(interpolation = 'LINEAR') {
    const gltf = new Document();
    const buffer = gltf.createBuffer();
    const accessor = (type, values) =>
      gltf.createAccessor().setBuffer(buffer).setType(type).setArray(new Float32Array(values));
    const mesh = gltf
      .createMesh()
      .addPrimitive(gltf.createPrimitive().setAttribute('POSITION', accessor('VEC3', [0, 0, 0, 1, 0, 0, 0, 1, 0])));
    const arm = gltf.createNode('Arm').setRotation(REST.toArray()).setMesh(mesh);
    arm.addChild(gltf.createNode('tip').setTranslation([2, 0, 0]));
    gltf.createScene().addChild(gltf.createNode('base').addChild(arm));
    const animation = gltf.createAnimation('Armature|swing');
    const curves = { rotation: [REST.toArray(), SWUNG.toArray()], translation: [[0, 0, 0], [1, 3, 0]] }; // prettier-ignore
    for (const [path, values] of Object.entries(curves)) {
      const flat = values[0].map(() => 0);
      const output = values.flatMap((value) =>
        interpolation === 'CUBICSPLINE' ? [...flat, ...value, ...flat] : value,
      );
      const sampler = gltf
        .createAnimationSampler()
        .setInterpolation(interpolation)
        .setInput(accessor('SCALAR', [0, 1]));
      sampler.setOutput(accessor(`VEC${flat.length}`, output));
      animation
        .addSampler(sampler)
        .addChannel(gltf.createAnimationChannel().setTargetNode(arm).setTargetPath(path).setSampler(sampler));
    }
    return { name: 'arm.glb', bytes: await new NodeIO().writeBinary(gltf) };
  }

  it.each([
    [
      'spring',
      'LINEAR',
      [
        [12, 0.4],
        [30, 1],
      ],
    ],
    [
      'spring',
      'STEP',
      [
        [29, 0],
        [30, 1],
      ],
    ],
    [
      'spring',
      'CUBICSPLINE',
      [
        [15, 0.5],
        [30, 1],
      ],
    ],
    [
      'recoil',
      'LINEAR',
      [
        [12, 0.4],
        [30, 1],
      ],
    ],
  ])("move a glTF's pieces in %s as its %s animation does", async (engine, interpolation, sharesByFrame) => {
    // prettier-ignore
    const { store, open, unit, clip, type } = openSheet();
    await open(await armGlb(interpolation), textFile('arm.bos', 'piece base;'));
    setParam(store, 'unit.engine', engine);
    keys.importModelAnimations(store);
    expect(clip()).toMatchObject({ name: 'Armature_swing', frames: 30, isLoop: false });
    const { model } = rigOf(type());
    for (const [frame, share] of sharesByFrame) {
      keys.showClipFrame(store, frame);
      const { x, y, z } = new Vector3(2, 0, 0)
        .applyQuaternion(REST.clone().slerp(SWUNG, share))
        .add(new Vector3(share, 3 * share, 0));
      const tip = new Matrix4().fromArray(pieceMatrices(model, unit().machine)(pieceNamed(model, 'tip')));
      // Recoil takes z as up.
      expect(tip.elements.slice(12, 15)).toEqual(
        (engine === 'recoil' ? [x, z, -y] : [x, y, z]).map((elmos) => expect.closeTo(elmos, 1)),
      );
    }
  });

  it('are refused with a reason, if a glTF is of another model or is damaged', async () => {
    const file = await armGlb();
    const walker = openSheet();
    expect(() => keys.importGltfAnimations(walker.store, [file])).toThrow('no piece can follow: the node "Arm"');
    const { store, open } = openSheet();
    await open(file, textFile('arm.bos', 'piece base;'));
    const start = decodeText(file.bytes).indexOf('"accessors"');
    const damage = fc.tuple(
      fc.integer({ min: start, max: file.bytes.length - 1 }),
      fc.constantFrom(...Buffer.from('0139-\xff')),
    );
    fc.assert(
      fc.property(damage, ([at, byte]) => {
        try {
          keys.importGltfAnimations(store, [{ ...file, bytes: file.bytes.with(at, byte) }]);
          undo(store);
        } catch (error) {
          expect(error).toBeInstanceOf(InputError);
        }
      }),
    );
  });
});
