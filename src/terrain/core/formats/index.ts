import { extensionOf, startsWithAscii, type NamedBytes } from '../../../common/bytes';
import { decodeText } from '../../../common/text';
import type { Terrain, TerrainExport, TerrainImport } from '../terrain';
import { readAsc, writeAsc, type OnProgress } from './asc';
import { looksLikeAsc } from './asc-header';
import { readW3e, writeW3e } from './w3e';
import { W3E_MAGIC } from './w3e-file';

export interface TerrainFormat {
  readonly extension: string;
  readonly label: string;
  recognises(bytes: Uint8Array): boolean;
  read(file: NamedBytes, onProgress?: OnProgress): TerrainImport;
  write(terrain: Terrain, name: string, onProgress?: OnProgress): TerrainExport;
}

export const TERRAIN_FORMATS: readonly TerrainFormat[] = [
  {
    extension: 'w3e',
    label: 'Warcraft III terrain',
    recognises: (bytes) => startsWithAscii(bytes, W3E_MAGIC),
    read: readW3e,
    write: writeW3e,
  },
  {
    extension: 'asc',
    label: 'ESRI ASCII grid',
    recognises: (bytes) => looksLikeAsc(decodeText(bytes.subarray(0, 4096))),
    read: readAsc,
    write: writeAsc,
  },
];

/** By content first, so that a grid saved as .txt opens; then by name, so that a damaged file gets its own reader's error. */
export function terrainFormatOf({ name, bytes }: NamedBytes): TerrainFormat | undefined {
  return (
    TERRAIN_FORMATS.find((format) => format.recognises(bytes)) ??
    TERRAIN_FORMATS.find((format) => format.extension === extensionOf(name))
  );
}
