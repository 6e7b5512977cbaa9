// A bay horse, 1.6 m at the withers. Sections are [z, y, half width, half depth] in metres.
import { BoxGeometry, ConeGeometry, type BufferGeometry, type Material, type Object3D } from 'three';
import { addPart, loft, onBothSides, painted, type Section } from '../../../render/shapes';
import type { Limb } from '../../core';
import type { Extremities, Figure, Lunge, Motion } from './figure';
import { addChain, ball, keyed, nowAndThen, SIDES, skinOf, tube } from './kit';

const COAT = 0xa35a2d;
const POINTS = 0x33231d;
const WHITE = 0xf2ebdc;
const HOOF = 0x4a423a;
const BRIDLE = 0x54331f;
const EYE = 0x14100e;

// prettier-ignore
const BARREL: Section[] = [[-0.9, 1.3, 0, 0], [-0.87, 1.29, 0.15, 0.17], [-0.76, 1.28, 0.26, 0.27], [-0.52, 1.27, 0.31, 0.32],
  [-0.2, 1.24, 0.29, 0.3], [0.15, 1.2, 0.305, 0.345], [0.48, 1.23, 0.27, 0.38], [0.7, 1.21, 0.22, 0.29], [0.81, 1.19, 0.12, 0.16], [0.83, 1.19, 0, 0]];

// prettier-ignore
function legShapes({ z, upperMeters: knee, lowerMeters: fetlock, footMeters: sole }: Limb): ReturnType<Figure['legShapes']> {
  const isFore = z > 0;
  return {
    upper: [tube(COAT, isFore
      ? [[0, 0.2, 0.05, 0.09], [0, 0, 0.12, 0.18], [0, -0.25, 0.08, 0.105], [0, 0.09 - knee, 0.048, 0.055], [0, -knee, 0.052, 0.058]]
      : [[0, 0.17, 0.08, 0.14], [0.03, -0.03, 0.155, 0.26], [0.07, -0.29, 0.12, 0.2], [0.02, -0.53, 0.064, 0.095], [0, -knee, 0.05, 0.066]], 6)],
    lower: [
      ball(POINTS, 0.066, [0, 0, isFore ? 0.004 : -0.018]),
      tube(POINTS, [[0, 0.01, 0.052, 0.06], [0, -0.09, 0.037, 0.045], [0, 0.09 - fetlock, 0.035, 0.041]], 6),
      tube(WHITE, [[0, 0.09 - fetlock, 0.035, 0.041], [0, -fetlock, 0.046, 0.052]], 6),
    ],
    foot: [
      ball(WHITE, 0.058),
      tube(WHITE, [[0, 0, 0.044, 0.048], [0.015, 0.075 - sole, 0.05, 0.055]], 6),
      tube(HOOF, [[0.018, 0.08 - sole, 0.055, 0.062], [0.024, 0.01 - sole, 0.068, 0.082], [0.024, -sole, 0.068, 0.082]], 6),
    ],
  };
}

/** Three locks of the mane, rooted along a line that rises with the crest of the neck. */
function locks(): BufferGeometry[] {
  return [-0.085, 0, 0.085].map((along) =>
    tube(
      POINTS,
      [
        [along + 0.1, along * 0.8 + 0.03, 0.04, 0.05],
        [along - 0.03, along * 0.8 + 0.015, 0.075, 0.085],
        [along - 0.23, along * 0.8 - 0.03, 0.01, 0.012],
      ],
      4,
    ),
  );
}

