import { AnimationMixer, LoopOnce, Texture } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { describe, expect, it } from 'vitest';
import { loadSkin, readModel, writeAnimatedGlb } from '../../src/cob/core';
import { fixture, fixturePath, jsonAt } from '../support/files';
import { gltfErrorsIn } from '../support/gltf';
import { finder, pixelsOf, rounded } from '../support/unit-files';

const model = readModel(fixture('cob/rig.s3o'));
const picture = (...pixels) => ({ width: 1, height: pixels.length, data: Uint8Array.from(pixels.flat()) });
const skin = { colour: picture([10, 20, 30, 0], [0, 0, 0, 255]), extra: picture([0, 0, 0, 0], [255, 51, 0, 255]) };
const write = (poses) => writeAnimatedGlb({ name: 'rig', model, skin, teamColour: [200, 100, 0], poses });
const framesOf = (name) => jsonAt(fixturePath(`cob/${name}.trace.json`)).frames;

const poseOf = ({ pieces }, hidden = '') => ({
  positions: Float32Array.from(
    model.pieces.flatMap(({ name, offset }) => pieces[name].pos.map((by, axis) => by + offset[axis])),
  ),
  rotations: Float32Array.from(model.pieces.flatMap(({ name }) => pieces[name].rot)),
  visible: model.pieces.map(({ name }) => name !== hidden),
});

async function play(poses) {
  // Node cannot decode pictures for three.
  const loader = new GLTFLoader().register(() => ({ name: 'blank', loadTexture: async () => new Texture() }));
  const { scene, animations } = await loader.parseAsync((await write(poses)).buffer, '');
  const mixer = new AnimationMixer(scene);
  const action = Object.assign(mixer.clipAction(animations[0]).setLoop(LoopOnce), { clampWhenFinished: true });
  function showFrame(frame) {
    action.reset().play();
    mixer.setTime(frame / 30);
    scene.updateMatrixWorld();
  }
  return { scene, tracks: animations[0].tracks, showFrame };
}

describe('an animated .glb', () => {
  it.each(['walk-cycle', 'turn-euler-order', 'spin'])(
    "plays in three with the engine's matrices of %s",
    async (name) => {
      const frames = framesOf(name);
      const { scene, showFrame } = await play(frames.map((frame) => poseOf(frame)));
      for (const { frame, pieces } of frames) {
        showFrame(frame);
        for (const [piece, { matrix }] of Object.entries(pieces)) {
          const elmos = scene
            .getObjectByName(piece)
            .matrixWorld.elements.map((value, at) => (at >= 12 && at < 15 ? 8 * value : value));
          const error = Math.max(...matrix.map((value, at) => Math.abs(value - elmos[at])));
          expect(error, `${piece} in frame ${frame}`).toBeLessThan(1e-3);
        }
      }
    },
  );

  const [rest] = framesOf('walk-cycle');

  it("passes Khronos's validator: still, moving, with a hidden piece, and without triangles", async () => {
    const walk = framesOf('walk-cycle').map((frame) => poseOf(frame));
    for (const poses of [[], walk, [...walk, poseOf(rest, 'turret')]])
      expect(await gltfErrorsIn(await write(poses))).toEqual([]);
    const pieces = model.pieces.map((piece) => ({ ...piece, triangles: new Uint32Array() }));
    const empty = await writeAnimatedGlb({
      name: 'rig',
      model: { ...model, pieces },
      skin,
      teamColour: [0, 0, 0],
      poses: [],
    });
    expect(await gltfErrorsIn(empty)).toEqual([]);
  });

  it('has a channel only for what moves, and never jumps to the opposite quaternion', async () => {
    const poses = [6, 6.2, 0.1, 2, 4, 6].map((radians) => {
      const pose = poseOf(rest);
      pose.rotations[4] = radians;
      return pose;
    });
    const { tracks } = await play(poses);
    expect(tracks.map(({ name }) => name)).toEqual(['turret.quaternion']);
    const { values } = tracks[0];
    for (let at = 4; at < values.length; at += 4) {
      expect(values[at + 1] * values[at - 3] + values[at + 3] * values[at - 1]).toBeGreaterThan(0);
    }
  });

  it('hides a piece at once, and not its children', async () => {
    const { scene, showFrame } = await play([poseOf(rest), poseOf(rest, 'turret'), poseOf(rest)]);
    const sizesAt = (frame) => {
      showFrame(frame);
      return ['turret-mesh', 'barrel'].map((name) => scene.getObjectByName(name).matrixWorld.determinant());
    };
    expect([0.9, 1.5, 2.1].map(sizesAt)).toEqual([[1, 1], [0, 1], [1, 1]]); // prettier-ignore
  });

  it('comes back as the same pieces at the same size, with team colour, glow, gloss and cut-out', async () => {
    const back = readModel({ name: 'rig.glb', bytes: await write([poseOf(rest, 'turret')]) });
    const shapeOf = ({ pieces }) => pieces.map((piece) => ({ ...piece, vertices: rounded(piece.vertices) }));
    expect(shapeOf(back)).toEqual(shapeOf(model));
    expect(back).toMatchObject({ radiusElmos: 24, heightElmos: 26 });
    const { colour, extra } = await loadSkin(back, finder());
    expect(pixelsOf(colour)).toEqual([[10, 20, 30, 0], [200, 100, 0, 0]]); // prettier-ignore
    expect(pixelsOf(extra)).toEqual(pixelsOf(skin.extra));
  });
});
