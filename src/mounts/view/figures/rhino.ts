// A white rhino, 1.8 m at the hump. Sections are [z, y, half width, half depth] in metres.
import type { Material, Object3D } from 'three';
import { addPart, loft, onBothSides, painted, type Section } from '../../../render/shapes';
import type { Limb } from '../../core';
import type { Extremities, Figure, Lunge, Motion } from './figure';
import { addChain, ball, drape, HALF_RING, keyed, nowAndThen, SIDES, skinOf, tube } from './kit';

const HIDE = 0x9a9088;
const FOLD = 0x7d746e;
const HORN = 0xe6d8b8;
const NAIL = 0xd2c6ac;
const DARK = 0x2a2422;
const STRAP = 0x54331f;

// prettier-ignore
const BARREL: Section[] = [[-1.33, 1.2, 0, 0], [-1.29, 1.2, 0.27, 0.3], [-1.12, 1.22, 0.46, 0.47], [-0.8, 1.23, 0.55, 0.55], [-0.45, 1.16, 0.56, 0.56],
  [0, 1.12, 0.58, 0.59], [0.35, 1.16, 0.54, 0.59], [0.68, 1.23, 0.52, 0.62], [0.98, 1.22, 0.41, 0.52], [1.12, 1.2, 0, 0]];

// prettier-ignore
function legShapes({ z, upperMeters: knee, lowerMeters: ankle, footMeters: sole }: Limb): ReturnType<Figure['legShapes']> {
  return {
    upper: [tube(HIDE, z > 0
      ? [[0, 0.36, 0.08, 0.14], [0, 0.1, 0.25, 0.32], [0, -0.28, 0.21, 0.25], [0, -0.36, 0.165, 0.19], [0, -knee, 0.125, 0.135]]
      : [[0, 0.32, 0.1, 0.18], [0.02, 0.05, 0.235, 0.37], [0.06, -0.3, 0.205, 0.29], [0.04, -0.42, 0.17, 0.21], [0, -knee, 0.12, 0.14]])],
    lower: [ball(HIDE, 0.14), tube(HIDE, [[0, 0, 0.125, 0.135], [0, -0.6 * ankle, 0.108, 0.115], [0, -ankle, 0.12, 0.125]])],
    foot: [
      ball(HIDE, 0.125),
      tube(FOLD, [[0, 0, 0.12, 0.125], [0, 0.04 - sole, 0.16, 0.17], [0, -sole, 0.155, 0.165]]),
      ...[-0.8, 0, 0.8].map((turn) => ball(NAIL, 0.058, [0.14 * Math.sin(turn), 0.05 - sole, 0.15 * Math.cos(turn)])),
    ],
  };
}

