import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  bakeClip,
  beginTake,
  buildOf,
  channelValue,
  emptyClip,
  IDENTITY,
  keysOf,
  latestGait,
  legsOf,
  limbOf,
  loadLuaScripts,
  matricesOfPose,
  mirrored,
  orderTake,
  pieceMatrices,
  pieceNamed,
  reachFor,
  restPose,
  seekTake,
  soleInPose,
  transformed,
  twinsOf,
  withClips,
  withFiles,
  withKeys,
  withLength,
  withLoop,
  withPin,
  writtenStateOf,
} from '../../src/cob/core';
import { STOCK_UNIT, WALKER } from '../../src/cob/model';
import { ovalRoute } from '../../src/common/route';
import { encodeText } from '../../src/common/text';
import { runsFor } from '../support/damage';
import { textFile } from '../support/files';
import { anyClip, missesAt, WALKER_MODEL, WALKERS, worstOf } from '../support/keys';
import { terrainOf } from '../support/terrain';

await loadLuaScripts();
const terrain = terrainOf(33, 33);
const pieceOf = (name) => pieceNamed(WALKER_MODEL, name);
const turnX = (piece, frame, degrees, ease = 'linear') => ({ piece, frame, ease, values: [0, 0, 0, degrees, 0, 0] });
const clipOf = (keys, settings = {}) =>
  withKeys({ ...emptyClip(WALKER_MODEL, 'Stroll', 'moving', 22.5), frames: 20, ...settings }, keys);
const anglesOf = (clip, name) => bakeClip(WALKER_MODEL, clip).poses.map((pose) => pose[6 * pieceOf(name) + 3]);
const sourceOf = ({ script }) => Buffer.from(script.bytes).toString();
const START_FRAME = 3;

/** The take of a unit whose clip is started at START_FRAME. */
function play(type, clip, frames, elmosPerSecond = clip.elmosPerSecond) {
  const unit = { ...STOCK_UNIT, type, elmosPerSecond, route: ovalRoute({ x: 0, z: 0 }, 9, 9) };
  const take = beginTake(0, unit, terrain, 0, [{ kind: 'activate', isOn: false }]);
  seekTake(take, terrain, START_FRAME);
  orderTake(take, terrain, { kind: clip.trigger === 'moving' ? 'walk' : 'activate', isOn: true });
  seekTake(take, terrain, START_FRAME + clip.blendFrames + frames);
  expect(take.sim.log.filter(({ tone }) => tone === 'warning')).toEqual([]);
  return take;
}

/** The left foot is down for half the cycle and lifted in the middle of the rest, and the right one follows. */
function pinnedWalk() {
  const [left] = legsOf(WALKER_MODEL);
  const lowered = clipOf([{ piece: 'hips', frame: 0, ease: 'linear', values: [0, -2, 0, 0, 0, 0] }], { frames: 32 });
  const lifted = withKeys(lowered, [turnX('lthigh', 24, 25), turnX('lshin', 24, -45), turnX('lfoot', 24, 20)]);
  const pinned = withPin(lifted, { piece: 'lfoot', from: 0, frames: 16, x: left.restSole.x, z: left.restSole.z + 6 });
  return mirrored(WALKER_MODEL, pinned, 1);
}

const IN_RECOIL = { 'Recoil bos': { ...WALKER, engine: 'recoil' } };

