// All that this mechanic takes from another that can be removed.
import type { Game } from '../cob/model';
import type { State } from '../store';

export { findIn, FLOATS_PER_VERTEX, loadSkin, readModel, type PieceModel } from '../cob/core';

/** The files of the game whose units the workbench offers. */
export function openedGameFilesIn({ ui }: State): Game['files'] | undefined {
  return ui.bench.game?.files;
}
