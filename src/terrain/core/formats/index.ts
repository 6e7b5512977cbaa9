import { baseNameOf, extensionOf, startsWithAscii, stemOf, type NamedBytes } from '../../../common/bytes';
import { EXR_MAGIC, isBmp, JPEG_MAGIC, PNG_MAGIC } from '../../../common/pictures/kinds';
import { decodeText } from '../../../common/text';
import type { Terrain } from '../terrain';
import type { ImportOptions, Reader, TerrainImport, Writer } from './format';
import type { writePreset } from './preset-files';
import type { readGroundMesh } from './read-glb';
import { surveySidecars, type SidecarPaths } from './sidecars';
import { writeW3e } from './w3e';
import { W3E_MAGIC } from './w3e-file';
import type * as SmfWriter from './smf';
import type * as MapWriter from './w3x-export';

export type { LevelScene } from '../engines/build-file';
export * from './format';
export type { PresetContents } from './preset-files';
export { isPresetHeightmap, mapFolderOf, springMapRootOf } from './sidecars';

/** Readers and writers load on first use. */
export interface TerrainFormat {
  /** The first is the usual one. */
  readonly extensions: readonly [string, ...string[]];
  readonly label: string;
  readonly recognises?: (bytes: Uint8Array) => boolean;
  readonly reader?: () => Promise<Reader>;
  readonly writer?: () => Promise<Writer>;
  /** For a format that is written only into the file that was opened. */
  readonly isOriginOf?: (terrain: Terrain) => boolean;
  /** Whether it holds integers, whose range in metres is a setting. */
  readonly hasRange?: boolean;
  /** Whether such a file may as well be a texture or a screenshot. */
  readonly isPicture?: boolean;
  /** The files that its reader gets as `options.sidecars`. */
  readonly sidecars?: SidecarPaths;
  /** The name that such a file has in a map that is saved as a folder. The map is then called after the folder. */
  readonly nameInMapFolder?: string;
}

const magic =
  (...starts: string[]) =>
  (bytes: Uint8Array): boolean =>
    starts.some((start) => startsWithAscii(bytes, start));

function looksLikeAsc(bytes: Uint8Array): boolean {
  const start = decodeText(bytes.subarray(0, 4096));
  return /^[\s"]*ncols\b/im.test(start) && /^[\s"]*nrows\b/im.test(start);
}

/** Only the newer kind of TGA has a signature, which is at its end. */
const hasTgaFooter = (bytes: Uint8Array): boolean => startsWithAscii(bytes.subarray(-18), 'TRUEVISION-XFILE');

const PICTURE = {
  reader: async () => (await import('./picture')).readPictureTerrain,
  sidecars: surveySidecars,
  isPicture: true,
};

export function loadMapWriter(): Promise<typeof MapWriter> {
  return import('./w3x-export');
}

