import { stemOf, viewOf, type NamedBytes } from '../../../common/bytes';
import { InputError } from '../../../common/errors';
import { counted } from '../../../common/text';
import type { ImportOptions, TerrainImport } from './format';
import { importHeightmap, markVoids, type Heightmap } from './heightmap';
import { cellOfDegrees } from './survey-cells';

const SIDES = [1201, 3601];

/** An SRTM tile: one degree square, in big-endian whole metres. Only its name says where it is. */
export function decodeHgt({ name, bytes }: NamedBytes): Heightmap {
  const side = SIDES.find((candidate) => 2 * candidate * candidate === bytes.length);
  if (!side) {
    throw new InputError(
      `${name}: its ${counted(bytes.length, 'byte')} are not an SRTM tile of 1201 or 3601 heights a side. It is cut short, or of another kind.`,
    );
  }
  const view = viewOf(bytes);
  const values = new Float32Array(side * side).map((_, index) => view.getInt16(2 * index));
  markVoids(values, false);
  const [, hemisphere, degrees] = /([NS])([0-8]\d|90)[EW]\d{3}/i.exec(stemOf(name)) ?? [];
  const latitude = degrees === undefined ? 0 : (hemisphere?.toUpperCase() === 'N' ? 1 : -1) * Number(degrees) + 0.5;
  return {
    columns: side,
    rows: side,
    values,
    cell: cellOfDegrees(1 / (side - 1), 1 / (side - 1), latitude),
    stated: {},
    warnings:
      degrees === undefined ? [`${name}: its name is not like N57E011, so it was taken to lie on the equator.`] : [],
  };
}

export function readHgt(file: NamedBytes, options: ImportOptions = {}): TerrainImport {
  return importHeightmap(file.name, decodeHgt(file), options);
}
