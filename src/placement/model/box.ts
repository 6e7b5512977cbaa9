import { Box as BoxIcon } from 'lucide';
import { purposeOf, type Item, type ThingKind } from '../../store';
import { boxBodyOf, boxHeights, MAX_BOXES, type Box } from '../core';

export const DEFAULT_BOX_SIZE = { widthMeters: 4, depthMeters: 4, heightMeters: 3 };

export const BOX: ThingKind<Box> = {
  id: 'box',
  noun: 'Box',
  plural: 'Boxes',
  order: 5,
  tool: {
    key: '5',
    icon: BoxIcon,
    help: 'Drag out a box, or click for a small one.',
    keywords: 'cube blockout wall building obstacle',
    caveat: ({ level }) =>
      purposeOf(level) === 'warcraft' ? 'A Warcraft map cannot hold a box, so export leaves it out.' : undefined,
  },
  limit: MAX_BOXES,
  fallsOff: true,
  paramIds: ['selection.width', 'selection.depth', 'selection.height'],
  list: ({ placement }) => placement.boxes,
  withList: (level, boxes) => ({ ...level, placement: { ...level.placement, boxes } }),
  create: (_, stance) => ({ ...stance, ...DEFAULT_BOX_SIZE }),
  bodyInScene: ({ terrain }, box) => boxBodyOf(terrain, box),
  spacingMeters: ({ widthMeters, depthMeters }) => Math.max(widthMeters, depthMeters) + 1,
  shownAt: ({ level }, box) => ({ x: box.x, y: boxHeights(level.terrain, box).topMeters, z: box.z }),
};

/** The thing as a box, if it is one. Boxes alone have a shape to pick and to resize. */
export function asBox({ kind, item }: { readonly kind: ThingKind; readonly item: Item }): Box | undefined {
  return kind === BOX ? (item as Box) : undefined;
}
