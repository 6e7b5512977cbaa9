// Each weapon has its grip at the origin and points along +z, with its edge or upper limb toward +y.
import { BoxGeometry, ConeGeometry, type BufferGeometry } from 'three';
import { onBothSides, painted } from '../../../render/shapes';
import type { WeaponShape } from '../../core';
import { ball, TURN, tube } from './kit';

const STEEL = 0xdde4ec;
const IRON = 0x7c8794;
const WOOD = 0x9a6a3a;
const GRIP = 0x3a2619;
const GOLD = 0xefc45a;
const RED = 0xc63a33;
const WHITE = 0xf2ebdc;

/** How far behind the grip a drawn bowstring is held. */
export const DRAW_METERS = 0.45;

function rod(colour: number, from: number, to: number, radius: number, endRadius = radius): BufferGeometry {
  return tube(
    colour,
    [
      [from, 0, radius, radius],
      [to, 0, endRadius, endRadius],
    ],
    6,
  );
}

// prettier-ignore
export const WEAPONS: Record<WeaponShape, { readonly restRadians: number; shapes(): BufferGeometry[] }> = {
  Sword: { restRadians: 0.95, shapes: () => [
    rod(GRIP, -0.09, 0.08, 0.02), ball(GOLD, 0.035, [0, 0, -0.1]),
    painted(GOLD, new BoxGeometry(0.035, 0.24, 0.03), [0, 0, 0.085]),
    tube(STEEL, [[0.1, 0, 0.014, 0.045], [0.86, 0, 0.011, 0.036], [1, 0, 0.002, 0.002]], 6),
  ] },
  Mace: { restRadians: 1.05, shapes: () => [
    rod(WOOD, -0.12, 0.6, 0.022), ball(IRON, 0.09, [0, 0, 0.63]),
    painted(STEEL, new ConeGeometry(0.03, 0.08, 4).rotateX(TURN / 4), [0, 0, 0.71]),
    ...[0, 1, 2, 3, 4, 5].map((spike) => painted(STEEL, new ConeGeometry(0.032, 0.09, 4).translate(0, 0.1, 0.63).rotateZ((spike * TURN) / 6))),
  ] },
  Axe: { restRadians: 1.05, shapes: () => [
    rod(WOOD, -0.14, 0.78, 0.022),
    tube(IRON, [[0.66, -0.07, 0.03, 0.04], [0.66, 0.07, 0.028, 0.06], [0.66, 0.16, 0.016, 0.13]], 6),
    tube(STEEL, [[0.66, 0.16, 0.016, 0.13], [0.66, 0.2, 0.008, 0.14], [0.66, 0.235, 0.002, 0.08]], 6),
  ] },
  Spear: { restRadians: 1.35, shapes: () => [
    rod(WOOD, -0.6, 1.7, 0.019), rod(RED, 1.56, 1.68, 0.04, 0.022),
    tube(STEEL, [[1.67, 0, 0.015, 0.018], [1.77, 0, 0.014, 0.055], [2, 0, 0.002, 0.002]], 6),
  ] },
  Lance: { restRadians: 1.4, shapes: () => [
    rod(WOOD, -0.45, 0.1, 0.035, 0.025), rod(STEEL, 0.08, 0.3, 0.13, 0.055), rod(STEEL, 3, 3.2, 0.03, 0.002),
    ...[0, 1, 2, 3, 4, 5].map((band) => rod(band % 2 ? WHITE : RED, 0.3 + 0.45 * band, 0.75 + 0.45 * band, 0.055 - 0.006 * band, 0.049 - 0.006 * band)),
  ] },
  Bow: { restRadians: -0.25, shapes: () => [
    tube(GRIP, [[0, -0.07, 0.024, 0.028], [0, 0.07, 0.024, 0.028]], 6),
    ...onBothSides((side) => [
      tube(WOOD, [[0, 0, 0.02, 0.022], [-0.015, side * 0.22, 0.024, 0.017], [-0.12, side * 0.46, 0.019, 0.013], [-0.17, side * 0.58, 0.013, 0.011], [-0.14, side * 0.66, 0.008, 0.008]], 4),
    ]),
  ] },
};

export function arrowShapes(): BufferGeometry[] {
  return [
    rod(WHITE, -DRAW_METERS, 0.25, 0.008),
    rod(IRON, 0.25, 0.34, 0.022, 0.001),
    rod(RED, -DRAW_METERS, -0.32, 0.028, 0.008),
  ];
}
