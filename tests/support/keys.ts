import fc from 'fast-check';
import { Euler, MathUtils, Matrix4, Quaternion, Vector3 } from 'three';
import { EASES, emptyClip, lastKeyFrameOf, rigOf, withOnlyKeys, writeCob } from '../../src/cob/core';
import { WALKER } from '../../src/cob/model';
import { encodeText } from '../../src/common/text';

export const WALKER_MODEL = rigOf(WALKER).model;

/** The walker with each kind of script that keys can be written into. */
export const WALKERS = {
  bos: WALKER,
  'bos with a linear constant of 163840': { ...WALKER, linear: 163840 },
  cob: { ...WALKER, script: { name: 'walker.cob', bytes: writeCob(rigOf(WALKER).program) } },
  lua: { ...WALKER, script: { name: 'walker.lua', bytes: encodeText('function script.Create()\nend\n') } },
};

const thousandths = (limit) => fc.integer({ min: -1000 * limit, max: 1000 * limit }).map((value) => value / 1000);
const channel = (limit) => fc.oneof(fc.constant(0), thousandths(limit), thousandths(limit), fc.constant(limit));
const anyKey = fc.record({
  piece: fc.constantFrom('hips', 'torso', 'lthigh', 'lshin', 'rfoot'),
  frame: fc.nat(600),
  values: fc.tuple(...[20, 20, 20, 180, 180, 180].map(channel)),
  ease: fc.constantFrom(...EASES),
});

export function anyClip(maxFrames, fixed = {}) {
  const settings = fc.record({
    frames: fc.integer({ min: 2, max: maxFrames }),
    isLoop: fc.boolean(),
    trigger: fc.constantFrom('moving', 'active'),
    blendFrames: fc.integer({ min: 1, max: 9 }),
  });
  return fc.tuple(settings, fc.array(anyKey, { minLength: 4, maxLength: 12 })).map(([chosen, keys]) => {
    const clip = { ...emptyClip(WALKER_MODEL, 'Keyed', 'moving', 22.5), ...chosen, ...fixed };
    return withOnlyKeys(
      clip,
      keys.map((key) => ({ ...key, frame: key.frame % (lastKeyFrameOf(clip) + 1) })),
    );
  });
}

/**
 * How far the pieces are from the keys of one frame. `matrixOf(piece)` is in the model's space. The keys have the
 * signs of BOS, whose x move and z turn run against the model's axes.
 */
export function missesAt(clip, frame, matrixOf, { pieces } = WALKER_MODEL) {
  return clip.tracks.flatMap(({ piece: name, keys }) =>
    keys
      .filter((key) => key.frame === frame)
      .map(({ values: [x, y, z, ...turns] }) => {
        const piece = pieces.findIndex((other) => other.name === name);
        const { parent, offset } = pieces[piece];
        const local = parent < 0 ? new Matrix4() : new Matrix4().fromArray(matrixOf(parent)).invert();
        local.multiply(new Matrix4().fromArray(matrixOf(piece)));
        const [pitch, yaw, roll] = turns.map(MathUtils.degToRad);
        const wanted = new Quaternion().setFromEuler(new Euler(pitch, yaw, -roll, 'YXZ'));
        const place = new Vector3().fromArray(offset).add(new Vector3(-x, y, z));
        return {
          degrees: MathUtils.radToDeg(new Quaternion().setFromRotationMatrix(local).normalize().angleTo(wanted)),
          elmos: new Vector3().setFromMatrixPosition(local).distanceTo(place),
        };
      }),
  );
}

export function worstOf(misses) {
  const most = (unit) => misses.reduce((worst, miss) => Math.max(worst, miss[unit]), 0);
  return { count: misses.length, degrees: most('degrees'), elmos: most('elmos') };
}
