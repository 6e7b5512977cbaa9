// The one door for files coming into the page: sorts them among the importers, reads them all, then edits once.
import { extensionOf } from '../../common/bytes';
import { counted } from '../../common/text';
import type { Context } from '../commands';
import type { State } from '../state';
import { applyOpenings } from './apply-openings';
import { filesToOpen, type GivenFile } from './given-files';
import { GROUND_IMPORTER } from './ground-importer';
import type { ImportContext, Importer, Opening } from './importer';

export interface OpenOptions extends Pick<ImportContext, 'askAboutGround' | 'groundSettings'> {
  /** The id of an importer that is to get none of the files. */
  readonly except?: string;
  /** Called as soon as the files are in the level, and not if they fail or the user calls it off. */
  readonly onOpened?: () => void;
}

function hasTypeOf({ fileTypes }: Importer, { path }: GivenFile): boolean {
  const fileExtension = extensionOf(path);
  return fileTypes.some(({ extension }) => extension === fileExtension);
}

async function claimOf(
  importer: Importer,
  file: GivenFile,
  among: readonly GivenFile[],
  state: State,
): Promise<number> {
  return importer.claim ? importer.claim(file, among, state.level) : Number(hasTypeOf(importer, file));
}

/** Each importer that wants any of the files, with its share, in the order of opening. */
async function sortFiles(
  state: State,
  files: readonly GivenFile[],
  except?: string,
): Promise<[Importer, GivenFile[]][]> {
  const importers = state.registry.importers.filter(({ id }) => id !== except);
  const shares = importers.map((importer): [Importer, GivenFile[]] => [importer, []]);
  for (const file of files) {
    const claims = await Promise.all(importers.map((importer) => claimOf(importer, file, files, state)));
    const [, share] = shares[claims.indexOf(Math.max(...claims))]!;
    share.push(file);
  }
  return shares.filter(([, share]) => share.length > 0);
}

/** Settings that no terrain came with. The ground's importer names those that its own files had no use for. */
function unusedSettingsIn(shares: readonly [Importer, GivenFile[]][], settings: object = {}): Opening[] {
  const names = Object.keys(settings);
  if (names.length === 0 || shares.some(([importer]) => importer === GROUND_IMPORTER)) return [];
  return [
    { apply: (level) => level, warnings: [`No terrain was opened, so there was no use for ${names.join(' or ')}.`] },
  ];
}

function sourceOf(given: readonly GivenFile[]): string {
  const names = [...new Set(given.map(({ path }) => path.split('/')[0]))];
  return names.length <= 2 ? names.join(' and ') : counted(names.length, 'file');
}

/** Files of any kinds open as one undo step, or else not at all. */
export async function openFiles(
  context: Context,
  given: readonly GivenFile[],
  { except, onOpened, ...asking }: OpenOptions = {},
): Promise<void> {
  const { store } = context;
  const files = await filesToOpen(store.getState().registry, given, context.runJob);
  const openings: Opening[] = [];
  let { level } = store.getState();
  const shares = await sortFiles(store.getState(), files, except);
  for (const [importer, share] of shares) {
    const opening = await importer.read(share, { ...context, ...asking, level });
    if (!opening) return;
    openings.push(opening);
    level = opening.apply(level, store.getState());
  }
  if (onOpened) openings.push({ apply: (opened) => opened, show: onOpened });
  // They are applied anew, since the level may have been edited while they were being read.
  await applyOpenings(context, sourceOf(given), [...openings, ...unusedSettingsIn(shares, asking.groundSettings)]);
}

/** Takes in those of the served files that have changed on disk. */
export async function reloadFiles(
  context: Context,
  changed: readonly GivenFile[],
  served: readonly GivenFile[],
): Promise<void> {
  const state = context.store.getState();
  // A claim may read its file, and one that has not changed may be missing by now.
  const shares = await sortFiles(state, changed);
  const toOpenAgain = shares.flatMap(([importer, share]) => (importer.reload ? [] : share));
  if (toOpenAgain.length > 0) await openFiles(context, toOpenAgain);
  for (const [importer, share] of shares) {
    await importer.reload?.(
      share,
      served.filter((file) => hasTypeOf(importer, file)),
      context,
    );
  }
}
