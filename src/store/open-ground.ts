import { extensionOf } from '../common/bytes';
import { InputError } from '../common/errors';
import { counted } from '../common/text';
import { valueAt } from '../terrain/core';
import { frameLevel } from './camera';
import { levelWithFile, remarksOn, type OpenedFile } from './files';
import type { Level } from './level';
import { leaveBench, loadLevel, replaceLevel, sizeInWords } from './open';
import { setParam } from './set-param';
import { dismissOnChange, notify, type Store } from './store';

const SAMPLES_A_SIDE = 20;
/** Halfway between an SRTM tile's sea and its lowest land. */
const SRTM_SEA_METERS = 0.5;

/** SRTM gives the sea as ground at 0 m, which would pass for a lawn. */
function offerSea(store: Store): void {
  const { heightMeters, columns, rows } = store.getState().level.terrain;
  const along = (vertices: number): number[] =>
    Array.from({ length: SAMPLES_A_SIDE }, (_, index) => Math.floor(((index + 0.5) * vertices) / SAMPLES_A_SIDE));
  const heights = along(rows).flatMap((row) => along(columns).map((column) => valueAt(heightMeters, column, row)));
  const percent = Math.round((100 * heights.filter((meters) => meters === 0).length) / heights.length);
  if (percent < 2) return;
  const id = notify(store, 'info', `About ${percent}% of it lies at 0 m, which is how SRTM gives the sea.`, {
    label: 'Add the sea',
    run: () => setParam(store, 'sea.level', SRTM_SEA_METERS),
  });
  dismissOnChange(store, id, ({ level }) => level.terrain);
}

/** One undo step for all of the files. A terrain goes into the level that came with it. */
export function openFiles(store: Store, files: readonly OpenedFile[]): void {
  const ordered = (['level', 'terrain'] as const).flatMap((kind) => {
    const ofKind = files.filter((file) => file.kind === kind);
    if (ofKind.length <= 1) return ofKind;
    throw new InputError(`${ofKind.map((file) => file.name).join(' and ')}: only one ${kind} can be open at a time.`);
  });
  if (ordered.length === 0) return;
  const level = ordered.reduce<Level>(levelWithFile, store.getState().level);
  const treeCount = ordered.at(-1)?.kind === 'terrain' ? level.placement.props.length : 0;
  const trees = treeCount > 0 ? `, ${counted(treeCount, 'tree')}` : '';
  (ordered[0]!.kind === 'level' ? loadLevel : replaceLevel)(
    store,
    level,
    `Opened ${ordered.map((file) => file.name).join(' and ')}: ${sizeInWords(level.terrain)}${trees}.`,
  );
  for (const remark of ordered.flatMap(remarksOn)) notify(store, 'warning', remark);
  if (extensionOf(ordered.at(-1)!.name) === 'hgt') offerSea(store);
  leaveBench(store);
  frameLevel(store);
}