// prettier-ignore
function addExtremities(body: Object3D, material: Material): Extremities {
  const neck = addPart(body, material, [0, 1.32, 0.55], [
    tube(COAT, [[-0.08, -0.08, 0.19, 0.29], [0.2, 0.23, 0.145, 0.235], [0.41, 0.49, 0.1, 0.16], [0.56, 0.64, 0.082, 0.115]]),
  ]);
  const mane = ([[0.35, 0], [0.54, 0.2], [0.7, 0.4]] as const).map(([y, z]) => addPart(neck, material, [0, y, z], locks()));
  const head = addPart(neck, material, [0, 0.66, 0.56], [
    tube(COAT, [[-0.05, 0.07, 0.06, 0.06], [0.04, 0, 0.105, 0.125], [0.15, -0.125, 0.1, 0.15], [0.35, -0.29, 0.064, 0.083]]),
    tube(POINTS, [[0.35, -0.29, 0.064, 0.083], [0.44, -0.37, 0.068, 0.08], [0.49, -0.42, 0.042, 0.048]]),
    tube(WHITE, [[0.14, 0.07, 0.015, 0.012], [0.25, -0.025, 0.04, 0.014], [0.405, -0.23, 0.02, 0.012]], 4),
    tube(BRIDLE, [[0.31, -0.255, 0.078, 0.104], [0.335, -0.277, 0.074, 0.096]]),
    ...onBothSides((side) => [
      ball(EYE, 0.022, [side * 0.094, -0.02, 0.16]),
      painted(BRIDLE, new BoxGeometry(0.012, 0.025, 0.42).rotateX(0.76).rotateY(-side * 0.08), [side * 0.094, -0.13, 0.17]),
    ]),
  ]);
  const forelock = addPart(head, material, [0, 0.11, 0.02], [tube(POINTS, [[-0.06, 0, 0.03, 0.03], [0.06, 0.02, 0.05, 0.035], [0.17, -0.05, 0.01, 0.01]], 4)]);
  const ears = SIDES.map((side) => addPart(head, material, [side * 0.06, 0.09, 0.02], [painted(COAT, new ConeGeometry(0.042, 0.17, 4), [0, 0.08, 0])]));
  const tail = addChain(body, material, [0, 1.46, -0.82], 0.22, [0.04, 0.075, 0.1, 0.08, 0.012], () => POINTS);

  function move({ seconds, idle, haste, steer, slope, attackShare, rhythm }: Motion): void {
    const { bounce, sway, rock } = rhythm(0.06);
    const toss = keyed(attackShare, [0, 0], [0.25, -0.1], [0.45, 0.15], [0.75, 0.25], [1, 0]);
    const nod = 0.36 * haste - 0.15 * rock - 0.05 * bounce + idle * (0.04 * Math.sin(0.7 * seconds) - 0.1) + 0.1;
    neck.rotation.set(nod + 0.6 * slope + toss, steer + 0.03 * sway + 0.14 * idle * Math.sin(0.31 * seconds), 0, 'YXZ');
    head.rotation.set(-0.48 * haste + 0.1 * rhythm(0.14).rock + 0.05 * idle * nowAndThen(seconds, 7, 1), 0.6 * steer, 0, 'YXZ');
    for (const [index, lock] of mane.entries()) {
      const late = rhythm(0.3 - 0.07 * index);
      const flutter = 0.25 * haste * Math.sin(19 * seconds + 2 * index);
      lock.rotation.set(0.2 * haste + 0.16 * late.leap + 0.06 * late.bounce, 0, 0.6 * (1 - haste) + 0.15 * late.sway + flutter);
    }
    forelock.rotation.x = -haste * (0.7 + 0.3 * rhythm(0.2).leap);
    for (const [index, ear] of ears.entries()) {
      const flick = nowAndThen(seconds + 1.9 * index, 4.3 + index, 0.5);
      ear.rotation.set(0.15 - 0.9 * haste - 0.6 * flick - 1.5 * Math.abs(toss), 0, -SIDES[index]! * (0.2 + 0.4 * flick));
    }
    for (const [index, link] of tail.entries()) {
      const late = rhythm(0.12 + 0.13 * index);
      const swish = idle * (0.06 + 0.3 * nowAndThen(seconds, 5.5, 2)) * Math.sin(4 * seconds - 0.8 * index);
      const carried = index ? -0.3 + 0.17 * haste : 0.85 + 0.9 * Math.sqrt(haste) + 0.7 * slope;
      link.rotation.set(carried + 0.2 * late.leap + 0.08 * late.bounce, 0, swish + 0.1 * late.sway + 0.3 * steer);
    }
  }
  return { neck, head, mane: [...mane, forelock], tail: tail[0]!, move };
}

/** It rears, and comes down forward behind its hooves. */
function lunge(share: number): Lunge {
  const rear = keyed(share, [0, 0], [0.3, 1], [0.5, 0.6], [0.82, -0.05], [1, 0]);
  const aheadMeters = keyed(share, [0, 0], [0.26, -0.36], [0.5, -0.1], [0.78, 0.06], [1, 0]);
  const pawing = keyed(share, [0, 0], [0.18, 1], [0.58, 1], [0.8, 0]);
  return { pitchRadians: 0.8 * rear, yawRadians: 0, aheadMeters, upMeters: -0.2 * Math.abs(rear), pawing };
}

// prettier-ignore
export const HORSE: Figure = {
  barrel: BARREL, stirrup: [0.37, -0.6, 0.08], bit: [0.08, -0.33, 0.33], poll: [0, 0.12, -0.02], reinRest: [0.14, 0.36, 0.26],
  tackScale: 1, flatOutMetersPerSecond: 12, curlRadians: 1.9, legShapes, addExtremities, lunge,
  bodyShapes: () => [skinOf(BARREL, COAT)],
  faceArmour: () => loft([[0.07, 0.09, 0.07, 0.03], [0.21, -0.02, 0.11, 0.055], [0.4, -0.24, 0.06, 0.035]], 6),
};
