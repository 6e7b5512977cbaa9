// An African elephant, 2.9 m at the shoulder. Sections are [z, y, half width, half depth] in metres.
import { ExtrudeGeometry, Shape, Vector2, type BufferGeometry, type Material, type Object3D } from 'three';
import { addPart, loft, onBothSides, painted, type Section } from '../../../render/shapes';
import type { Limb } from '../../core';
import type { Extremities, Figure, Lunge, Motion } from './figure';
import { addChain, ball, keyed, SIDES, skinOf, tube } from './kit';

const HIDE = 0x8b8c94;
const SHADE = 0x777880;
const INNER_EAR = 0xa8949a;
const IVORY = 0xf4ecd6;
const DARK = 0x26232a;

// prettier-ignore
const BARREL: Section[] = [[-1.7, 2.05, 0, 0], [-1.65, 2.05, 0.36, 0.44], [-1.42, 2.07, 0.63, 0.69], [-1, 2.08, 0.78, 0.83], [-0.4, 2, 0.85, 0.88],
  [0.15, 2.02, 0.82, 0.88], [0.7, 2.13, 0.72, 0.82], [1.12, 2.2, 0.58, 0.68], [1.4, 2.28, 0.42, 0.48], [1.45, 2.28, 0, 0]];

/** The left ear seen from the front, as x and y from its hinge. */
// prettier-ignore
const EAR_OUTLINE = [[0, 0.3], [0.3, 0.52], [0.72, 0.46], [0.98, 0.12], [0.9, -0.3], [0.6, -0.56], [0.36, -0.88], [0.12, -0.66], [0, -0.25]] as const;
/** How each link of the trunk bends when it hangs at ease. Negative is forward. */
const TRUNK_CURVE = [-0.3, 0.2, 0.14, 0.05, -0.14, -0.4, -0.6];

// prettier-ignore
function legShapes({ z, upperMeters: knee, lowerMeters: ankle, footMeters: sole }: Limb): ReturnType<Figure['legShapes']> {
  return {
    upper: [tube(HIDE, z > 0
      ? [[0, 0.45, 0.1, 0.18], [0, 0.1, 0.32, 0.42], [0, -0.5, 0.28, 0.33], [0, -knee, 0.205, 0.22]]
      : [[0, 0.5, 0.12, 0.2], [0, 0.12, 0.34, 0.47], [0, -0.45, 0.32, 0.41], [0, -knee, 0.225, 0.255]])],
    lower: [ball(HIDE, 0.232), tube(HIDE, [[0, 0, 0.215, 0.235], [0, -0.65 * ankle, 0.185, 0.195], [0, -ankle, 0.2, 0.21]])],
    foot: [
      ball(HIDE, 0.205),
      tube(SHADE, [[0, 0, 0.2, 0.21], [0, 0.05 - sole, 0.255, 0.27], [0, -sole, 0.245, 0.26]]),
      ...[-0.9, -0.3, 0.3, 0.9].map((turn) => ball(IVORY, 0.068, [0.215 * Math.sin(turn), 0.06 - sole, 0.23 * Math.cos(turn)])),
    ],
  };
}

function earFlap(side: number, scale: number, depth: number): BufferGeometry {
  const outline = new Shape(EAR_OUTLINE.map(([x, y]) => new Vector2(side * x * scale, y * scale)));
  return new ExtrudeGeometry(outline, { depth, bevelEnabled: false });
}