describe.each(Object.entries({ ...WALKERS, ...IN_RECOIL }))('keys written into a %s script', (_, walker) => {
  it('are reached on their frames, in the first loop and in the hundred and first', () => {
    fc.assert(
      fc.property(anyClip(12), (clip) => {
        const loops = clip.isLoop ? [0, 1, 100] : [0];
        const { frames } = play(withClips(walker, [clip]), clip, (loops.at(-1) + 1) * clip.frames);
        const misses = loops.flatMap((loop) =>
          [...new Set(keysOf(clip).map(({ frame }) => frame))].flatMap((key) => {
            const posture = frames[START_FRAME + clip.blendFrames + loop * clip.frames + key];
            return missesAt(clip, key, pieceMatrices(WALKER_MODEL, posture));
          }),
        );
        expect(worstOf(misses).degrees).toBeLessThan(0.1);
        expect(worstOf(misses).elmos).toBeLessThan(0.01);
      }),
      runsFor(12),
    );
  });

  it('move at a steady speed between two keys, and stop at rest or in the stop pose', () => {
    const stopPose = [{ piece: 'guns', values: [0, 0, 0, 15, 0, 0] }];
    const clip = clipOf([turnX('lthigh', 0, -20), turnX('lthigh', 10, 30)], { stopPose });
    const take = play(withClips(walker, [clip]), clip, 8);
    const angleOf = (name, posture = take.sim.machine) => channelValue(WALKER_MODEL, posture, 6 * pieceOf(name) + 3);
    expect(take.frames.slice(-9).map((posture) => angleOf('lthigh', posture))).toEqual(
      [-20, -15, -10, -5, 0, 5, 10, 15, 20].map((degrees) => expect.closeTo(degrees, 1)),
    );
    orderTake(take, terrain, { kind: 'walk', isOn: false });
    for (const frames of [clip.blendFrames, 40]) {
      seekTake(take, terrain, take.sim.frame + frames);
      expect([angleOf('lthigh'), angleOf('guns')]).toEqual([expect.closeTo(0, 1), expect.closeTo(15, 1)]);
    }
  });

  it.each([0.5, 0.8, 1.5, 3])('keep pace with a unit at %s times the keyed speed', (share) => {
    const clip = clipOf([turnX('lthigh', 0, -30, 'smooth'), turnX('lthigh', 12, 30, 'smooth')], { frames: 24 });
    const { frames } = play(withClips(walker, [clip]), clip, 480, 22.5 * share);
    const angles = frames.slice(-480).map((posture) => channelValue(WALKER_MODEL, posture, 6 * pieceOf('lthigh') + 3));
    expect(angles.filter((angle, frame) => angle > 0 && angles[frame - 1] <= 0)).toHaveLength(20 * share);
    expect(Math.max(...angles.slice(-60))).toBeGreaterThan(27);
  });

  it('play as keyed at a speed that is only a little off', () => {
    const clip = pinnedWalk();
    const { frames } = play(withClips(walker, [clip]), clip, 320, 0.99 * 22.5);
    expect(frames.at(-1).rotations.slice(3 * pieceOf('lthigh'))).toEqual(
      frames.at(-289).rotations.slice(3 * pieceOf('lthigh')),
    );
  });

  it('keep a pinned foot still on the ground', () => {
    const clip = pinnedWalk();
    const take = play(withClips(walker, [clip]), clip, 128);
    const [{ end, sole }] = legsOf(WALKER_MODEL);
    const onGround = take.frames.slice(-33, -16).map((posture) => {
      const { x, y, z } = transformed(pieceMatrices(WALKER_MODEL, posture)(end), sole);
      return [x, y, z + 8 * posture.travelledMeters];
    });
    expect(onGround).toEqual(onGround.map(() => onGround[0].map((elmos) => expect.closeTo(elmos, 1))));
    expect(latestGait(take).slide.elmosPerStep).toBeLessThan(0.02);
  });

  it('are written again in place, and leave the script as it was when they go', () => {
    const first = withClips(walker, [clipOf([turnX('lthigh', 0, 10)])]);
    const second = [clipOf([turnX('dish', 3, 40)]), clipOf([turnX('guns', 3, 5)], { name: 'Nod', trigger: 'active' })];
    expect(withClips(first, second).script).toEqual(withClips(walker, second).script);
    expect(writtenStateOf(withClips(first, second))).toBe('current');
    expect(withClips(withClips(first, second), []).script).toEqual(walker.script);
  });
});

describe('the script around the keys', () => {
  const clip = clipOf([turnX('lthigh', 0, -20), turnX('lthigh', 10, 30)]);
  const withSource = (text, ...includes) => withFiles(WALKER, [textFile('walker.bos', text), ...includes]);
  const torsoHeightIn = ({ sim }) => channelValue(WALKER_MODEL, sim.machine, 6 * pieceOf('torso') + 1);
  const RISES = 'StartMoving() { move torso to y-axis [2] now; }\n';

  it.each([
    ['the script', withSource(`piece torso;\n${RISES}`)],
    ['an include', withSource('piece torso;\n#include "legs.h"\n', textFile('legs.h', RISES))],
  ])('has its own StartMoving set aside or run too, where %s defines it', (_, type) => {
    expect(torsoHeightIn(play(withClips(type, [clip]), clip, 5))).toBe(0);
    expect(torsoHeightIn(play(withClips(type, [{ ...clip, keepsOldCallIns: true }]), clip, 5))).toBe(2);
    expect(withClips(withClips(type, [clip]), []).script).toEqual(type.script);
  });

  it('keeps its line ends, its comments, and what is typed after the end mark', () => {
    const type = withClips(withSource('piece torso;\r\n// StartMoving() walks.\r\nStartMoving() {}\r\n'), [clip]);
    const extended = withFiles(type, [textFile('walker.bos', `${sourceOf(type)}Mine() { return 1; }\r\n`)]);
    expect(writtenStateOf(extended)).toBe('current');
    const text = sourceOf(withClips(extended, [withLength(clip, 30)]));
    expect(text).toMatch(/^piece torso;\r\n\/\/ StartMoving\(\) walks.\r\nStartMovingBeforeKeys\(\) {}\r\n/);
    expect(text).toMatch(/keys\.\r\nMine\(\) { return 1; }\r\n$/);
    expect(text).not.toMatch(/[^\r]\n/);
  });

  it('is known to be edited between the marks, or to be out of date', () => {
    const type = withClips(WALKER, [clip]);
    const stateWith = (text) => writtenStateOf({ ...type, script: { name: 'walker.bos', bytes: encodeText(text) } });
    expect(stateWith(sourceOf(type).replace('x-axis <30>', 'x-axis <31>'))).toBe('edited');
    expect(stateWith(sourceOf(type).replaceAll('\t', '    '))).toBe('current');
    expect(stateWith(sourceOf(WALKER))).toBe('outdated');
    expect(writtenStateOf({ ...type, angular: 'exact' })).toBe('outdated');
  });

  it('gets no warning from the compiler, and is never broken by them', () => {
    expect(buildOf(withClips(WALKER, [pinnedWalk()])).diagnostics).toEqual([]);
    expect(() => withClips(WALKER, [{ ...clip, name: 'Pose' }])).toThrow('walker.bos would no longer compile');
  });
});

