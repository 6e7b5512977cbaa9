import { InputError } from '../../common/errors';
import type { ExportRequest, State } from '../../store';
import { showForm } from '../../ui/form-dialog';
import { drawThumbnail } from '../../ui/thumbnail';
import { bakingProblemOf, FLY_MODELS, LIBRARY_LANGUAGES, libraryWarnings, type LibraryLanguage } from '../core';
import { airspaceOf, libraryRequest } from '../model';

const FORMS = { baked: 'Baked from this map', inGame: 'Worked out in game' };

const PLACES: Readonly<Record<LibraryLanguage, string>> = {
  jass: "Make the variables that the file lists, and paste its functions into the map's custom script.",
  vjass: "Paste all of it into the map's custom script, with JassHelper on.",
  lua: 'Paste all of it into a custom script of a map whose language is Lua.',
};

const OUT_OF_SYNC = "The ground's height can differ between players' machines, so use it only for what is seen.";

export async function askAboutLibrary({ level }: State): Promise<ExportRequest | undefined> {
  const airspace = airspaceOf(level);
  const values = await showForm({
    title: 'Export a fly height library',
    lead: "A script that gives any flyer's height in the game, and can hold it level.",
    confirm: 'Download',
    fields: {
      language: { label: 'Language', help: "That of the map's script.", choices: LIBRARY_LANGUAGES, value: 'jass' },
      form: { label: 'Heights', help: 'Where the script gets its heights from.', choices: FORMS, value: 'baked' },
    },
    review({ language, form }, { picture }, changed) {
      if (!changed) drawThumbnail(picture, level.terrain);
      const isInGame = form === 'inGame';
      const problem = isInGame ? undefined : bakingProblemOf(airspace);
      if (problem) throw new InputError(`The fly surface ${problem}`);
      const source = isInGame
        ? "By the article's rule, for any map. It needs no renewing."
        : `By the ${FLY_MODELS[airspace.rules.model]} model, and the same for every player. Export it again when the map changes.`;
      return {
        summary: `${source} ${PLACES[language as LibraryLanguage]}`,
        warnings: [...(isInGame ? [OUT_OF_SYNC] : []), ...libraryWarnings(airspace, isInGame)],
      };
    },
  });
  if (!values) return undefined;
  return libraryRequest({ language: values.language as LibraryLanguage, isInGame: values.form === 'inGame' });
}