// prettier-ignore
function addExtremities(body: Object3D, material: Material): Extremities {
  const head = addPart(body, material, [0, 2.4, 1.3], [
    tube(HIDE, [[-0.1, 0, 0.36, 0.42], [0.2, 0.06, 0.5, 0.58], [0.55, 0.04, 0.48, 0.57], [0.82, -0.06, 0.36, 0.44], [0.95, -0.14, 0.2, 0.26]], 10),
    tube(HIDE, [[0.6, 0.12, 0.34, 0.3], [0.78, -0.25, 0.33, 0.28], [0.88, -0.52, 0.245, 0.235]]),
    tube(SHADE, [[0.3, -0.38, 0.26, 0.18], [0.52, -0.58, 0.18, 0.13], [0.68, -0.74, 0.04, 0.04]], 6),
    ...onBothSides((side) => [
      ball(DARK, 0.045, [side * 0.405, -0.02, 0.7]),
      painted(HIDE, loft([[0, 0.25, 0.12, 0.13], [0.13, -0.1, 0.1, 0.1]], 6), [side * 0.25, -0.48, 0.66]),
      painted(IVORY, loft([[0.1, -0.04, 0.075, 0.075], [0.3, -0.36, 0.07, 0.07], [0.62, -0.53, 0.058, 0.058], [0.95, -0.5, 0.038, 0.038], [1.18, -0.34, 0.005, 0.005]], 6)
        .rotateY(side * 0.16), [side * 0.24, -0.48, 0.66]),
    ]),
  ]);
  const ears = SIDES.map((side) => addPart(head, material, [side * 0.42, 0.1, 0.36], [
    painted(SHADE, earFlap(side, 1, 0.05), [0, 0, -0.05]),
    painted(INNER_EAR, earFlap(side, 0.72, 0.012), [side * 0.06, -0.02, 0]),
  ]));
  const trunk = addChain(head, material, [0, -0.46, 0.86], 0.245, [0.25, 0.21, 0.175, 0.145, 0.12, 0.1, 0.085, 0.075], () => HIDE);
  const tail = addChain(body, material, [0, 2.5, -1.6], 0.4, [0.075, 0.045, 0.035, 0.07], (link) => (link < 2 ? HIDE : DARK));

  function move({ seconds, idle, haste, steer, slope, attackShare, rhythm }: Motion): void {
    const { bounce, sway } = rhythm(0.08);
    const sweep = keyed(attackShare, [0, 0], [0.28, 0.55], [0.6, -0.6], [1, 0]);
    const dip = keyed(attackShare, [0, 0], [0.28, 0.15], [0.43, 0.25], [0.62, -0.3], [1, 0]);
    const anger = keyed(attackShare, [0, 0], [0.2, 1], [0.7, 1], [1, 0]);
    const look = 0.07 * idle * Math.sin(0.4 * seconds);
    head.rotation.set(dip - 0.12 * haste - 0.03 * bounce + 0.2 * slope, 0.7 * steer + 0.04 * sway + look + sweep, -0.4 * sweep, 'YXZ');
    for (const [index, ear] of ears.entries()) {
      const fan = (0.1 + 0.12 * idle) * Math.sin(1.7 * seconds + 0.5 * index) + 0.14 * rhythm(0.18).bounce;
      ear.rotation.y = SIDES[index]! * (0.85 - 0.3 * haste - 0.55 * anger + fan);
    }
    for (const [index, link] of trunk.entries()) {
      const late = rhythm(0.12 + 0.06 * index);
      const feel = idle * 0.035 * index * Math.sin(0.9 * seconds - 0.5 * index);
      // It tucks the trunk under when it runs, and throws it up clear of the tusks when it strikes.
      const tuck = haste * (index ? 0.085 * index : -0.1);
      const bend = (TRUNK_CURVE[index]! + tuck + feel + 0.04 * late.bounce) * (1 - anger) - anger * (index < 5 ? 0.68 : -0.3);
      link.rotation.set(bend - (index ? 0 : 0.3 * slope), 0, 0.07 * late.sway + 0.04 * idle * Math.sin(0.6 * seconds - 0.6 * index) + 0.12 * steer);
    }
    for (const [index, link] of tail.entries()) {
      const swish = 0.2 * idle * Math.sin(2 * seconds - index) + 0.2 * rhythm(0.15 + 0.12 * index).sway;
      link.rotation.set(index ? -0.16 : 0.36 + 0.75 * haste, 0, swish);
    }
  }
  return { neck: head, head, mane: [], tail: tail[0]!, move };
}

/** The shoulders go with the tusks, from left to right. */
function lunge(share: number): Lunge {
  const push = keyed(share, [0, 0], [0.28, -0.4], [0.5, 1], [1, 0]);
  const yawRadians = keyed(share, [0, 0], [0.26, 0.1], [0.58, -0.12], [1, 0]);
  return {
    pitchRadians: -0.04 * push,
    yawRadians,
    aheadMeters: 0.3 * push,
    upMeters: -0.04 * Math.abs(push),
    pawing: 0,
  };
}

// prettier-ignore
export const ELEPHANT: Figure = {
  barrel: BARREL, stirrup: [0.6, -0.34, 0.32], bit: [0.4, 0.42, 0.45], poll: [0, 0.58, 0.45], reinRest: [0.27, 0.58, 0.2],
  tackScale: 2, flatOutMetersPerSecond: 7, curlRadians: 0.9, legShapes, addExtremities, lunge,
  bodyShapes: () => [skinOf(BARREL, HIDE)],
  faceArmour: () => loft([[0.35, 0.64, 0.22, 0.05], [0.8, 0.5, 0.36, 0.15], [1.02, 0.05, 0.3, 0.13], [1.13, -0.42, 0.1, 0.05]], 6),
};
