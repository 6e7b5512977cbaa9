import { Box2, Color, Vector2 } from 'three';
import { clamp } from '../../common/maths';
import { formatFixed } from '../../common/text';
import { WARCRAFT_UNITS_PER_METER } from '../../terrain/core';
import { element, setText } from '../../ui/dom';
import type { Flyer, FlyerPose } from '../core';
import { overlapOf } from './screen-areas';

const ROWS = [
  ['Total', 'y'],
  ['Natural', 'naturalMeters'],
  ['Ground', 'groundMeters'],
] as const;

/** In CSS pixels. */
const MARGIN = 4;
const MAX_GAP = 140;
/** Where a label's top may be, in its own heights below the flyer, and then how much further out. The first is best. */
const DROPS = [-0.8, -1.3, 0.1, -2, 0.8];
const EXTRA_GAPS = [0, 50, 100];

/** The area for a label beside a flyer, inside the room and clear of all that is taken. Undefined if there is none. */
export function placeLabel(flyer: Box2, size: Vector2, room: Box2, taken: readonly Box2[]): Box2 | undefined {
  const centre = flyer.getCenter(new Vector2());
  if (centre.x > room.max.x) return undefined;
  const gap = Math.min(flyer.max.x - centre.x, MAX_GAP) + 2 * MARGIN;
  const areas = EXTRA_GAPS.flatMap((extra) =>
    DROPS.flatMap((drop) =>
      [gap + extra, -gap - extra - size.x].map((right) => {
        const top = clamp(centre.y + drop * size.y, room.min.y + MARGIN, room.max.y - size.y - MARGIN);
        const corner = new Vector2(centre.x + right, top);
        return new Box2(corner, corner.clone().add(size));
      }),
    ),
  );
  const isFree = (area: Box2): boolean =>
    taken.every((other) => overlapOf(area.clone().expandByScalar(MARGIN), other) === 0);
  return areas.find((area) => room.containsBox(area) && isFree(area));
}

export interface FlyerLabel {
  readonly root: HTMLElement;
  /** Returns its size. */
  fill(flyer: Flyer, pose: FlyerPose, showsMeters: boolean): Vector2;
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
    fill({ name, holdUnits }, pose, showsMeters) {
      setText(title, name);
      const needed = (pose.y - pose.naturalMeters) * WARCRAFT_UNITS_PER_METER;
      setText(order, holdUnits === null ? '' : `Set fly height to ${formatFixed(needed, 0)} u`);
      order.classList.toggle('danger', needed < 0);
      for (const { key, units, meters } of rows) {
        setText(units, `${formatFixed(pose[key] * WARCRAFT_UNITS_PER_METER, 0)} u`);
        setText(meters, showsMeters ? `${formatFixed(pose[key], 1)} m` : '');
      }
      root.classList.toggle('units-only', !showsMeters);
      root.hidden = false;
      return new Vector2(root.offsetWidth, root.offsetHeight);
    },
  };
}
