// The source of assets/walker/walker.s3o and walker.tga. Lengths are in elmos; +x is the unit's left, +z its front.
import { writeFileSync } from 'node:fs';
import { BoxGeometry, ConeGeometry, CylinderGeometry, SphereGeometry } from 'three';

// Red, green, blue, and the share of team colour. The texture is one row of these.
const PAINTS = {
  shell: [232, 226, 210, 0],
  team: [200, 200, 200, 255],
  steel: [122, 132, 146, 0],
  dark: [58, 64, 78, 0],
  glass: [104, 226, 240, 0],
  flash: [255, 236, 130, 0],
};

const part = (paint, geometry, at = [0, 0, 0]) => ({ paint, geometry: geometry.translate(...at) });
const box = (paint, size, at) => part(paint, new BoxGeometry(...size), at);
const axle = (paint, radius, width, at) =>
  part(paint, new CylinderGeometry(radius, radius, width, 8).rotateZ(Math.PI / 2), at);
const tube = (paint, front, back, length, at) =>
  part(paint, new CylinderGeometry(front, back, length, 8).rotateX(Math.PI / 2), at);

/** A tapering beam from the piece's origin to a joint. */
function strut(paint, [, y, z], top, bottom, share = 1) {
  const length = Math.hypot(y, z) * share;
  const beam = new CylinderGeometry(top, bottom, length, 4).rotateY(Math.PI / 4).translate(0, -length / 2, 0);
  return part(paint, beam.rotateX(Math.atan2(-z, -y)));
}

function leg(side, x) {
  const knee = [0, -10, -6];
  const ankle = [0, -11, 6]; // prettier-ignore
  const toe = (across) =>
    part('shell', new CylinderGeometry(0.9, 1.7, 5, 4).rotateY(Math.PI / 4).rotateX(Math.PI / 2), [across, -1.3, 3.4]);
  const foot = [axle('dark', 1.6, 3.6), box('steel', [4.6, 1.8, 6], [0, -1.6, -0.8]), toe(-1.5), toe(1.5)];
  const shin = [axle('dark', 2.1, 4.4), strut('steel', ankle, 1.5, 1.2), strut('shell', ankle, 2.6, 1.9, 0.62)];
  const thigh = [axle('dark', 3.2, 4.6), axle('team', 2.1, 5.2), strut('team', knee, 3.4, 2.3, 0.86)];
  return piece(`${side}thigh`, [x, 0, 0], thigh, [
    piece(`${side}shin`, knee, shin, [piece(`${side}foot`, ankle, foot)]),
  ]);
}

function barrel(side, x) {
  const flare = [tube('flash', 0, 2.2, 7, [0, 0, 4.5]), tube('flash', 2.2, 0.5, 1, [0, 0, 0.5])];
  const steel = [tube('steel', 0.9, 1.1, 12, [0, 0, 6]), tube('dark', 1.4, 1.4, 2.6, [0, 0, 11.5])];
  return piece(`${side}barrel`, [x, 0, 4], steel, [piece(`${side}flare`, [0, 0, 13], flare)]);
}

function piece(name, offset, parts, children = []) {
  return { name, offset, parts, children };
}

const pod = (x) => [box('shell', [4.4, 5, 11], [x, 0, 0]), box('team', [4.8, 1.6, 8], [x, 2.2, -0.5])];
const guns = piece(
  'guns',
  [0, 6, 0],
  [axle('dark', 1.8, 20), ...pod(10), ...pod(-10)],
  [barrel('l', 10), barrel('r', -10)],
);
const dish = piece(
  'dish',
  [0, 12, -5],
  [
    box('dark', [1, 5, 1], [0, 2, 0]),
    part('shell', new ConeGeometry(4.6, 1.9, 10).rotateX(-2.0), [0, 5.4, 0.6]),
    part('team', new ConeGeometry(0.8, 4, 5).rotateX(1.14), [0, 6.5, 3]),
  ],
);
const torso = piece(
  'torso',
  [0, 3, 0],
  [
    part('shell', new SphereGeometry(1, 8, 5).rotateY(Math.PI / 8).scale(8.2, 6.2, 10.5), [0, 6.2, 1]),
    part('glass', new SphereGeometry(1, 8, 4).rotateY(Math.PI / 8).scale(4.8, 2.8, 4.6), [0, 7.8, 6.9]),
    box('team', [3.4, 1.6, 9], [0, 11.6, -1]),
    box('steel', [9, 7, 5], [0, 6.4, -8.6]),
    tube('dark', 1.3, 1.6, 3, [2.4, 6, -12]),
    tube('dark', 1.3, 1.6, 3, [-2.4, 6, -12]),
  ],
  [guns, dish],
);
const pelvis = [box('steel', [9, 4.6, 7]), part('dark', new CylinderGeometry(3.6, 3.6, 3, 8), [0, 3, 0])];
const hips = piece('hips', [0, 23.5, 0], pelvis, [torso, leg('l', 6.6), leg('r', -6.6)]);

const chunks = [Buffer.alloc(52)];
/** Returns where the bytes went. */
function append(bytes) {
  const offset = Buffer.concat(chunks).length;
  chunks.push(bytes);
  return offset;
}
const ints = (values) => Buffer.from(Int32Array.from(values).buffer);
const floats = (values) => Buffer.from(Float32Array.from(values).buffer);
const text = (words) => append(Buffer.from(words.padEnd(words.length + 4 - (words.length % 4), '\0')));

function verticesOf({ paint, geometry }) {
  const faceted = geometry.toNonIndexed();
  faceted.computeVertexNormals();
  const { position, normal } = faceted.attributes;
  const u = (Object.keys(PAINTS).indexOf(paint) + 0.5) / 8;
  const triple = (attribute, index) => attribute.array.subarray(index * 3, index * 3 + 3);
  return Array.from({ length: position.count }, (_, index) => [
    ...triple(position, index),
    ...triple(normal, index),
    u,
    0.5,
  ]);
}

function writePiece({ name, offset, parts, children }) {
  const table = append(ints(children.map(writePiece)));
  const vertices = parts.flatMap(verticesOf);
  const count = vertices.length;
  const vertexData = append(floats(vertices.flat()));
  const indexData = append(ints(vertices.keys()));
  const fields = [text(name), children.length, table, count, vertexData, 0, 0, count, indexData, 0];
  return append(Buffer.concat([ints(fields), floats(offset)]));
}

const pointers = ints([writePiece(hips), 0, text('walker.tga'), 0]);
chunks[0] = Buffer.concat([Buffer.from('Spring unit\0'), ints([0]), floats([26, 48, 0, 24, 0]), pointers]);
writeFileSync('assets/walker/walker.s3o', Buffer.concat(chunks));

const row = Array.from({ length: 8 }, (_, index) => Object.values(PAINTS)[index] ?? PAINTS.dark);
const pixels = Array(8).fill(row.flatMap(([red, green, blue, team]) => [blue, green, red, team]));
writeFileSync(
  'assets/walker/walker.tga',
  Buffer.from([0, 0, 2, ...Array(9).fill(0), 8, 0, 8, 0, 32, 0x28, ...pixels.flat()]),
);
