import { Color, Vector2 } from 'three';
import { clamp } from '../../common/maths';
import { formatFixed } from '../../common/text';
import { WARCRAFT_UNITS_PER_METER } from '../../terrain/core';
import { element, setText } from '../../ui/dom';
import type { Flyer, FlyerPose } from '../core';

const ROWS = [
  ['Total', 'y'],
  ['Natural', 'naturalMeters'],
  ['Ground', 'groundMeters'],
] as const;

/** Room for one label, in CSS pixels. */
const WIDTH = 160;
const HEIGHT = 66;

/** The corner for a label beside a flyer, inside the room and clear of the others. Undefined if the flyer is not in the room. */
export function placeLabel(
  flyer: Vector2,
  flyerPixels: number,
  room: DOMRect,
  others: readonly Vector2[],
): Vector2 | undefined {
  const x = flyer.x - room.left;
  const y = flyer.y - room.top;
  const gap = clamp(flyerPixels, 14, 140);
  if (x > room.width) return undefined;
  const lefts = [x + gap, x - gap - WIDTH].filter((left) => left >= 0 && left + WIDTH <= room.width);
  const corners = [-0.8, -1.3, 0.1, -2, 0.8].flatMap((rise) =>
    lefts.map((left) => new Vector2(left, clamp(y + rise * HEIGHT, 6, room.height - HEIGHT))),
  );
  const isFree = (corner: Vector2): boolean =>
    others.every((other) => Math.abs(other.x - corner.x) >= WIDTH || Math.abs(other.y - corner.y) >= HEIGHT);
  return corners.find(isFree) ?? corners[0];
}

export interface FlyerLabel {
  readonly root: HTMLElement;
  show(flyer: Flyer, pose: FlyerPose, at: { x: number; y: number } | undefined): void;
}

export function createFlyerLabel(colour: number): FlyerLabel {
  const title = element('strong');
  const rows = ROWS.map(([name, key]) => ({
    name,
    key,
    units: element('span', 'units'),
    meters: element('span', 'meters'),
  }));
  const lines = rows.map(({ name, units, meters }) =>
    element('div', name.toLowerCase(), element('span', '', name), units, meters),
  );
  const order = element('em');
  const root = element('div', 'flyer-label', title, ...lines, order);
  root.style.setProperty('--livery', new Color(colour).getStyle());
  return {
    root,
    show({ name, holdUnits }, pose, at) {
      setText(title, name);
      const needed = (pose.y - pose.naturalMeters) * WARCRAFT_UNITS_PER_METER;
      setText(order, holdUnits === null ? '' : `Set fly height to ${formatFixed(needed, 0)} u`);
      order.classList.toggle('danger', needed < 0);
      for (const { key, units, meters } of rows) {
        setText(units, `${formatFixed(pose[key] * WARCRAFT_UNITS_PER_METER, 0)} u`);
        setText(meters, `${formatFixed(pose[key], 1)} m`);
      }
      root.hidden = !at;
      if (at) root.style.transform = `translate(${Math.round(at.x)}px, ${Math.round(at.y)}px)`;
    },
  };
}
