// Sidecars are the files that belong with a terrain's own, such as the .prj beside an .asc.
import { baseNameOf, extensionOf, stemOf, type NamedBytes } from '../../../common/bytes';
import type { ImportOptions } from './format';

/**
 * The paths that a file of this name wants, from its own folder and in any letter case. `../` leads one folder up, and
 * `folder/*.lua` is every such file in that folder.
 */
export type SidecarPaths = (fileName: string) => readonly string[];

/** A world file's extension is made from its picture's: hills.png has hills.pgw or hills.pngw. An .asc may keep its TIFF's. */
export function worldFileExtensionsOf(fileName: string): string[] {
  const extension = extensionOf(fileName);
  return [
    `${extension.slice(0, 1)}${extension.slice(-1)}w`,
    `${extension}w`,
    'wld',
    ...(extension === 'asc' ? ['tfw'] : []),
  ];
}

/** Whether it has the name of an engine preset's heightmap. */
export function isPresetHeightmap(path: string): boolean {
  return /^heightmap\.(raw|r16|png)$/.test(baseNameOf(path));
}

/**
 * What GIS programs write beside a grid, and a preset's README. A grid's overviews and metadata are not read, but get
 * dropped along with it.
 */
export const surveySidecars: SidecarPaths = (fileName) => [
  ...(isPresetHeightmap(fileName) ? ['README.txt'] : []),
  ...['aux.xml', 'prj', 'msk', 'ovr', 'xml'].map((extension) => `${fileName}.${extension}`),
  ...['aux.xml', 'prj', ...worldFileExtensionsOf(fileName)].map((extension) => `${stemOf(fileName)}.${extension}`),
];

/** The first sidecar, in its format's order, whose name is `ending` or has it as its extension. */
export function sidecarIn({ sidecars = [] }: ImportOptions, ending: string): NamedBytes | undefined {
  return sidecars.find(({ name }) => `.${baseNameOf(name).toLowerCase()}`.endsWith(`.${ending}`));
}

/** The folder of a terrain that is part of a Warcraft map saved as one. All the files in it are that terrain's sidecars. */
export function mapFolderOf(path: string): string | undefined {
  return /^(.*\.w3[xm])[/\\]war3map\.w3e$/i.exec(path)?.[1];
}

/**
 * The top of the Spring map that an .smf is part of, with its last slash. All the files under that are the .smf's
 * sidecars, so it must be sure: it is named as a map's archive or folder is, or has a mapinfo.lua beside its `maps`.
 * `given` is the folder that the user gave, for which an older map's .smd is enough. Paths have forward slashes.
 */
export function springMapRootOf(path: string, exists: (path: string) => boolean, given?: string): string | undefined {
  if (extensionOf(path) !== 'smf') return undefined;
  const aboveMaps = /^(.*\/|)maps\/[^/]*$/i.exec(path)?.[1];
  if (aboveMaps !== undefined && exists(`${aboveMaps}mapinfo.lua`)) return aboveMaps;
  if (aboveMaps !== undefined && aboveMaps === given && exists(path.replace(/smf$/i, 'smd'))) return aboveMaps;
  return /^.*\.sd[z7d]\//i.exec(path)?.[0];
}
