import { byteReader, startsWithAscii, type ByteReader, type NamedBytes } from '../../../common/bytes';
import { InputError } from '../../../common/errors';
import { FLOATS_PER_VERTEX, MAX_PIECES, sizeOf, type Piece, type PieceModel } from './model';

const RECORD_BYTES = 52;

function trianglesOf(reader: ByteReader, pieceName: string, primitive: number, indices: Int32Array): number[] {
  const list = Array.from(indices);
  if (primitive === 0) return list.slice(0, list.length - (list.length % 3));
  if (primitive === 2) {
    return list.flatMap((last, at) =>
      at % 4 === 3 ? [...list.slice(at - 3, at), list[at - 3]!, list[at - 1]!, last] : [],
    );
  }
  if (primitive !== 1) reader.fail(`piece ${pieceName} has primitive type ${primitive}, and only 0 to 2 exist`);
  let stripStart = 0;
  return list.flatMap((index, at) => {
    if (index === -1) stripStart = at + 1;
    if (at - stripStart < 2) return [];
    return (at - stripStart) % 2 === 0 ? [list[at - 2]!, list[at - 1]!, index] : [list[at - 1]!, list[at - 2]!, index];
  });
}

export function readS3o(file: NamedBytes): PieceModel {
  const reader = byteReader(file);
  if (!startsWithAscii(reader.slice('the header', 0, RECORD_BYTES), 'Spring unit')) {
    throw new InputError(`${file.name}: it does not begin with "Spring unit", so it is not an S3O model.`);
  }
  const pieces: Piece[] = [];
  const seen = new Set<number>();
  // Pieces that all claim the same bytes could otherwise unpack to thousands of times the file.
  let geometryBytesLeft = 16 * file.bytes.length;

  /** Returns the byte offsets of the piece's children. */
  function readPiece(at: number, parent: number): Int32Array {
    if (seen.has(at)) reader.fail(`the piece at byte ${at} appears twice in the piece tree`);
    seen.add(at);
    if (seen.size > MAX_PIECES) reader.fail(`it has more than ${MAX_PIECES} pieces`);
    const record = reader.int32s('a piece', at, RECORD_BYTES / 4);
    const word = (byte: number): number => record[byte / 4]!;
    const name = reader.name('a piece name', word(0));
    const vertices = reader.float32s(`the vertices of ${name}`, word(16), word(12) * FLOATS_PER_VERTEX);
    const indices = reader.int32s(`the indices of ${name}`, word(32), word(28));
    geometryBytesLeft -= vertices.byteLength + indices.byteLength;
    if (geometryBytesLeft < 0) reader.fail('its pieces claim more geometry than it can hold');
    const triangles = Uint32Array.from(trianglesOf(reader, name, word(24), indices));
    if (triangles.some((index) => index >= word(12))) reader.fail(`piece ${name} uses a vertex that it does not have`);
    const offset = reader.float32s(`the offset of ${name}`, at + 40, 3);
    if (!offset.every(Number.isFinite)) reader.fail(`the offset of ${name} is not a number`);
    const finite = vertices.map((value) => (Number.isFinite(value) ? value : 0));
    pieces.push({ name, parent, offset, vertices: finite, triangles });
    if (word(4) > MAX_PIECES) reader.fail(`piece ${name} claims ${word(4)} children`);
    return reader.int32s(`the children of ${name}`, word(8), word(4));
  }

  function textureName(field: string, byte: number): string {
    const at = reader.int32(field, byte);
    return at === 0 ? '' : reader.name(field, at).trim();
  }

  const waiting = [{ at: reader.int32('the root piece', 36), parent: -1 }];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const parent = pieces.length;
    for (const at of readPiece(next.at, next.parent).reverse()) waiting.push({ at, parent });
    if (waiting.length > MAX_PIECES) reader.fail(`it has more than ${MAX_PIECES} pieces`);
  }
  const [radius, height] = reader.float32s('the radius and height', 16, 2);
  return {
    ...sizeOf(pieces, radius, height),
    textureNames: [textureName('the first texture name', 44), textureName('the second texture name', 48)],
    pieces,
  };
}
