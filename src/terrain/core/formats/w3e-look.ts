// How a Warcraft map looks: a colour for each tile type, and which tiles are cliffs. The colours are our own.
import { memoByIdentity } from '../../../common/memo';
import { fillLayer } from '../layer';
import { unpainted, type PaintLayer } from '../paint';
import type { Terrain } from '../terrain';
import { w3eOf, type W3eFile } from './w3e-file';

/** An id is the tileset's letter and three for the material. The first match counts. */
const TILE_COLOURS: readonly (readonly [RegExp, number])[] = [
  [/^.(snw|snr)/, 0xe9eff5],
  [/^.sng/, 0xb9cbc4],
  [/^.ice/, 0xa8d3e8],
  [/^Idki/, 0x5d8cab],
  [/^.(lav|lvc)/, 0x9c4526],
  [/^Oaby/, 0x23202b],
  [/^Clvg|^Cpos|^Cvin|^Cgrs/, 0x4c6b48],
  [/^[FQ](grs|grd|grt|drg)/, 0xa39a3c],
  [/^[WN](grs|grd|drg)/, 0x75906f],
  [/^B(grr|drg)/, 0xa59a4a],
  [/^.(grd|grt|vin|lvd|hdg)/, 0x437c36],
  [/^.(grs|gsb)/, 0x68a240],
  [/^.drg/, 0x86913f],
  [/^.(crp|stp)/, 0xb5a24e],
  [/^.(san|dsr|dsd)/, 0xd9c28a],
  [/^.wmb/, 0xd6d4cc],
  [/^.(blm|bkb|bsq|dkr|dkt)/, 0x4a4d5a],
  [/^.(rok|rck|flr|fst|fsl|rds|gpb)/, 0x85837f],
  [/^.(brk|btl|rtl|sqd|sqt|til|bks|cbp|smb|lgb|tbk|rbk)/, 0xa09a8e],
  [/^[IWN]d/, 0x77797d],
  [/^[BO]d/, 0xb98450],
  [/^[DGK]d/, 0x6c5f58],
  [/^.(dro|drr|dtr|drd|drh)/, 0x80623f],
  [/^.drt/, 0x9a7a4c],
];
const UNKNOWN_COLOUR = 0x8b8a62;
const BLIGHT_COLOUR = 0x564a58;

/** A tile whose corners lie on different layers, and which is not a ramp. */
function isCliff(file: W3eFile, column: number, row: number): boolean {
  if (column === file.columns - 1 || row === file.rows - 1) return false;
  const corners = [0, 1, file.columns, file.columns + 1].map((offset) => row * file.columns + column + offset);
  return (
    new Set(corners.map((vertex) => file.cliffLayer(vertex))).size > 1 &&
    !corners.every((vertex) => file.hasRamp(vertex))
  );
}

const lookOf = memoByIdentity((bytes: Uint8Array): PaintLayer => {
  const file = w3eOf(bytes);
  const colours = file.textures.map((id) => TILE_COLOURS.find(([pattern]) => pattern.test(id))?.[1]);
  return fillLayer(unpainted(file), (column, row) => {
    const vertex = row * file.columns + column;
    const hex = file.hasBlight(vertex) ? BLIGHT_COLOUR : (colours[file.texture(vertex)] ?? UNKNOWN_COLOUR);
    return (hex >> 16) | (hex & 0xff00) | ((hex & 0xff) << 16) | (isCliff(file, column, row) ? 0xff000000 : 0);
  });
});

/** Red, green and blue for each vertex, lowest byte first, and then 255 if the tile north-east of it is a cliff. */
export function tileColoursOf({ origin }: Terrain): PaintLayer | undefined {
  return origin?.kind === 'w3e' ? lookOf(origin.bytes) : undefined;
}
