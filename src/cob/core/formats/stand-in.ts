// Boxes for a script that came without its model. The pieces' names are all there is to go by.
import { FLOATS_PER_VERTEX, sizeOf, type Piece, type PieceModel } from './model';

type Triple = readonly [number, number, number];

/** A body part that a piece's name may stand for. Measures are in elmos, for the left side of a biped. */
interface Part {
  readonly words: RegExp;
  /** It hangs from the first of these that the script has. */
  readonly parents: readonly string[];
  readonly joint: Triple;
  readonly size: Triple;
  /** The box's centre, measured from the joint. */
  readonly centre: Triple;
}

const part = (words: string, parents: string, joint: Triple, size: Triple, centre: Triple = [0, 0, 0]): Part => ({
  words: new RegExp(`^([lrfbm]{0,2}?)(?:${words})([lrfbm]{0,2})$`),
  parents: parents.split(' '),
  joint,
  size,
  centre,
});

/** Parents come first. */
const PARTS = {
  base: part('base|ground|root', '', [0, 0, 0], [3, 0.5, 3], [0, 0.25, 0]),
  pelvis: part('pelvis|hips?|body|hull|chassis', 'base', [0, 20, 0], [7, 4, 5]),
  torso: part('torso|chest', 'pelvis base', [0, 22, 0], [10, 9, 6], [0, 5, 0]),
  head: part('head', 'torso pelvis base', [0, 32, 0], [4, 4, 4], [0, 2, 0.5]),
  turret: part('turret', 'torso pelvis base', [0, 23, 0], [7, 4, 7], [0, 2, 0]),
  thigh: part('thigh|up(?:per)?leg', 'pelvis base torso', [5, 20, 0], [3, 9, 3.5], [0, -4.5, 0]),
  knee: part('knee', 'thigh pelvis base', [5, 11, 0], [3.4, 2, 4]),
  shin: part('shin|calf|lo(?:wer)?leg|leg', 'knee thigh pelvis base torso', [5, 11, 0], [2.4, 9, 2.8], [0, -4.5, 0]),
  foot: part('foot|ankle', 'shin knee thigh pelvis base', [5, 2, 0], [3.4, 2, 6], [0, -1, 1]),
  toe: part('toes?', 'foot shin base', [5, 1, 4], [3, 1, 2], [0, -0.5, 1]),
  wheel: part('wheel|track', 'pelvis base', [7.5, 18.5, 0], [2, 5, 5]),
  wing: part('wing', 'pelvis base', [6, 21, 0], [12, 0.8, 5], [6, 0, 0]),
  arm: part('up(?:per)?arm|shoulder|arm', 'torso turret pelvis base', [7, 30, 0], [3, 7, 3], [0, -2.5, 0]),
  forearm: part('lo(?:wer)?arm|forearm', 'arm torso pelvis base', [7, 24, 0], [2.4, 2.4, 7], [0, 0, 2.5]),
  sleeve: part(
    'sleeves?|gun|cannon|launcher',
    'forearm arm turret torso pelvis base',
    [7, 25, 3],
    [3, 3, 4],
    [0, 0, 2],
  ),
  barrel: part('barrel', 'sleeve forearm arm turret torso pelvis base', [7, 25, 5], [1.2, 1.2, 8], [0, 0, 4]),
  flare: part(
    'flare|flash|muzzle|fire(?:pt|point)?',
    'barrel sleeve forearm arm turret torso pelvis base',
    [7, 25, 13],
    [1.8, 1.8, 1.8],
    [0, 0, 1],
  ),
};
type Role = keyof typeof PARTS;

const ROLES = Object.keys(PARTS) as Role[];
const LEG_ROLES: readonly Role[] = ['thigh', 'knee', 'shin', 'foot', 'toe'];
const GUN_ROLES: readonly Role[] = ['sleeve', 'barrel', 'flare'];
/** Without legs, the body comes down this far. */
const LEG_ELMOS = 16;
const HULL: Pick<Part, 'size' | 'centre'> = { size: [12, 5, 18], centre: [0, 3.5, 0] };
/** Finding parents takes cubic time, and no real unit has this many pieces. */
const MAX_GUESSES = 256;
const SPARE_SIDE = 2;
const SPARE_STEP = 4;
const SPARES_PER_ROW = 12;

interface Guess {
  readonly name: string;
  readonly role: Role | undefined;
  /** 1 for left and for front, −1 for right and for back. */
  readonly side: number;
  readonly end: number;
  readonly digits: string;
}

interface Box extends Guess, Pick<Part, 'joint' | 'size' | 'centre'> {
  readonly parent: number;
}

function guessOf(name: string, index: number): Guess {
  const letters = name
    .toLowerCase()
    .replace(/^leg\d+([ab])$/, (_, half) => (half === 'a' ? 'thigh' : 'shin'))
    .replace(/left|right|front|back|rear|mid/g, (word) => (word === 'rear' ? 'b' : word[0]!))
    .replace(/[^a-z]/g, '');
  const role = index < MAX_GUESSES ? ROLES.find((candidate) => PARTS[candidate].words.test(letters)) : undefined;
  const marks = role ? PARTS[role].words.exec(letters)!.slice(1).join('') : '';
  const sign = (plus: string, minus: string): number => Number(marks.includes(plus)) - Number(marks.includes(minus));
  return { name, role, side: sign('l', 'r'), end: sign('f', 'b'), digits: name.replace(/\D/g, '') };
}

