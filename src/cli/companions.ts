// The files that a script or a model needs, as they lie on disk.
import { basename, dirname, join, resolve } from 'node:path';
import {
  buildBos,
  companionNamesOf,
  MODEL_EXTENSIONS,
  PICTURE_EXTENSIONS,
  pictureNamesOf,
  readModel,
} from '../cob/core';
import { extensionOf } from '../common/bytes';
import { fileFinder, includeFinder, readInput } from './io';

// A stranger's unit may name any path, and what it names ends up in a level that may be passed on.
const INCLUDE_EXTENSIONS = ['h', 'bos', 'inc'];
const BUFFER_EXTENSIONS = ['bin', 'lua'];
/** How far above a unit's file its game's own folder may be. */
const GAME_DEPTH = 4;

function foldersAbove(path: string): string[] {
  const folders = [dirname(resolve(path))];
  while (folders.length <= GAME_DEPTH) folders.push(dirname(folders.at(-1)!));
  return folders;
}

function includesOf(scriptPath: string): string[] {
  const scriptFolders = foldersAbove(scriptPath).filter((folder) => basename(folder).toLowerCase() === 'scripts');
  const find = includeFinder([dirname(scriptPath), ...scriptFolders]);
  const { includes } = buildBos(readInput(scriptPath), {
    findInclude: (name, from) => (INCLUDE_EXTENSIONS.includes(extensionOf(name)) ? find(name, from) : undefined),
  });
  return includes.map(({ name }) => name);
}

function partsOfModel(modelPath: string): string[] {
  const [file, findFile] = [readInput(modelPath), fileFinder()];
  const findBuffer = (name: string): string | undefined =>
    BUFFER_EXTENSIONS.includes(extensionOf(name)) ? findFile(dirname(modelPath), name) : undefined;
  const model = readModel(file, (name) => {
    const path = findBuffer(name);
    return path === undefined ? undefined : readInput(path);
  });

  const textureFolders = foldersAbove(modelPath).map(
    (folder) => (name: string) => findFile(folder, join('unittextures', name)),
  );
  const places = [(name: string) => findFile(dirname(modelPath), name), ...textureFolders];
  // The engine, too, takes a picture under another extension than the model gives.
  const spellingsOf = (name: string): string[] =>
    [name, ...PICTURE_EXTENSIONS.map((extension) => name.replace(/(\.[^./\\]*)?$/, `.${extension}`))].filter(
      (spelling) => PICTURE_EXTENSIONS.includes(extensionOf(spelling)),
    );
  const findPicture = (name: string): string | undefined =>
    spellingsOf(name.trim())
      .flatMap((spelling) => places.map((findThere) => findThere(spelling)))
      .find((path) => path !== undefined);
  return [...companionNamesOf(file).map(findBuffer), ...pictureNamesOf(model).map(findPicture)].filter(
    (path) => path !== undefined,
  );
}

/** A script's includes, or a model's buffers and textures. `extension` is the file's true one. */
export function companionsOf(path: string, extension: string): string[] {
  if (extension === 'bos') return includesOf(path);
  return MODEL_EXTENSIONS.includes(extension) ? partsOfModel(path) : [];
}
