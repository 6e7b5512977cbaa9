// Total Annihilation's models, as Spring reads them. Each face shows one whole picture, a tile, or one palette colour.
import { byteReader, viewOf, type ByteReader, type NamedBytes } from '../../../common/bytes';
import { dot, minus, normalized, normalOf, plus, type Vector } from './linear';
import { FLOATS_PER_VERTEX, MAX_PIECES, sizeOf, type FindFile, type Piece, type PieceModel, type Tile } from './model';
import { tileCoordinate, tileFinder } from './tiles';

const PIECE_WORDS = 13;
const FACE_WORDS = 8;
const UNITS_PER_ELMO = 65_536;
const MAX_TILES = 1024;
/** Faces that meet at less than about 63° are shaded as one surface. */
const SMOOTH_COSINE = 0.45;
/** A larger corner count at one vertex is left flat, since smoothing takes time by its square. */
const MAX_SMOOTHED_FACES = 256;
const BASE_PLATE_ELMOS = 30;
/** Where a tile's corners go on a triangle or a quad. A face with more corners shows only the first. */
const CORNER_UVS = [[0, 0], [1, 0], [1, 1], [0, 1]] as const; // prettier-ignore

interface Face {
  readonly corners: readonly number[];
  readonly normal: Vector;
  /** The name of its picture in lower case, or its palette entry. */
  readonly paint: string | number;
}

interface Draft extends Pick<Piece, 'name' | 'parent' | 'offset'> {
  readonly points: readonly Vector[];
  readonly faces: readonly Face[];
}

/** The file's z runs the other way, so its faces come out clockwise. */
function pointAt(words: Int32Array, at: number): Vector {
  const elmos = (word: number): number => Math.fround(word) / UNITS_PER_ELMO;
  return [elmos(words[at]!), elmos(words[at + 1]!), 0 - elmos(words[at + 2]!)];
}

/** Total Annihilation outlined a selected unit with a large quad that faces the ground. The engine does not draw those. */
function isBasePlate(corners: readonly Vector[], normal: Vector): boolean {
  if (corners.length !== 4 || normal[1] >= -0.99 || corners.some((corner) => corner[1] > 0)) return false;
  const sides = [minus(corners[0]!, corners[1]!), minus(corners[1]!, corners[2]!)];
  return sides.every((side) => dot(side, side) >= BASE_PLATE_ELMOS ** 2);
}

function readDrafts(file: NamedBytes, reader: ByteReader): Draft[] {
  // Pieces and faces that all claim the same bytes could otherwise unpack to thousands of times the file.
  let geometryBytesLeft = 16 * file.bytes.length;
  function charge(byteCount: number): void {
    geometryBytesLeft -= byteCount;
    if (geometryBytesLeft < 0) reader.fail('its pieces claim more geometry than it can hold');
  }

  function readFaces(name: string, records: Int32Array, points: readonly Vector[], selectionFace: number): Face[] {
    // Faces on the same corners were the frames of an animated texture. Only the last is drawn.
    const byCorners = new Map<string, Face>();
    for (let at = 0; at < records.length; at += FACE_WORDS) {
      const [paletteEntry = 0, cornerCount = 0, , cornersByte = 0, pictureByte = 0] = records.subarray(at);
      if (at === selectionFace * FACE_WORDS || cornerCount < 3) continue;
      const view = viewOf(reader.slice(`a face of ${name}`, cornersByte, 2 * cornerCount));
      charge(2 * cornerCount);
      const corners = Array.from({ length: cornerCount }, (_, index) => view.getUint16(2 * index, true));
      const places = corners.map(
        (corner) => points[corner] ?? reader.fail(`piece ${name} uses a vertex that it does not have`),
      );
      const normal = normalOf(places[0]!, places[2]!, places[1]!);
      if (isBasePlate(places, normal)) continue;
      const paint = pictureByte === 0 ? paletteEntry : reader.name('a texture name', pictureByte).toLowerCase();
      byCorners.set(corners.toSorted((a, b) => a - b).join(), { corners, normal, paint });
    }
    return [...byCorners.values()];
  }

  const drafts: Draft[] = [];
  const seen = new Set<number>();
  function recordAt(byte: number): Int32Array {
    if (seen.has(byte)) reader.fail(`the piece at byte ${byte} appears twice in the piece tree`);
    seen.add(byte);
    if (seen.size > MAX_PIECES) reader.fail(`it has more than ${MAX_PIECES} pieces`);
    return reader.int32s('a piece', byte, PIECE_WORDS);
  }

  const waiting = [{ record: recordAt(0), parent: -1 }];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const { record, parent } = next;
    const word = (byte: number): number => record[byte / 4]!;
    const name = reader.name('a piece name', word(28)).toLowerCase();
    const coordinates = reader.int32s(`the vertices of ${name}`, word(36), 3 * word(4));
    const faceRecords = reader.int32s(`the faces of ${name}`, word(40), FACE_WORDS * Math.max(0, word(8)));
    charge(coordinates.byteLength + faceRecords.byteLength);
    const points = Array.from({ length: word(4) }, (_, index) => pointAt(coordinates, 3 * index));
    const faces = readFaces(name, faceRecords, points, parent < 0 ? word(12) : -1);
    drafts.push({ name, parent, offset: Float32Array.from(pointAt(record, 4)), points, faces });
    // The engine numbers a piece's children from the last in the file to the first.
    for (let byte = word(48); byte > 0; byte = waiting.at(-1)!.record[44 / 4]!)
      waiting.push({ record: recordAt(byte), parent: drafts.length - 1 });
  }
  return drafts;
}

