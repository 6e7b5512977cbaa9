// Reads a game's move classes, as the engine's own gamedata/movedefs.lua and MoveDefHandler do.
import { baseNameOf } from '../../../common/bytes';
import { tableAt, type DataTable } from '../../../common/data-table';
import { InputError } from '../../../common/errors';
import { asDataTable, gamePath, loadLua } from '../../../common/lua';
import { readTdf } from '../../../common/tdf';
import { decodeText } from '../../../common/text';
import { moveClassOf, type MoveClass } from './move-class';

/** The first wins, where a game has both. */
const FILE_NAMES = ['movedefs.lua', 'moveinfo.tdf'];
/** The engine's own limit. */
const MAX_CLASSES = 256;

interface GameFile {
  readonly path: string;
  read(): Promise<Uint8Array>;
}

export function isMoveClassFile(path: string): boolean {
  return FILE_NAMES.includes(baseNameOf(path).toLowerCase());
}

/** The one in the gamedata folder nearest to the top. */
export function moveClassFileOf<File extends GameFile>(game: readonly File[]): File | undefined {
  const found = FILE_NAMES.flatMap((name) =>
    game.filter(({ path }) => `/${gamePath(path)}`.endsWith(`/gamedata/${name}`)),
  );
  return found.toSorted((a, b) => a.path.split('/').length - b.path.split('/').length)[0];
}

async function runDefinitions(file: GameFile, game: readonly GameFile[]): Promise<DataTable | undefined> {
  const top = gamePath(file.path).replace(/(gamedata\/)?[^/]*$/, '');
  const inGame = game.filter(({ path }) => gamePath(path).startsWith(top));
  const byPath = new Map(inGame.map((other) => [gamePath(other.path).slice(top.length), other]));
  const files = { paths: [...byPath.keys()], read: (path: string) => byPath.get(path)?.read() };
  const lua = await loadLua();
  const data = await lua.runDefinition({ name: file.path, bytes: await file.read() }, { files });
  return data instanceof Map ? asDataTable(data) : undefined;
}

/** `game` holds the files that it may include. The list ends at the first number that is missing. */
export async function readMoveClasses(file: GameFile, game: readonly GameFile[] = []): Promise<MoveClass[]> {
  const isLua = /\.lua$/i.test(file.path);
  const table = isLua ? await runDefinitions(file, game) : readTdf(decodeText(await file.read()));
  const definitionAt = (index: number): DataTable | undefined =>
    tableAt(table, isLua ? `${index + 1}` : `class${index}`);
  const classes: MoveClass[] = [];
  for (let definition = definitionAt(0); definition; definition = definitionAt(classes.length)) {
    if (classes.length === MAX_CLASSES)
      throw new InputError(`${file.path}: it has more than ${MAX_CLASSES} move classes, which the engine refuses.`);
    const moveClass = moveClassOf(definition);
    classes.push({ ...moveClass, name: moveClass.name || `Class ${classes.length + 1}` });
  }
  if (classes.length === 0) {
    const need = isLua ? 'It must return a list of them' : 'They are the sections [CLASS0], [CLASS1] and so on';
    throw new InputError(`${file.path}: it has no move classes. ${need}.`);
  }
  return classes.sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }));
}