function parentOf(guess: Guess, role: Role, boxes: readonly Box[]): number {
  for (const wanted of PARTS[role].parents) {
    const fits = boxes.filter((box) => box.role === wanted && box.side * guess.side >= 0 && box.end * guess.end >= 0);
    const best = fits.find(({ side, digits }) => side === guess.side && digits === guess.digits) ?? fits[0];
    if (best) return boxes.indexOf(best);
  }
  return boxes.length > 0 ? 0 : -1;
}

function bodyOf(guesses: readonly Guess[]): Box[] {
  const has = (wanted: Role): boolean => guesses.some(({ role }) => role === wanted);
  const hasLegs = LEG_ROLES.some(has);
  const boxes: Box[] = [];
  for (const role of ROLES) {
    const group = guesses.filter((guess) => guess.role === role);
    const isLeg = LEG_ROLES.includes(role);
    for (const guess of group) {
      const twins = group.filter(({ side, end }) => side === guess.side && end === guess.end);
      const spread = twins.indexOf(guess) - (twins.length - 1) / 2;
      const parent = parentOf(guess, role, boxes);
      const parentBox = boxes[parent];
      let { size, centre } = PARTS[role];
      let [x, y, z] = PARTS[role].joint;
      if (isLeg || role === 'wheel' || role === 'wing' || role === 'arm' || role === 'forearm') {
        // Limbs that are only numbered take turns left and right.
        const side = guess.side || (twins.indexOf(guess) % 2 === 0 ? 1 : -1);
        const row = guess.side ? spread : (twins.indexOf(guess) >> 1) - ((twins.length - 1) >> 1) / 2;
        x *= side;
        z += 7 * (guess.end - row);
        centre = [centre[0] * side, centre[1], centre[2]];
      } else if (
        GUN_ROLES.includes(role) &&
        parentBox?.role &&
        [...GUN_ROLES, 'arm', 'forearm'].includes(parentBox.role)
      ) {
        const isAlone = group.every((other) => other === guess || parentOf(other, role, boxes) !== parent);
        x = parentBox.joint[0] + (isAlone ? 0 : 2 * (guess.side + spread));
        z = parentBox.joint[2] + parentBox.centre[2] + parentBox.size[2] / 2;
      } else x = (GUN_ROLES.includes(role) ? 3 : size[0] + 1) * (guess.side + spread);
      // A leg without a thigh is the whole limb.
      if (role === 'shin' && !has('thigh') && !has('knee')) {
        y = 20;
        size = [3, 18, 3];
        centre = [0, -9, 0];
      }
      if (role === 'base' && !hasLegs && !has('pelvis')) {
        size = HULL.size;
        centre = HULL.centre;
      }
      if (role === 'pelvis' && !hasLegs) size = HULL.size;
      boxes.push({ ...guess, parent, size, centre, joint: [x, hasLegs || role === 'base' ? y : y - LEG_ELMOS, z] });
    }
  }
  return boxes;
}

function geometryOf({ size, centre }: Box): Pick<Piece, 'vertices' | 'triangles'> {
  const vertices: number[] = [];
  const triangles: number[] = [];
  for (let face = 0; face < 6; face++) {
    const axis = face % 3;
    const sign = face < 3 ? 1 : -1;
    const turned = (values: number[]): number[] => values.map((_, index) => values[(index + 3 - axis) % 3]!);
    triangles.push(...[0, 1, 2, 0, 2, 3].map((corner) => corner + vertices.length / FLOATS_PER_VERTEX));
    for (let corner = 0; corner < 4; corner++) {
      const direction = turned([sign, corner % 3 === 0 ? -sign : sign, corner < 2 ? -1 : 1]);
      const position = direction.map((value, index) => centre[index]! + (value * size[index]!) / 2);
      vertices.push(...position, ...turned([sign, 0, 0]), 0.5, 0.5);
    }
  }
  return { vertices: Float32Array.from(vertices), triangles: Uint32Array.from(triangles) };
}

/**
 * Names that mean something make a body, and the rest stand in rows behind it. The root is the base or the pelvis,
 * so that aiming the torso leaves the legs alone; where no name is known it is the first piece.
 */
export function standInModel(pieceNames: readonly string[]): PieceModel {
  const names = new Map(pieceNames.map((name) => [name.toLowerCase(), name]));
  const guesses = (names.size > 0 ? [...names.values()] : ['base']).map(guessOf);
  const boxes = bodyOf(guesses);
  const spares = guesses.filter(({ role }) => !role);
  const firstRowElmos = boxes.length > 0 ? -14 : 0;
  const columns = Math.min(spares.length, SPARES_PER_ROW);
  for (const [index, guess] of spares.entries()) {
    const column = index % columns;
    const row = Math.floor(index / columns);
    boxes.push({
      ...guess,
      parent: boxes.length > 0 ? 0 : -1,
      joint: [SPARE_STEP * (column - (columns - 1) / 2), SPARE_SIDE, firstRowElmos - SPARE_STEP * row],
      size: [SPARE_SIDE, SPARE_SIDE, 1.5 * SPARE_SIDE],
      centre: [0, 0, 0],
    });
  }
  const pieces = boxes.map((box) => ({
    name: box.name,
    parent: box.parent,
    offset: Float32Array.from(box.joint, (value, axis) => value - (boxes[box.parent]?.joint[axis] ?? 0)),
    ...geometryOf(box),
  }));
  return { ...sizeOf(pieces), pieces, textureNames: ['', ''] };
}