function smoothNormalOf(face: Face, facesAtCorner: readonly Face[]): Vector {
  if (facesAtCorner.length > MAX_SMOOTHED_FACES) return face.normal;
  const alike = facesAtCorner.map(({ normal }) => normal).filter((normal) => dot(normal, face.normal) > SMOOTH_COSINE);
  return normalized(alike.reduce(plus, [0, 0, 0]));
}

function pieceOf({ points, faces, ...joint }: Draft, tileNumbers: ReadonlyMap<Face['paint'], number>): Piece {
  const facesAt = points.map((): Face[] => []);
  for (const face of faces) for (const corner of face.corners) facesAt[corner]!.push(face);
  const vertices: number[] = [];
  const triangles: number[] = [];
  for (const face of faces) {
    const first = vertices.length / FLOATS_PER_VERTEX;
    for (const [index, corner] of face.corners.entries()) {
      const uv = CORNER_UVS[face.corners.length <= 4 ? index : 0]!;
      const inAtlas = uv.map((share, axis) =>
        tileCoordinate(tileNumbers.size, tileNumbers.get(face.paint)!, axis, share),
      );
      vertices.push(...points[corner]!, ...smoothNormalOf(face, facesAt[corner]!), ...inAtlas);
      if (index >= 2) triangles.push(first, first + index, first + index - 1);
    }
  }
  return {
    ...joint,
    vertices: Float32Array.from(vertices),
    triangles: Uint32Array.from(triangles),
    emitPoints: points.slice(0, 2).map(([x, y, z]) => ({ x, y, z })),
  };
}

/** The engine measures every vertex, even those of faces that it does not draw. */
function sizeOfDrafts(drafts: readonly Draft[]): Pick<PieceModel, 'radiusElmos' | 'heightElmos'> {
  const pieces = drafts.map(({ points, ...joint }) => {
    const vertices = new Float32Array(points.length * FLOATS_PER_VERTEX);
    points.forEach((point, index) => vertices.set(point, index * FLOATS_PER_VERTEX));
    return { ...joint, vertices, triangles: new Uint32Array() };
  });
  return sizeOf(pieces);
}

/** `findFile` is asked for the game's palette and its list of team-coloured tiles. */
export function read3do(file: NamedBytes, findFile: FindFile = () => undefined): PieceModel {
  const reader = byteReader(file);
  const drafts = readDrafts(file, reader);
  const paints = [...new Set(drafts.flatMap(({ faces }) => faces.map(({ paint }) => paint)))];
  if (paints.length > MAX_TILES) reader.fail(`it names more than ${MAX_TILES} textures and colours`);
  const tileNumbers = new Map(paints.map((paint, index) => [paint, index]));
  const tiles: Tile[] = paints.map(tileFinder(findFile));
  return {
    ...sizeOfDrafts(drafts),
    pieces: drafts.map((draft) => pieceOf(draft, tileNumbers)),
    textureNames: ['', ''],
    tiles,
  };
}
