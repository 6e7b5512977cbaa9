// The names of a Warcraft map's members, which its archive does not have to list.
import { InputError } from '../../../common/errors';
import { hasMember, readMember, unnamedCountIn, type Mpq } from '../../../common/mpq';
import { counted } from '../../../common/text';

/** They describe the archive, and a folder has no use for them. */
const ARCHIVE_RECORDS = ['(listfile)', '(attributes)', '(signature)'];
const OBJECT_EXTENSIONS = 'w3u w3t w3a w3b w3d w3h w3q'.split(' ');
const STOCK_NAMES = [
  ...'w3e w3i wpm doo shd mmp wts wtg wct w3r w3c w3s imp j lua'.split(' ').map((extension) => `war3map.${extension}`),
  ...OBJECT_EXTENSIONS.flatMap((extension) => [`war3map.${extension}`, `war3mapSkin.${extension}`]),
  ...'Units.doo Map.blp Map.tga Preview.tga Path.tga Misc.txt Skin.txt Extra.txt'
    .split(' ')
    .map((end) => `war3map${end}`),
  'scripts\\war3map.j',
  'conversation.json',
];

/** The imports' list has two numbers, and then a byte of flags and a path ending in a zero for each file. */
function importNamesIn(mpq: Mpq): string[] {
  const records = new TextDecoder().decode(readMember(mpq, 'war3map.imp')?.subarray(8)).split('\0');
  return records.flatMap((record) => [record.slice(1), `war3mapImported\\${record.slice(1)}`]);
}

/** Unpacking such a name would put a file outside the map's folder. */
function leavesFolder(name: string): boolean {
  return name.includes(':') || name.split(/[\\/]/).some((part) => part === '' || part === '..');
}

/** Refuses a map that a folder could not hold whole. */
export function memberNamesOf(mpq: Mpq): string[] {
  const listed = new TextDecoder().decode(readMember(mpq, '(listfile)')).split(/[\r\n]+/);
  const byLowerCase = new Map<string, string>();
  // The archive ignores the case of a name, and its own list has the spelling to keep.
  for (const name of [...importNamesIn(mpq), ...STOCK_NAMES, ...listed]) {
    if (!leavesFolder(name) && hasMember(mpq, name)) byLowerCase.set(name.toLowerCase(), name);
  }
  const names = [...byLowerCase.values()].filter((name) => !ARCHIVE_RECORDS.includes(name.toLowerCase()));
  const unnamedCount = unnamedCountIn(mpq, [...names, ...ARCHIVE_RECORDS]);
  if (unnamedCount > 0) {
    throw new InputError(
      `${mpq.file.name}: a folder would lose ${counted(unnamedCount, 'file')} for which the map gives no usable name. Export the archive instead.`,
    );
  }
  return names;
}