// prettier-ignore
function addExtremities(body: Object3D, material: Material): Extremities {
  const neck = addPart(body, material, [0, 1.3, 0.85], [
    tube(HIDE, [[-0.15, 0.05, 0.36, 0.46], [0.16, 0.04, 0.39, 0.53], [0.5, -0.08, 0.28, 0.36]], 10),
    tube(FOLD, [[0.26, -0.01, 0.375, 0.5], [0.33, -0.035, 0.365, 0.48], [0.36, -0.045, 0.3, 0.4]], 10),
  ]);
  const head = addPart(neck, material, [0, -0.04, 0.46], [
    tube(HIDE, [[-0.08, 0.05, 0.2, 0.26], [0.12, -0.05, 0.29, 0.38], [0.38, -0.22, 0.235, 0.27], [0.62, -0.34, 0.2, 0.235], [0.8, -0.44, 0.21, 0.2], [0.88, -0.48, 0.17, 0.13]]),
    tube(FOLD, [[0.45, -0.46, 0.15, 0.06], [0.68, -0.58, 0.19, 0.06], [0.79, -0.63, 0.16, 0.04]], 6),
    tube(HORN, [[0.72, -0.27, 0.125, 0.145], [0.87, -0.04, 0.085, 0.095], [0.97, 0.22, 0.05, 0.055], [0.98, 0.52, 0.004, 0.004]], 6),
    tube(HORN, [[0.47, -0.1, 0.09, 0.105], [0.55, 0.08, 0.055, 0.06], [0.57, 0.26, 0.004, 0.004]], 6),
    tube(STRAP, [[0.55, -0.305, 0.222, 0.258], [0.6, -0.33, 0.216, 0.252]]),
    ...onBothSides((side) => [ball(DARK, 0.032, [side * 0.218, -0.14, 0.42]), ball(DARK, 0.036, [side * 0.15, -0.39, 0.86])]),
  ]);
  const ears = SIDES.map((side) => addPart(head, material, [side * 0.17, 0.24, 0.17], [
    tube(HIDE, [[0, -0.04, 0.04, 0.04], [0, 0.14, 0.085, 0.06], [0, 0.3, 0.012, 0.012]], 6),
    tube(FOLD, [[0.035, 0.04, 0.015, 0.01], [0.045, 0.14, 0.055, 0.022], [0.015, 0.26, 0.008, 0.008]], 4),
  ]));
  const tail = addChain(body, material, [0, 1.5, -1.25], 0.22, [0.05, 0.033, 0.03, 0.05], (link) => (link < 2 ? HIDE : DARK));

  function move({ seconds, idle, haste, steer, slope, attackShare, rhythm }: Motion): void {
    const { bounce, sway, rock } = rhythm(0.08);
    const gore = keyed(attackShare, [0, 0], [0.3, 0.32], [0.55, -0.45], [0.66, -0.4], [1, 0]);
    const hook = keyed(attackShare, [0, 0], [0.3, 0.2], [0.5, -0.35], [1, 0]);
    const look = idle * 0.12 * Math.sin(0.37 * seconds);
    neck.rotation.set(-0.1 * haste - 0.04 * rock - 0.03 * bounce + 0.5 * gore + 0.15 * slope, 0.6 * steer + 0.04 * sway + look, 0, 'YXZ');
    head.rotation.set(0.06 * haste - 0.06 * rhythm(0.2).rock + 0.05 * idle * Math.sin(0.8 * seconds) + gore, 0.5 * steer + look, hook, 'YXZ');
    for (const [index, ear] of ears.entries()) {
      const side = SIDES[index]!;
const flick = nowAndThen(seconds + 1.3 * index, 3.1 + index, 0.9);
      ear.rotation.set(0.1 - 0.7 * haste + 0.2 * rhythm(0.25).leap + 0.1 * bounce, side * (0.5 + 1.1 * flick), -side * 0.4, 'ZXY');
    }
    // A running rhino carries its tail curled up.
    for (const [index, link] of tail.entries()) {
      const late = rhythm(0.15 + 0.15 * index);
      const swish = 0.22 * idle * Math.sin(2.6 * seconds - index) + 0.18 * late.sway;
      link.rotation.set((index ? -0.2 + 0.9 * haste : 0.5 + 1.4 * haste) + 0.2 * late.leap, 0, swish);
    }
  }
  return { neck, head, mane: [], tail: tail[0]!, move };
}

/** It gathers itself with its horn low, and heaves forward and up. */
function lunge(share: number): Lunge {
  const heave = keyed(share, [0, 0], [0.3, -0.6], [0.47, 1], [0.6, 0.8], [1, 0]);
  return {
    pitchRadians: 0.1 * heave,
    yawRadians: 0,
    aheadMeters: 0.3 * heave,
    upMeters: -0.06 * Math.abs(heave),
    pawing: 0,
  };
}

// prettier-ignore
export const RHINO: Figure = {
  barrel: BARREL, stirrup: [0.6, -0.46, 0.18], bit: [0.24, -0.33, 0.57], poll: [0, 0.3, 0.18], reinRest: [0.36, 0.33, 0.3],
  tackScale: 1.4, flatOutMetersPerSecond: 10, curlRadians: 1.2, legShapes, addExtremities, lunge,
  bodyShapes: () => [
    skinOf(BARREL, HIDE),
    ...[-0.56, 0.4].map((z) => painted(FOLD, drape(BARREL, [z, z + 0.06], [-HALF_RING, HALF_RING], 0.006))),
  ],
  faceArmour: () => loft([[0.24, 0.27, 0.17, 0.06], [0.34, 0.06, 0.28, 0.13], [0.53, -0.09, 0.22, 0.1]], 6),
};