describe('between keys', () => {
  const swing = (ease) =>
    clipOf(
      [0, 40, 80, 40].map((degrees, index) => turnX('lthigh', 4 * index, degrees, ease)),
      { frames: 16 },
    );

  it.each([
    ['linear', [0, 10, 20, 30, 40, 50]],
    ['ease', [0, 6.25, 20, 33.75, 40, 46.25]],
    ['smooth', [0, 4.375, 15, 28.125, 40, 51.875]],
    ['hold', [0, 0, 0, 0, 40, 40]],
  ])('%s follows its curve', (ease, degrees) => {
    expect(anglesOf(swing(ease), 'lthigh').slice(0, 6)).toEqual(degrees);
  });

  it('a closed loop leads back to its first key, and opening it keeps that as a last key', () => {
    expect(anglesOf(swing('linear'), 'lthigh').slice(-3)).toEqual([20, 10, 0]);
    expect(keysOf(withLoop(swing('linear'), false)).at(-1)).toMatchObject({ frame: 16, values: [0, 0, 0, 0, 0, 0] });
    expect(withLoop(withLoop(swing('linear'), false), true)).toEqual(swing('linear'));
  });
});

describe('limbs', () => {
  it('are paired by name, or else by place', () => {
    expect(twinsOf(WALKER_MODEL)[pieceOf('lshin')]).toBe(pieceOf('rshin'));
    const nameless = {
      ...WALKER_MODEL,
      pieces: WALKER_MODEL.pieces.map((piece, index) => ({ ...piece, name: `p${index}` })),
    };
    expect(twinsOf(nameless)).toEqual(twinsOf(WALKER_MODEL));
  });

  it('follow a foot to any place in reach, keep it level, and keep the knee on its side', () => {
    const [leg] = legsOf(WALKER_MODEL);
    const rest = restPose(WALKER_MODEL);
    const level = matricesOfPose(WALKER_MODEL, rest)(leg.end);
    const within = (min, max) => fc.double({ min, max, noNaN: true });
    fc.assert(
      fc.property(within(-2, 2), within(2, 8), within(-6, 6), (x, y, z) => {
        const target = { x: leg.restSole.x + x, y: leg.restSole.y + y, z: leg.restSole.z + z };
        const { pose } = reachFor(WALKER_MODEL, leg, rest, target, level);
        const matrixOf = matricesOfPose(WALKER_MODEL, pose);
        expect(transformed(matrixOf(leg.end), leg.sole)).toEqual({
          x: expect.closeTo(target.x, 2),
          y: expect.closeTo(target.y, 2),
          z: expect.closeTo(target.z, 2),
        });
        expect(matrixOf(leg.end)[5]).toBeCloseTo(1, 5);
        expect(matrixOf(pieceOf('lshin'))[14]).toBeLessThan(
          (matrixOf(pieceOf('lthigh'))[14] + matrixOf(leg.end)[14]) / 2,
        );
      }),
    );
  });

  it('that have no knee turn toward a place, and slide the rest of the way', () => {
    const pieces = WALKER_MODEL.pieces.filter(({ name }) => ['hips', 'lthigh', 'rthigh'].includes(name));
    const model = { ...WALKER_MODEL, pieces };
    const leg = limbOf(model, 1);
    const target = { x: leg.restSole.x + 1, y: leg.restSole.y + 2, z: leg.restSole.z + 5 };
    const { pose, missElmos } = reachFor(model, leg, restPose(model), target, IDENTITY);
    expect(missElmos).toBeLessThan(0.001);
    expect(pose[6 + 3]).toBeLessThan(-10);
  });

  it('say where a pin is out of reach', () => {
    const clip = withPin(clipOf([], { frames: 90 }), { piece: 'lfoot', from: 0, frames: 60, x: 4, z: 0 });
    const [frames] = bakeClip(WALKER_MODEL, clip).framesOutOfReach.values();
    expect(frames).toContain(60);
    expect(frames).not.toContain(0);
  });

  it('are mirror images of each other half a cycle apart, after Mirror', () => {
    const sway = { piece: 'hips', frame: 4, ease: 'smooth', values: [0.5, -2.5, 0, 2, 6, 3] };
    const { poses } = bakeClip(WALKER_MODEL, mirrored(WALKER_MODEL, withKeys(pinnedWalk(), [sway]), 1));
    const [left, right] = legsOf(WALKER_MODEL);
    for (let frame = 0; frame < 32; frame++) {
      const { x, y, z } = soleInPose(WALKER_MODEL, left, poses[frame]);
      expect(Object.values(soleInPose(WALKER_MODEL, right, poses[(frame + 16) % 32]))).toEqual(
        [-x, y, z].map((elmos) => expect.closeTo(elmos, 1)),
      );
    }
  });
});
