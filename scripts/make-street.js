// Writes the example street: assets/oni/street.obj, in metres. Its materials are in street.mtl.
import { writeFileSync } from 'node:fs';

const HALF_LENGTH = 110;
const KERB = 4.5;
const FRONT = 7.5;
const STOREY = 3.4;
const WALLS = ['brick', 'concrete', 'plaster', 'slate'];
const vertices = new Map();
const faces = new Map();
let seed = 7;
const roll = () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;

function quad(material, ...corners) {
  const indices = corners.map((corner) => {
    const line = `v ${corner.map((meters) => Number(meters.toFixed(2))).join(' ')}`;
    return vertices.get(line) ?? vertices.set(line, vertices.size + 1).size;
  });
  faces.set(material, [...(faces.get(material) ?? []), `f ${indices.join(' ')}`]);
}
const floor = (material, [x0, x1], y, [z0, z1]) => quad(material, [x0, y, z0], [x0, y, z1], [x1, y, z1], [x1, y, z0]);
const wall = (material, x, [y0, y1], [z0, z1]) => quad(material, [x, y0, z0], [x, y1, z0], [x, y1, z1], [x, y0, z1]);

function box(material, xs, [y0, y1], zs) {
  floor(material, xs, y1, zs);
  for (const x of xs) wall(material, x, [y0, y1], zs);
  for (const z of zs) quad(material, [xs[0], y0, z], [xs[1], y0, z], [xs[1], y1, z], [xs[0], y1, z]);
}

function house(side, fromZ, bays, storeys) {
  const x = side * (FRONT + roll());
  const zs = [fromZ, fromZ + 4 * bays];
  const top = storeys * STOREY + 0.8;
  box(WALLS[Math.floor(roll() * WALLS.length)], [x, side * 20], [0, top], zs);
  box('kerb', [x - side * 0.35, x + side], [top, top + 0.4], zs);
  const pane = x - side * 0.06;
  wall(roll() < 0.5 ? 'shop' : 'glass', pane, [0.6, 2.7], [zs[0] + 1, zs[1] - 1]);
  if (roll() < 0.6)
    box(
      roll() < 0.5 ? 'pink' : 'cyan',
      [x - side * 1.3, x - side * 0.2],
      [3.6, 5 + 2 * roll()],
      [fromZ + 0.3, fromZ + 0.5],
    );
  for (let storey = 1; storey < storeys; storey++)
    for (let z = fromZ + 1; z < zs[1]; z += 4)
      wall(roll() < 0.35 ? 'lit' : 'glass', pane, [storey * STOREY + 0.9, storey * STOREY + 2.6], [z, z + 2]);
}

floor('asphalt', [-KERB, KERB], 0, [-HALF_LENGTH, HALF_LENGTH]);
for (let z = -HALF_LENGTH; z < HALF_LENGTH; z += 10) floor('paint', [-0.08, 0.08], 0.02, [z, z + 4]);
for (const side of [-1, 1]) {
  box('kerb', [side * KERB, side * 20], [0, 0.14], [-HALF_LENGTH, HALF_LENGTH]);
  for (let z = -HALF_LENGTH; z < HALF_LENGTH - 16;) {
    const bays = 3 + Math.floor(2 * roll());
    house(side, z, bays, 2 + Math.floor(4 * roll()));
    z += 4 * bays + (roll() < 0.3 ? 4 : 0);
  }
  for (let z = 10 + 5 * side - HALF_LENGTH; z < HALF_LENGTH; z += 20) {
    box('slate', [side * 5, side * 5.14], [0, 5.2], [z, z + 0.14]);
    box('lit', [side * 3.9, side * 5.14], [5.2, 5.34], [z - 0.06, z + 0.2]);
  }
}

const groups = [...faces].flatMap(([material, lines]) => [`usemtl ${material}`, ...lines]);
const text = ['# A street, in metres.', 'mtllib street.mtl', ...vertices.keys(), ...groups, ''].join('\n');
writeFileSync(new URL('../assets/oni/street.obj', import.meta.url), text);
