import { clamp } from '../common/maths';
import { formatDecimal } from '../common/text';
import { BRUSH_RADIUS, spanMetersOf } from '../terrain/core';
import { frameLevel } from './camera';
import { edit } from './commands';
import { exampleLevel, OPENING_CAMERA } from './example/example-level';
import { levelWithFile, type OpenedFile } from './files';
import { InputError } from '../common/errors';
import { notify, updateUi, type Store } from './store';

/** Keeps the brush a usable size on ground of another scale. */
function fitBrush(store: Store): void {
  const { level, ui } = store.getState();
  const smallestMeters = 2 * level.terrain.cellMeters;
  const fitted = clamp(
    ui.brush.radiusMeters,
    smallestMeters,
    Math.max(spanMetersOf(level.terrain) / 8, smallestMeters),
  );
  updateUi(store, { brush: { ...ui.brush, radiusMeters: clamp(fitted, BRUSH_RADIUS.min, BRUSH_RADIUS.max) } });
}

/** One undo step for all of the files. A terrain goes into the level that came with it. */
export function openFiles(store: Store, files: readonly OpenedFile[]): void {
  const ordered = (['level', 'terrain'] as const).flatMap((kind) => {
    const ofKind = files.filter((file) => file.kind === kind);
    if (ofKind.length <= 1) return ofKind;
    throw new InputError(`${ofKind.map((file) => file.name).join(' and ')}: only one ${kind} can be open at a time.`);
  });
  if (ordered.length === 0) return;
  const level = ordered.reduce(levelWithFile, store.getState().level);
  edit(store, { kind: 'replaceLevel', level });
  // Earlier notices were about the level that has just gone.
  updateUi(store, { notices: store.getState().ui.notices.filter(({ action }) => action) });
  const { columns, rows, cellMeters } = level.terrain;
  const meters = [columns, rows].map((vertices) => formatDecimal((vertices - 1) * cellMeters, 1)).join(' × ');
  notify(
    store,
    'info',
    `Opened ${ordered.map((file) => file.name).join(' and ')}: ${columns} × ${rows} vertices, ${meters} m.`,
  );
  for (const warning of ordered.flatMap((file) => file.warnings)) notify(store, 'warning', warning);
  fitBrush(store);
  frameLevel(store);
}

export function openExample(store: Store): void {
  edit(store, { kind: 'replaceLevel', level: exampleLevel() });
  updateUi(store, { camera: OPENING_CAMERA, returnCamera: null, clearView: false, mode: 'sculpt' });
  fitBrush(store);
  notify(store, 'info', 'Opened the example level. Undo brings yours back.');
}
