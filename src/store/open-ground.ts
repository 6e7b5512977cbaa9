import { InputError } from '../common/errors';
import { counted } from '../common/text';
import { frameLevel } from './camera';
import { levelWithFile, remarksOn, type OpenedFile } from './files';
import type { Level } from './level';
import { leaveBench, loadLevel, replaceLevel, sizeInWords } from './open';
import { notify, type Store } from './store';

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
  leaveBench(store);
  frameLevel(store);
}
