import { expect, it } from 'vitest';
import { createPadReader } from '../../src/mounts/view/gamepad';

const IDLE = { stick: { x: 0, y: 0, sprint: false }, look: { x: 0, y: 0 }, presses: [] };

function padOf(mapping, axes, pressedIndex = -1, index = 0) {
  const buttons = Array.from({ length: 12 }, (_, at) => ({ pressed: at === pressedIndex }));
  return { id: 'Pad', index, mapping, axes, buttons };
}

it('reads nothing from an unmapped pad whose triggers rest at one end, even if they first read 0', () => {
  const read = createPadReader();
  expect(read([padOf('', [0.02, -0.03, 0, 0, 0, 0], 3)])).toEqual(IDLE);
  expect(read([padOf('', [0.02, -0.03, -1, 0, 0, -1], 3)])).toEqual(IDLE);
  expect(read([padOf('', [0, -1, -1, 0, 0, -1])]).stick).toEqual({ x: 0, y: 1, sprint: false });
});

it('passes over pedals, for a pad whose stick has been in the middle', () => {
  const read = createPadReader();
  const pedals = padOf('', [-1, -1, 0]);
  expect(read([pedals])).toBeUndefined();
  expect(read([pedals, null, padOf('', [0, 0], -1, 2)])).toEqual(IDLE);
});

it('reads both sticks of a standard pad at once, and each press one time', () => {
  const read = createPadReader();
  const pads = [padOf('', [0, 0]), padOf('standard', [1, 0, 0, -1], 3, 1)];
  expect(read(pads)).toEqual({ stick: { x: 1, y: 0, sprint: false }, look: { x: 0, y: 1 }, presses: ['seat'] });
  expect(read(pads).presses).toEqual([]);
});
