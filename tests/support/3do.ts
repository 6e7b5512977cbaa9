import type { NamedBytes } from '../../src/common/bytes';

export interface Face3do {
  readonly corners: readonly number[];
  /** A texture's name, or a palette entry. */
  readonly paint: string | number;
}

/** In elmos, on the file's own axes. */
export interface Piece3do {
  readonly name: string;
  readonly offset?: readonly number[];
  readonly points?: readonly (readonly number[])[];
  readonly faces?: readonly Face3do[];
  readonly selectionFace?: number;
  readonly children?: readonly Piece3do[];
}

const PIECE_BYTES = 52;
const fixedPoint = (elmos: number): number => Math.round(elmos * 65536);

export function file3do(root: Piece3do, name = 'unit.3do'): NamedBytes {
  const parts: Buffer[] = [];
  let byteCount = 0;
  function add(bytes: Buffer): number {
    parts.push(bytes);
    byteCount += bytes.length;
    return byteCount - bytes.length;
  }
  const words = (values: readonly number[]): Buffer => Buffer.from(Int32Array.from(values).buffer);
  const addText = (text: string): number => add(Buffer.from(`${text}\0`, 'latin1'));

  function addPiece(piece: Piece3do, laterSiblings: readonly Piece3do[]): number {
    const { offset = [0, 0, 0], points = [], faces = [], selectionFace = -1, children = [] } = piece;
    const record = Buffer.alloc(PIECE_BYTES);
    const at = add(record);
    const faceWords = faces.flatMap(({ corners, paint }) => {
      const cornersAt = add(Buffer.from(Uint16Array.from(corners).buffer));
      const [entry, pictureAt] = typeof paint === 'string' ? [0, addText(paint)] : [paint, 0];
      return [entry, corners.length, 0, cornersAt, pictureAt, 0, 0, 0];
    });
    const first = (pieces: readonly Piece3do[]): number => (pieces[0] ? addPiece(pieces[0], pieces.slice(1)) : 0);
    const counts = [1, points.length, faces.length, selectionFace];
    const tables = [addText(piece.name), 0, add(words(points.flat().map(fixedPoint))), add(words(faceWords))];
    words([...counts, ...offset.map(fixedPoint), ...tables, first(laterSiblings), first(children)]).copy(record);
    return at;
  }
  addPiece(root, []);
  return { name, bytes: new Uint8Array(Buffer.concat(parts)) };
}
