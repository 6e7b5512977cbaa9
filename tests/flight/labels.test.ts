import fc from 'fast-check';
import { Box2, Vector2 } from 'three';
import { expect, it } from 'vitest';
import { placeLabel } from '../../src/flight/view/label';

const box = (x, y, width, height) => new Box2(new Vector2(x, y), new Vector2(x + width, y + height));
const ROOM = box(120, 44, 860, 650);
const SIZE = new Vector2(160, 80);
const anyBox = fc.tuple(fc.nat(1000), fc.nat(700), fc.integer({ min: 1, max: 200 }), fc.integer({ min: 1, max: 90 }));

it("puts a flyer's label inside the view and on nothing else, or nowhere", () => {
  const property = fc.property(anyBox, fc.array(anyBox, { maxLength: 12 }), (flyer, others) => {
    const taken = others.map((other) => box(...other));
    const area = placeLabel(box(...flyer), SIZE, ROOM, taken);
    if (area) expect([ROOM.containsBox(area), taken.filter((other) => other.intersectsBox(area))]).toEqual([true, []]);
  });
  fc.assert(property);
});

it('moves a label to the other side of its flyer when a flag is in the way', () => {
  const flyer = box(500, 300, 40, 40);
  expect(placeLabel(flyer, SIZE, ROOM, []).min.x).toBeGreaterThan(540);
  expect(placeLabel(flyer, SIZE, ROOM, [box(600, 300, 70, 16)]).max.x).toBeLessThan(500);
});