export const TERRAIN_FORMATS: readonly TerrainFormat[] = [
  {
    extensions: ['w3e'],
    label: 'Warcraft III terrain',
    recognises: magic(W3E_MAGIC),
    reader: async () => (await import('./w3x-folder')).readUnpackedMap,
    writer: () => Promise.resolve(writeW3e),
    sidecars: (name) => ['doo', 'w3b'].map((extension) => `${stemOf(name)}.${extension}`),
    nameInMapFolder: 'war3map.w3e',
  },
  {
    extensions: ['w3x', 'w3m'],
    label: 'The opened Warcraft III map',
    recognises: magic('HM3W', 'MPQ\x1a'),
    reader: async () => (await import('./w3x')).readW3x,
    writer: async () => (await loadMapWriter()).writeW3x,
    isOriginOf: ({ origin }) => origin?.kind === 'w3e' && origin.archive !== null,
  },
  {
    extensions: ['smf'],
    label: 'The opened Spring map',
    recognises: magic('spring map file'),
    reader: async () => (await import('./smf')).readSmf,
    writer: async () => (await import('./smf')).writeSmf,
    isOriginOf: ({ origin }) => origin?.kind === 'smf',
    sidecars: (name) => [
      'mapinfo.lua',
      '../mapinfo.lua',
      '../mapconfig/mapinfo/*.lua',
      `${stemOf(name)}.smd`,
      `${stemOf(name)}.smt`,
    ],
  },
  {
    extensions: ['png'],
    label: '16-bit PNG',
    recognises: magic(PNG_MAGIC),
    isPicture: true,
    reader: async () => (await import('./png')).readPngTerrain,
    writer: async () => (await import('./png')).writePngTerrain,
    sidecars: surveySidecars,
    hasRange: true,
  },
  {
    extensions: ['r16', 'raw'],
    label: '16-bit RAW',
    reader: async () => (await import('./raw')).readR16,
    writer: async () => (await import('./raw')).writeR16,
    sidecars: surveySidecars,
    hasRange: true,
  },
  {
    extensions: ['r32'],
    label: '32-bit RAW in metres',
    reader: async () => (await import('./raw')).readR32,
    writer: async () => (await import('./raw')).writeR32,
    sidecars: surveySidecars,
  },
  {
    extensions: ['tif', 'tiff'],
    label: 'GeoTIFF',
    recognises: magic('II*\0', 'MM\0*', 'II+\0', 'MM\0+'),
    reader: async () => (await import('./geotiff')).readGeoTiff,
    writer: async () => (await import('./write-geotiff')).writeGeoTiff,
    sidecars: surveySidecars,
  },
  { extensions: ['hgt'], label: 'SRTM tile', reader: async () => (await import('./hgt')).readHgt },
  {
    extensions: ['asc'],
    label: 'ESRI ASCII grid',
    recognises: looksLikeAsc,
    reader: async () => (await import('./asc')).readAsc,
    writer: async () => (await import('./asc')).writeAsc,
    sidecars: surveySidecars,
  },
  {
    extensions: ['exr'],
    label: '32-bit OpenEXR in metres',
    recognises: magic(EXR_MAGIC),
    reader: async () => (await import('./exr')).readExrTerrain,
    writer: async () => (await import('./write-exr')).writeExrTerrain,
    sidecars: surveySidecars,
  },
  { extensions: ['jpg', 'jpeg'], label: 'JPEG', recognises: magic(JPEG_MAGIC), ...PICTURE },
  { extensions: ['bmp'], label: 'BMP', recognises: isBmp, ...PICTURE },
  { extensions: ['tga'], label: 'TGA', recognises: hasTgaFooter, ...PICTURE },
  { extensions: ['glb'], label: 'glTF mesh', writer: async () => (await import('./glb')).writeGlb },
];

export function formatNamed(name: string): TerrainFormat | undefined {
  return TERRAIN_FORMATS.find(({ extensions }) => extensions.includes(extensionOf(name)));
}

/** Whether it is named as a plain grid of heights is, which may be a survey, and not as a game's map or a mesh. */
export function isHeightmapName(name: string): boolean {
  return formatNamed(name)?.sidecars === surveySidecars || extensionOf(name) === 'hgt';
}

export function sidecarPathsOf(fileName: string): readonly string[] {
  return formatNamed(fileName)?.sidecars?.(fileName) ?? [];
}

export function isInMapFolder(path: string): boolean {
  return formatNamed(path)?.nameInMapFolder === baseNameOf(path).toLowerCase();
}

/**
 * By content first, so that a grid saved as .txt opens; then by name, so that a damaged file gets its own reader's
 * error. A headerless file goes by its name alone, since its heights may spell any magic number.
 */
export function terrainFormatOf({ name, bytes }: NamedBytes): TerrainFormat | undefined {
  const named = formatNamed(name);
  if (named?.reader && !named.recognises) return named;
  return TERRAIN_FORMATS.find((format) => format.recognises?.(bytes)) ?? named;
}

/** For a format that has a reader. */
export async function readTerrain(
  format: TerrainFormat,
  file: NamedBytes,
  options: ImportOptions,
): Promise<TerrainImport> {
  const read = await format.reader!();
  if (format.sidecars !== surveySidecars) return read(file, options);
  const scaled = (await import('./preset-scale')).withPresetScale(file, options);
  const surveys = options.sidecars?.length && (await import('./survey-files')).readSurveyFiles(file.name, options);
  const imported = await read(scaled.file, surveys ? { ...options, surveys } : options);
  return { ...imported, warnings: [...scaled.warnings, ...imported.warnings] };
}

/** Apart from the formats, since any other GLB is a model. */
export const loadGroundMeshReader = async (): Promise<typeof readGroundMesh> =>
  (await import('./read-glb')).readGroundMesh;

export const loadSmfWriter = (): Promise<typeof SmfWriter> => import('./smf');

export const loadPresetWriter = async (): Promise<typeof writePreset> => (await import('./preset-files')).writePreset;
